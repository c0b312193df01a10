/* The wire formats of Cloud Control's calls, and of CloudFormation's DescribeType. */

import type { IncomingMessage } from "node:http";
import type { Call } from "../lab/call.ts";
import { errorReply, escapeXml, type Reply } from "../lab/error-reply.ts";
import type { StandIn } from "../lab/proxy.ts";
import type { CloudControl, Input } from "./cloud-control.ts";
import { Refusal } from "./resource-type.ts";

export function standInFor(cloud: CloudControl): StandIn {
  return async (call: Call, { headers }: IncomingMessage): Promise<Reply | undefined> => {
    try {
      if (call.service === "cloudformation" && call.action === "DescribeType") return describeType(cloud, call);
      if (call.service !== "cloudcontrolapi") return undefined;
      const body = JSON.stringify(answer(cloud, call.action, JSON.parse(call.body)));
      return { status: 200, headers: { "content-type": "application/x-amz-json-1.0" }, body };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return errorReply({ code: `${error.code}Exception`, message: error.message }, call, headers);
    }
  };
}

function answer(cloud: CloudControl, action: string, input: Input): object {
  switch (action) {
    case "CreateResource":
      return { ProgressEvent: cloud.create(input) };
    case "UpdateResource":
      return { ProgressEvent: cloud.update(input) };
    case "DeleteResource":
      return { ProgressEvent: cloud.delete(input) };
    case "GetResourceRequestStatus":
      return { ProgressEvent: cloud.progressOf(input) };
    case "GetResource":
      return cloud.get(input);
    case "ListResources":
      return cloud.list(input);
    default:
      throw new Refusal("UnknownOperation", action);
  }
}

function describeType(cloud: CloudControl, { body }: Call): Reply {
  const { schema } = cloud.typeOf(new URLSearchParams(body).get("TypeName") ?? "");
  const provisioning = schema.handlers ? "FULLY_MUTABLE" : "NON_PROVISIONABLE";
  const result = `<ProvisioningType>${provisioning}</ProvisioningType><Schema>${escapeXml(JSON.stringify(schema))}</Schema>`;
  return {
    status: 200,
    headers: { "content-type": "text/xml" },
    body: `<DescribeTypeResponse><DescribeTypeResult>${result}</DescribeTypeResult></DescribeTypeResponse>`,
  };
}
