import { CloudError, OperationFailed } from "../../kind/errors.ts";
import type { Operation, State } from "../../kind/kind.ts";
import { getPath, type JsonObject, nonEmptyString } from "../../util/json.ts";
import type { Reply, Request } from "./api.ts";
import { describeFailure, type Failure, factsOf, retryAfterOf } from "./errors.ts";
import { sameName } from "./id.ts";

/*
 * ARM's long operations. An `Operation` has the URL to poll under one of three keys. The `operation` URL returns a
 * status, the `location` URL returns HTTP 202 until it has the result, and the `resource` URL is that of the resource,
 * whose provisioning state is polled. An action that has an `operation` URL may have another for its `result`.
 */

const ACTION = "the long operation";

export function provisioningStateOf(body: JsonObject): string | undefined {
  return nonEmptyString(getPath(body, "properties.provisioningState"));
}

export function stateOf(provisioning = "Succeeded"): State {
  if (/^(succeeded|ready|completed)$/i.test(provisioning)) return "ready";
  if (/^(failed|cancell?ed)$/i.test(provisioning)) return "failed";
  return /^deleting$/i.test(provisioning) ? "deleting" : "busy";
}

/** The long operation that an accepted write has started, if any. */
export function pendingAfter({ method, url }: Request, reply: Reply): Operation | undefined {
  const { status, headers, body } = reply;
  const provisioning = method === "PUT" ? provisioningStateOf(body) : undefined;
  if (status === 204 || (status !== 202 && provisioning && stateOf(provisioning) === "ready")) return undefined;
  const common = { retryAfter: retryAfterOf(reply), deleting: method === "DELETE" || undefined };
  const { "azure-asyncoperation": operation, location } = headers;
  if (operation) return { operation, ...common, ...(method === "POST" && location && { result: location }) };
  // `Location` is a URL to poll only with HTTP 202, and only if it is not the resource's own id.
  if (status === 202 && location && !sameName(location, new URL(url).pathname)) return { location, ...common };
  return provisioning || (status === 202 && method !== "POST") ? { resource: url, ...common } : undefined;
}

export function urlOf({ operation, location, resource }: Operation): string | undefined {
  return nonEmptyString(operation ?? location ?? resource);
}

/** The error for an operation that cannot be polled. The engine then relies on reading the resource. */
export function unknownOutcome(why: string): OperationFailed {
  const message = `The outcome of a long operation cannot be learnt: ${why}`;
  return new OperationFailed({ code: "OperationUnknown", message, refused: false, action: ACTION });
}

/** Interprets the reply to a poll. Returns the operation if it is still running, and throws if it has failed. */
export function pendingStill(pending: Operation, reply: Reply): Operation | undefined {
  const { status, headers, body } = reply;
  if (status >= 300) return afterError(pending, reply);
  const still = { ...pending, retryAfter: retryAfterOf(reply) ?? pending.retryAfter };
  if (pending.location)
    return status === 202 ? { ...still, location: headers.location || pending.location } : undefined;
  const word = pending.operation ? nonEmptyString(body.status) : provisioningStateOf(body);
  if (pending.operation && word === undefined && status !== 202) throw unknownOutcome("Azure gave no status");
  const state = status === 202 ? "busy" : stateOf(word);
  if (state === "failed") throw failed(describeFailure({ error: body.error }, word ?? ""));
  return state === "ready" ? undefined : still;
}

function failed({ code, message }: Failure): OperationFailed {
  return new OperationFailed({ code, message, refused: true, action: ACTION });
}

function afterError(pending: Operation, reply: Reply): undefined {
  const { status } = reply;
  const facts = factsOf(reply, ACTION);
  if (status === 404 && pending.deleting && !pending.operation) return undefined;
  if ([401, 408, 429].includes(status) || status > 500) throw new CloudError(facts);
  // Only a `location` URL reports the operation's own failure as an HTTP error. That includes a 500, which retrying
  // would never clear.
  if (pending.location && status >= 400 && ![403, 404].includes(status)) throw failed(facts);
  throw status === 500 ? new CloudError(facts) : unknownOutcome(`${facts.code}: ${facts.message}`);
}
