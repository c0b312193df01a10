import { randomUUID } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { type Call, speaksQuery } from "./call.ts";
import { packagesOf } from "./sdk-apis.ts";

export interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  body: Buffer | string;
}

export interface CloudError {
  code: string;
  message: string;
  /** 400 by default. */
  status?: number;
}

export type ErrorFault = "throttle" | "deny" | "fail" | CloudError;

const ACCOUNT: string = "123456789012";

/** SQS errors that have a second, older name: the type in the body, and the code in the compatibility header. */
const SQS_NAMES: [type: string, queryCode: string][] = [
  ["QueueDoesNotExist", "AWS.SimpleQueueService.NonExistentQueue"],
  ["QueueDeletedRecently", "AWS.SimpleQueueService.QueueDeletedRecently"],
  ["QueueNameExists", "QueueAlreadyExists"],
  ["UnsupportedOperation", "AWS.SimpleQueueService.UnsupportedOperation"],
];

/** Words an error as the called service would, in the protocol of the request. */
export function errorReply(fault: ErrorFault, call: Call, headers: IncomingHttpHeaders): Reply {
  const query: boolean = speaksQuery(headers) || packagesOf(call.service)[0]?.protocol === "restXml";
  const error: Required<CloudError> = { status: 400, ...errorFor(fault, call, query) };
  return query ? xmlReply(error, call) : jsonReply(error, call, headers);
}

function errorFor(fault: ErrorFault, call: Call, query: boolean): CloudError {
  switch (fault) {
    case "throttle":
      if (call.service === "ec2")
        return { code: "RequestLimitExceeded", message: "Request limit exceeded.", status: 503 };
      return { code: query ? "Throttling" : "ThrottlingException", message: "Rate exceeded" };
    case "deny":
      return query || call.service === "sqs"
        ? { code: "AccessDenied", message: denial(call), status: 403 }
        : { code: "AccessDeniedException", message: denial(call) };
    case "fail":
      return { code: "InternalFailure", message: "The request failed because of an internal error.", status: 500 };
    default:
      return fault;
  }
}

function denial(call: Call): string {
  const permission: string = `${call.service}:${call.action}`;
  return (
    `User: arn:aws:iam::${ACCOUNT}:user/moorline is not authorized to perform: ${permission} ` +
    `on resource: ${resourceOf(call)} because no identity-based policy allows the ${permission} action`
  );
}

function resourceOf({ service, region, body }: Call): string {
  const field = (names: string): string | undefined => new RegExp(`\\b(?:${names})(?:":"|=)([^"&]+)`).exec(body)?.[1];
  const role: string | undefined = field("RoleName");
  const queue: string | undefined = field("QueueName|QueueUrl")?.replace(/.*\//, "");
  const key: string | undefined = field("KeyId")?.replace(/.*:key\//, "");
  if (role) return `arn:aws:iam::${ACCOUNT}:role/${role}`;
  if (queue) return `arn:aws:${service}:${region}:${ACCOUNT}:${queue}`;
  if (key) return `arn:aws:${service}:${region}:${ACCOUNT}:key/${key}`;
  return field("RoleArn|PolicyArn|ResourceARN") ?? "*";
}

function xmlReply({ code, message, status }: Required<CloudError>, { service }: Call): Reply {
  const fields: string = `<Type>${blame(status)}</Type><Code>${code}</Code><Message>${escapeXml(message)}</Message>`;
  const requestId: string = randomUUID();
  const bodies: Record<string, string> = {
    s3: `<Error>${fields}</Error>`,
    ec2: `<Response><Errors><Error>${fields}</Error></Errors><RequestID>${requestId}</RequestID></Response>`,
  };
  return {
    status,
    headers: { "content-type": "text/xml", "x-amzn-requestid": requestId },
    body:
      bodies[service] ?? `<ErrorResponse><Error>${fields}</Error><RequestId>${requestId}</RequestId></ErrorResponse>`,
  };
}

function jsonReply({ code, message, status }: Required<CloudError>, call: Call, request: IncomingHttpHeaders): Reply {
  const headers: IncomingHttpHeaders = {
    "content-type": request["content-type"] ?? "application/x-amz-json-1.1",
    "x-amzn-requestid": randomUUID(),
  };
  if (call.service !== "sqs") return { status, headers, body: JSON.stringify({ __type: code, message }) };
  const [type, queryCode]: string[] = SQS_NAMES.find((names: string[]): boolean => names.includes(code)) ?? [
    code,
    code,
  ];
  return {
    status,
    headers: { ...headers, "x-amzn-query-error": `${queryCode};${blame(status)}` },
    body: JSON.stringify({ __type: `com.amazonaws.sqs#${type}`, message }),
  };
}

function blame(status: number): string {
  return status < 500 ? "Sender" : "Receiver";
}

export function escapeXml(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
