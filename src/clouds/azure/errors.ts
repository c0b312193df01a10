import { CloudError, type CloudErrorFacts } from "../../kind/errors.ts";
import { SECOND } from "../../util/clock.ts";
import { asJsonObject, asList, type Json, type JsonObject, nonEmptyString } from "../../util/json.ts";
import { messageOf } from "../../util/text.ts";
import { neverConnected } from "../not-connected.ts";
import type { Reply } from "./api.ts";
import type { Identity } from "./identity.ts";

const MAX_RETRY_AFTER = 600;

/** Request ids and timestamps are removed from messages, or every retry would change the object's status. */
const TRACKING = /[,.]? ?\b((Trace|Correlation|Tracking|Request|Activity) ?Id|SystemTracker) ?[:=] ?[^ ,]*[^ ,.]/gi;
const TIMESTAMP = /[,.]? ?\bTime(stamp)? ?: ?\d+[-/]\d+[-/]\d+[ T][\d:.]*\dZ?( [AP]M)?( \(UTC\))?/gi;

/**
 * With these codes a 404 is about the subscription or the api-version, and does not show that the resource is absent.
 */
const UNINFORMATIVE = ["SubscriptionNotFound", "InvalidResourceType", "InvalidApiVersionParameter"];

/** Providers share no code for either meaning of a 429, so codes and messages are searched for these words. */
const BUSY = /another ?operation|NotProvisioned|in ?progress|in transition/i;
const RATE_LIMITED = /throttl|too ?many|rate ?limit|request ?rate|exceed/i;

const PROOF_KEYS = {
  secret: "AZURE_CLIENT_SECRET",
  certificate: "AZURE_CLIENT_CERTIFICATE and its password",
  workload: "that the client has a federated credential for the operator's service account",
};

export type Failure = Pick<CloudErrorFacts, "code" | "message">;

/** The reply's `Retry-After` in milliseconds, up to a limit. */
export function retryAfterOf({ headers }: Reply): number | undefined {
  const seconds = Number(headers["retry-after"]);
  return seconds > 0 ? Math.min(seconds, MAX_RETRY_AFTER) * SECOND : undefined;
}

/** Parses an error body. Some resource providers capitalise its keys, and some omit the `error` wrapper. */
function detailOf(value: Json | undefined): { code?: string; message?: string; details: Json[] } {
  const lower = (fields: Json | undefined): JsonObject =>
    Object.fromEntries(Object.entries(asJsonObject(fields)).map(([key, member]) => [key.toLowerCase(), member]));
  const outer = lower(value);
  const { code, message, details } = outer.error ? lower(outer.error) : outer;
  return { code: nonEmptyString(String(code ?? "")), message: nonEmptyString(message), details: asList(details) };
}

/** Flattens an error and its nested details into one list. */
function partsOf(value: Json | undefined): Partial<Failure>[] {
  const { details, ...own } = detailOf(value);
  return [own, ...details.flatMap(partsOf)];
}

function withoutTracking(message: string): string {
  return message.replace(/\s+/g, " ").replace(TRACKING, "").replace(TIMESTAMP, "").trim();
}

/** The code and message of an error's body, with its details. */
export function describeFailure(body: JsonObject, fallback: string): Failure {
  const parts = partsOf(body);
  const messages = new Set(parts.flatMap(({ message }) => (message ? withoutTracking(message) : [])));
  return { code: parts[0]?.code ?? fallback, message: [...messages].join(" ") || "Azure gave no message" };
}

export function meansAbsent({ status, code }: Pick<CloudErrorFacts, "status" | "code">): boolean {
  return status === 404 && !UNINFORMATIVE.includes(code);
}

export function factsOf(reply: Reply, action: string): CloudErrorFacts {
  const { status, body } = reply;
  const failure = describeFailure(body, `HTTP${status}`);
  const denied =
    status === 401 || (status === 403 && /^(HTTP403|Forbidden|\w*AuthorizationFailed)$/.test(failure.code));
  const refused = status >= 400 && status < 500 && status !== 408;
  return { ...failure, status, action, denied, refused, retryAfter: retryAfterOf(reply) };
}

/** Whose rate limit the reply reports. Returns nothing for a 429 that only says that one resource is busy. */
export function throttleScopeOf({ status, body }: Reply): "subscription" | "provider" | undefined {
  if (status !== 429) return undefined;
  const parts = partsOf(body);
  if (parts.some(({ code }) => code === "SubscriptionRequestsThrottled")) return "subscription";
  const says = (words: RegExp): boolean => parts.some(({ code, message }) => words.test(`${code} ${message}`));
  const isUnexplained = parts.every(({ message }) => message === undefined);
  return !says(BUSY) && (says(RATE_LIMITED) || isUnexplained) ? "provider" : undefined;
}

export function unreadable({ status }: Reply, action: string): CloudError {
  const message = `Azure answered a read with HTTP ${status} and no JSON`;
  return new CloudError({ code: "UnreadableReply", message, status, action, refused: false });
}

export function unanswered(error: unknown): CloudError {
  const refused = neverConnected(error);
  return new CloudError({ code: "NoAnswer", message: `Cannot reach Azure: ${messageOf(error)}`, refused });
}

export function signInError({ client, tenant, proof }: Identity, cause: string): CloudError {
  const safe = proof.method === "secret" ? cause.replaceAll(proof.secret, "[secret]") : cause;
  return new CloudError({
    code: "AuthenticationFailed",
    message: `Client ${client} cannot sign in to tenant ${tenant}: ${withoutTracking(safe)}`,
    remedy: `Check AZURE_TENANT_ID, AZURE_CLIENT_ID and ${PROOF_KEYS[proof.method]}`,
    refused: true,
    denied: true,
  });
}
