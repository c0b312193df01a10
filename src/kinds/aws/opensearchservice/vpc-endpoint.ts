import type { CreateVpcEndpointRequest, VpcEndpoint } from "@aws-sdk/client-opensearch";
import { CloudError, nameMatching, parseArn, type State, uses } from "moorline";
import { opensearchservice } from "./service.ts";
import { placementOf, vpcRules } from "./vpc.ts";

export default opensearchservice.resource<CreateVpcEndpointRequest, VpcEndpoint, "VpcEndpointId">("VPCEndpoint", {
  description: "An endpoint through which another VPC reaches an OpenSearch Service domain.",
  // No read shows the token or a tag, so an object that is deleted during a lost create could not find its endpoint.
  id: { assigned: "VpcEndpointId", recovery: "manual" },
  modelOnly: true,
  fields: {
    DomainArn: { dependsOn: uses("opensearchservice", "Domain", nameMatching(/^domain\/(.+)$/)) },
    VpcOptions: vpcRules,
  },

  create: { op: "createVpcEndpoint", at: "VpcEndpoint", token: "ClientToken" },
  async read({ client }, { VpcEndpointId }) {
    const { VpcEndpoints = [], VpcEndpointErrors = [] } = await client.describeVpcEndpoints({
      VpcEndpointIds: [VpcEndpointId],
    });
    // The call succeeds even if it cannot read the endpoint, which must not pass for its absence.
    const { ErrorCode: code = "ENDPOINT_NOT_FOUND", ErrorMessage: message = code } = VpcEndpointErrors[0] ?? {};
    if (code !== "ENDPOINT_NOT_FOUND") throw new CloudError({ code, message, refused: true });
    const endpoint = VpcEndpoints.find((each) => each.VpcEndpointId === VpcEndpointId);
    return endpoint && { arn: undefined, spec: endpoint, status: endpoint, ...stateOf(endpoint) };
  },
  update: [
    {
      op: "updateVpcEndpoint",
      fields: ["VpcOptions"],
      input: ({ whole, observed }) => ({ VpcOptions: placementOf(whole.VpcOptions, observed.VpcOptions) }),
      blocks: true,
    },
  ],
  delete: "deleteVpcEndpoint",
  list: { op: "listVpcEndpoints", at: "VpcEndpointSummaryList" },
  parent: {
    // Another account's tags cannot be read.
    nameOf: ({ account }, _id, { DomainArn = "" }) =>
      parseArn(DomainArn)?.account === account ? DomainArn : undefined,
    // The call for tags reports a domain that is gone as bad input.
    absent: ["ResourceNotFoundException", "ValidationException"],
  },
});

function stateOf({ Status = "CREATING" }: VpcEndpoint): { state: State; note?: string } {
  if (Status === "ACTIVE") return { state: "ready" };
  const state = Status === "DELETING" ? "deleting" : Status.endsWith("_FAILED") ? "failed" : "busy";
  return { state, note: `The endpoint is ${Status}` };
}
