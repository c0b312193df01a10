import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { restCallOf } from "./rest.ts";

/** One request to AWS, as the proxy saw it. */
export interface Call {
  /** The signing name, such as `application-autoscaling`. Empty, like region and key, if the call is unsigned. */
  service: string;
  action: string;
  region: string;
  accessKey: string;
  /** JSON as it was sent; a form is URL-decoded. That of a REST call starts with its path and query. */
  body: string;
  write: boolean;
  /** A stand-in answered it, and the emulator did not. */
  byStandIn?: boolean;
  /** The emulator's status as soon as it has answered, or that of an injected error. Unset for a dropped request. */
  status?: number;
}

const CREDENTIAL: RegExp = /Credential=([^/]+)\/\d+\/([^/]+)\/([^/]+)\//;
const READ: RegExp = /^(Get|List|Describe|Head|BatchGet)/;

/** The JSON and query protocols name their action in a header and in the form. A REST call's follows from its path. */
export async function describeCall(request: IncomingMessage, sent: string): Promise<Call> {
  const { headers, url = "" } = request;
  const [, accessKey = "", region = "", service = ""]: string[] = CREDENTIAL.exec(headers.authorization ?? "") ?? [];
  const form: URLSearchParams | undefined = speaksQuery(headers) ? new URLSearchParams(sent) : undefined;
  const restAction: string | undefined = (await restCallOf(service, request))?.action;
  const action: string = restAction ?? form?.get("Action") ?? String(headers["x-amz-target"] ?? "").replace(/.*\./, "");
  const body: string = restAction === undefined ? sent : `${decodeURIComponent(url)} ${sent}`;
  const isTokenService: boolean = service === "sts" || action.startsWith("AssumeRole");
  const write: boolean = !isTokenService && !READ.test(action);
  return { service, action, region, accessKey, body: form ? decode(form) : body, write };
}

export function speaksQuery(headers: IncomingHttpHeaders): boolean {
  return headers["content-type"]?.startsWith("application/x-www-form-urlencoded") ?? false;
}

function decode(form: URLSearchParams): string {
  return [...form].map((field: [string, string]): string => field.join("=")).join("&");
}
