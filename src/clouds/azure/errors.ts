import { CloudError, type CloudErrorFacts } from "../../engine/errors.ts";
import { SECOND } from "../../support/clock.ts";
import { asFields, asList, asText, type Fields, type Json } from "../../support/json.ts";
import { messageOf } from "../../support/text.ts";
import type { Reply } from "./api.ts";
import type { Identity } from "./identity.ts";

const LONGEST_RETRY_AFTER = 600;

/** They differ with each attempt, and would make every status differ. */
const TRACKING =
  /[,.]?\s*\b(Trace ID|Correlation ?Id|Tracking ?Id|Request ?Id|Activity ?Id|SystemTracker|Timestamp|Time)\s*:\s*(\d{4}-\d\d-\d\d \S+|[^\s,]+)/gi;

/** In milliseconds. */
export function retryAfterOf({ headers }: Reply): number | undefined {
  const seconds = Number(headers["retry-after"]);
  return seconds > 0 ? Math.min(seconds, LONGEST_RETRY_AFTER) * SECOND : undefined;
}

/** Some providers capitalise the keys, and some leave out the wrapper. */
function detailOf(value: Json | undefined): { code?: string; message?: string; details: Json[] } {
  const lower = (fields: Json | undefined): Fields =>
    Object.fromEntries(Object.entries(asFields(fields)).map(([key, member]) => [key.toLowerCase(), member]));
  const outer = lower(value);
  const { code, message, details } = outer.error ? lower(outer.error) : outer;
  return { code: asText(String(code ?? "")), message: asText(message), details: asList(details) };
}

/** The code and message of an error's body, with its details. */
export function describeFailure(body: Fields, fallback: string): Pick<CloudErrorFacts, "code" | "message"> {
  const { code = fallback, message = "Azure gave no message", details } = detailOf(body);
  const more = details.map(detailOf).flatMap((detail) => (detail.message === message ? [] : (detail.message ?? [])));
  return { code, message: [message, ...more].join(" ").replace(TRACKING, "").replace(/\s+/g, " ").trim() };
}

export function factsOf(reply: Reply, action: string): CloudErrorFacts {
  const { status, body } = reply;
  const failure = describeFailure(body, `HTTP${status}`);
  const denied =
    status === 401 || (status === 403 && /^(HTTP403|Forbidden|\w*AuthorizationFailed)$/.test(failure.code));
  const refused = status >= 400 && status < 500 && status !== 408;
  return { ...failure, status, action, denied, refused, retryAfter: retryAfterOf(reply) };
}

/** A 429 may also mean that another write to the same network is under way. */
export function isThrottled({ status, body }: Reply): boolean {
  return status === 429 && detailOf(body).code !== "RetryableError";
}

export function unanswered(error: unknown): CloudError {
  const refused = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN"].includes(String(asFields(error).code));
  return new CloudError({ code: "NoAnswer", message: `Cannot reach Azure: ${messageOf(error)}`, refused });
}

export function signInError({ client, tenant, proof }: Identity, cause: string): CloudError {
  const safe = proof.method === "secret" ? cause.replaceAll(proof.secret, "[secret]") : cause;
  return new CloudError({
    code: "AuthenticationFailed",
    message: `Client ${client} cannot sign in to tenant ${tenant}: ${safe.replace(TRACKING, "").replace(/\s+/g, " ")}`,
    remedy: "Check the credential's keys",
    ...{ refused: true, denied: true },
  });
}
