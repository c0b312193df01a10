/* The calls of the Cloud Control API, which serves every type under CloudFormation's names. */

import type { CloudControl, ProgressEvent } from "@aws-sdk/client-cloudcontrol";
import type { CloudFormation } from "@aws-sdk/client-cloudformation";
import { type CloudError, OperationFailed } from "../../../kind/errors.ts";
import type { ErrorClass, Operation } from "../../../kind/kind.ts";
import { asJsonObject, type JsonObject, parseJson } from "../../../util/json.ts";
import type { ClientSettings } from "../client.ts";
import { classify as classifyByRules, type ErrorRules, unless } from "../errors.ts";
import type { Aws } from "../kind.ts";

/** The companion reads the types' schemas. */
export type Api = Aws<CloudControl & { companion: CloudFormation }>;

export async function createClient(settings: ClientSettings): Promise<Api["client"]> {
  const [{ CloudControl }, { CloudFormation }] = await Promise.all([
    import("@aws-sdk/client-cloudcontrol"),
    import("@aws-sdk/client-cloudformation"),
  ]);
  return Object.assign(new CloudControl(settings), { companion: new CloudFormation(settings) });
}

/** A call fails with an exception, and a request that was accepted with the same code without that suffix. */
const bothForms = (...codes: string[]): string[] => codes.flatMap((code) => [code, `${code}Exception`]);

const ERRORS: ErrorRules = {
  absent: ["ResourceNotFoundException"],
  // A handler reports most errors of its service under this code, whether or not they pass.
  ambiguous: bothForms("GeneralService", "GeneralServiceException"),
  // After these a handler may have done part of its work, so it is not started again unasked.
  final: bothForms("NotStabilized", "ServiceTimeout", "InternalFailure", "TypeNotFound", "PrivateType"),
  terminal: bothForms("InvalidRequest", "NotUpdatable", "AlreadyExists", "UnsupportedAction", "ClientTokenConflict"),
};

/** Any type may take a role or a policy, which IAM may not have propagated yet. */
export function classify(error: CloudError): ErrorClass {
  return classifyByRules(ERRORS, error, true);
}

/** The resource's properties, or nothing if there is no such resource. */
export async function getProperties(
  { client }: Api,
  TypeName: string,
  Identifier: string,
): Promise<JsonObject | undefined> {
  const reply = await unless(["ResourceNotFoundException"], client.getResource({ TypeName, Identifier }));
  return reply && asJsonObject(parseJson(reply.ResourceDescription?.Properties ?? ""));
}

export async function listIdentifiers({ client }: Api, TypeName: string): Promise<string[]> {
  const identifiers: string[] = [];
  let NextToken: string | undefined;
  do {
    const page = await client.listResources({ TypeName, NextToken });
    identifiers.push(...(page.ResourceDescriptions ?? []).flatMap(({ Identifier }) => Identifier ?? []));
    NextToken = page.NextToken;
  } while (NextToken);
  return identifiers;
}

export async function progressOf({ client }: Api, RequestToken: string): Promise<ProgressEvent> {
  return (await client.getResourceRequestStatus({ RequestToken })).ProgressEvent ?? {};
}

/** Even a request that has already failed is returned as an operation, so that every failure takes one path. */
export function operationOf({ RequestToken, OperationStatus }: ProgressEvent = {}): Operation | undefined {
  return OperationStatus === "SUCCESS" ? undefined : { request: RequestToken };
}

export function isRunning({ OperationStatus }: ProgressEvent): boolean {
  return !["SUCCESS", "FAILED", "CANCEL_COMPLETE"].includes(OperationStatus ?? "");
}

/** The identifier of such a request is that of the resource which was in the way. */
export function metExisting({ ErrorCode }: ProgressEvent): boolean {
  return ErrorCode === "AlreadyExists";
}

export async function poll(api: Api, operation: Operation): Promise<Operation | undefined> {
  const event = await unless(["RequestTokenNotFoundException"], progressOf(api, String(operation.request)));
  if (event === undefined)
    throw new OperationFailed({ code: "OperationUnknown", message: "AWS no longer knows the request", refused: false });
  if (isRunning(event)) return operation;
  const { OperationStatus, Operation, ErrorCode = "Canceled", StatusMessage = "The request was cancelled" } = event;
  if (OperationStatus === "SUCCESS" || (Operation === "DELETE" && ErrorCode === "NotFound")) return undefined;
  throw new OperationFailed({
    code: ErrorCode,
    message: StatusMessage.replace(/,? ?Request ID: [\w-]+/gi, ""),
    refused: true,
    denied: ["AccessDenied", "UnauthorizedTaggingOperation"].includes(ErrorCode),
    action: `what the ${Operation?.toLowerCase()} handler of ${event.TypeName} calls`,
    metExisting: metExisting(event),
  });
}
