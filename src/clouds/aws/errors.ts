import { CloudError, Unavailable } from "../../kind/errors.ts";
import type { ErrorClass } from "../../kind/kind.ts";
import { asJsonObject, nonEmptyString, type StringMap } from "../../util/json.ts";
import { listSome, messageOf } from "../../util/text.ts";
import { neverConnected } from "../not-connected.ts";

const DENIED = /^(AccessDenied|AuthorizationError|UnauthorizedOperation|NotAuthorized)/;
const BAD_CREDENTIALS =
  /^(InvalidClientTokenId|UnrecognizedClient|ExpiredToken|SignatureDoesNotMatch|InvalidSignature|CredentialsProviderError)/;
/** Some services send these codes with the HTTP status 403, though they are no denials. */
const OVER_A_LIMIT = /Throttl|TooManyRequests|LimitExceeded|OverLimit|SlowDown/;
const THROTTLED = /Throttl|TooManyRequests|RequestLimitExceeded|SlowDown|PriorRequestNotComplete/;

/** Every service rejects a value that violates its API model with one of these codes. */
const INVALID_INPUT = ["ValidationError", "ValidationException"];

export const CREDENTIALS_REMEDY =
  "Give the operator valid AWS credentials: IRSA, Pod Identity, a profile, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY";

export function toCloudError(error: unknown, action: string): CloudError {
  if (error instanceof CloudError) return error;
  const status = statusOf(error);
  const code = codeOf(error);
  const message = cleanMessage(messageOf(error));
  const badCredentials = BAD_CREDENTIALS.test(code);
  // SQS can answer a denied look-up with its not-found code. Only the message tells them apart.
  const denied =
    badCredentials ||
    DENIED.test(code) ||
    /do not have access/.test(message) ||
    (status === 403 && !OVER_A_LIMIT.test(code) && !isThrottling(error));
  const refused =
    neverConnected(error) ||
    code === "CredentialsProviderError" ||
    isThrottling(error) ||
    (status !== undefined && status >= 400 && status < 500 && status !== 408);
  const unreachable =
    status === undefined ? `Check that the operator can reach the endpoint; retrying ${action}` : undefined;
  return new CloudError({
    code,
    message,
    action,
    denied,
    refused,
    remedy: badCredentials ? CREDENTIALS_REMEDY : unreachable,
  });
}

/** The HTTP status alone is not enough, because EC2 and S3 throttle with 503. */
export function isThrottling(error: unknown): boolean {
  return statusOf(error) === 429 || readsAsThrottle({ code: codeOf(error), message: messageOf(error) });
}

/**
 * Kinesis and others use `LimitExceededException` for a rate and for a quota, and only the message tells them apart.
 * The SDK's `isThrottlingError` counts both, so one object over a quota would slow down the calls of all others.
 */
function readsAsThrottle({ code, message }: { code: string; message: string }): boolean {
  return THROTTLED.test(code) || /^Rate exceeded/i.test(message);
}

export function statusOf(error: unknown): number | undefined {
  const status = asJsonObject(asJsonObject(error).$metadata).httpStatusCode;
  return typeof status === "number" ? status : undefined;
}

/** IAM's SDK adds "Exception" to the codes that the API documents, and keeps the documented one in `Code`. */
function codeOf(error: unknown): string {
  const { name, code, Error: body } = asJsonObject(error);
  const status = statusOf(error);
  if (status === undefined) return nonEmptyString(code) ?? nonEmptyString(name) ?? "Error";
  const documented = nonEmptyString(asJsonObject(body).Code);
  if (documented && name === `${documented}Exception`) return documented;
  return name === "SyntaxError" || name === "Error" || name === "Unknown" ? `HTTP${status}` : String(name);
}

/** A request id would make every status differ from the last. The engine truncates the message after redacting it. */
function cleanMessage(message: string): string {
  const [firstLine = ""] = message.split(/\n[ \t]*Deserialization error/);
  return firstLine.replace(/[ ,(]{0,3}Request ?ID: ?[\w-]+\)?/gi, "").trim();
}

export function isDenied(error: unknown): error is CloudError {
  return error instanceof CloudError && error.facts.denied === true;
}

/**
 * Whether AWS turned the call down for something that may be in its request, a denial included. Throttles are not, nor
 * are bad credentials and failed connections, which come with a remedy.
 */
export function mayBlameRequest(error: unknown): error is CloudError {
  return error instanceof CloudError && error.facts.refused && !error.facts.remedy && !readsAsThrottle(error.facts);
}

/** A denial never counts, whatever its code. */
function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof CloudError && !error.facts.denied && codes.includes(error.facts.code);
}

function matchesAny(error: unknown, patterns: ErrorPattern[]): boolean {
  return patterns.some((each) => (typeof each === "string" ? hasCode(error, each) : hasMessage(error, each)));
}

/** Resolves to `undefined` if the call fails with one of the codes, or with a message that matches a pattern. */
export async function unless<Reply>(
  expected: ErrorPattern[] | RegExp,
  call: Promise<Reply>,
): Promise<Reply | undefined> {
  try {
    return await call;
  } catch (error) {
    if (matchesAny(error, [expected].flat())) return undefined;
    throw error;
  }
}

/** Resolves to `undefined` if the credentials may not make the call. */
export async function unlessDenied<Reply>(call: Promise<Reply>): Promise<Reply | undefined> {
  try {
    return await call;
  } catch (error) {
    if (isDenied(error)) return undefined;
    throw error;
  }
}

/** A handler for `catch`, where only the message tells errors of one code apart. A match is thrown with these facts. */
export function recode(message: RegExp, facts: Partial<CloudError["facts"]>): (error: unknown) => never {
  return (error) => {
    throw hasMessage(error, message) ? new CloudError({ ...error.facts, ...facts }) : error;
  };
}

/** A handler for `catch`, where AWS reports a passing obstacle as bad input. A match is retried, with this reason. */
export function waitIf(message: RegExp, reason: string): (error: unknown) => never {
  return (error) => {
    throw hasMessage(error, message) ? new Unavailable(error.message, reason) : error;
  };
}

/** Adds what the user can do, by the error's code, where AWS's message does not say. */
export async function withRemedies<Reply>(remedies: StringMap, call: Promise<Reply>): Promise<Reply> {
  try {
    return await call;
  } catch (error) {
    if (!(error instanceof CloudError)) throw error;
    throw new CloudError({ ...error.facts, remedy: remedies[error.facts.code] ?? error.facts.remedy });
  }
}

export function hasMessage(error: unknown, message: RegExp): error is CloudError {
  return error instanceof CloudError && message.test(error.message);
}

/** For a delete that AWS would refuse, thrown before any part of the resource is removed. The delete is retried. */
export function deleteConflict(message: string, remedy: string): CloudError {
  return new CloudError({ code: "DeleteConflict", message, refused: true, remedy });
}

/** Throws a `deleteConflict` if there are any blockers. Its message is `lead`, followed by some of their names. */
export function assertNoBlockers(blockers: string[], lead: string, remedy: string): void {
  if (blockers.length > 0) throw deleteConflict(`${lead} ${listSome(blockers)}`, remedy);
}

/** An error's code, or a pattern for its `Code: message`, where only the message tells errors of one code apart. */
export type ErrorPattern = string | RegExp;

/** What a service's errors mean. The first member that matches decides, and any other error is retried. */
export interface ErrorRules {
  /** The errors which say that there is no such resource. A general code proves nothing, so it needs a pattern. */
  absent?: ErrorPattern[];
  /** A condition that passes by itself, though AWS reports it with a code of bad input. It is retried. */
  transient?: ErrorPattern[];
  /** Bad input, or something new that AWS cannot see yet, such as a role's permission. It turns terminal if it lasts. */
  ambiguous?: ErrorPattern[];
  /** The error is terminal, even if its message says that something does not exist. */
  final?: ErrorPattern[];
  /** Only another spec can fix the error. It is still retried while its message says that something does not exist. */
  terminal?: ErrorPattern[];
}

export function joinErrorRules(one: ErrorRules = {}, other: ErrorRules = {}): Required<ErrorRules> {
  const both = (name: keyof ErrorRules): ErrorPattern[] => [...(one[name] ?? []), ...(other[name] ?? [])];
  return {
    absent: [...(one.absent ?? []), ...(other.absent ?? [])],
    transient: both("transient"),
    ambiguous: both("ambiguous"),
    final: both("final"),
    terminal: both("terminal"),
  };
}

export function classify(rules: ErrorRules, error: CloudError, sentPrincipal: boolean): ErrorClass {
  const matches = (patterns: ErrorPattern[] = []): boolean => matchesAny(error, patterns);
  if (error.facts.denied || readsAsThrottle(error.facts)) return "retry";
  if (matches(rules.absent)) return "absent";
  if (matches(rules.transient)) return "retry";
  if (matches(rules.ambiguous)) return "ambiguous";
  if (matches(rules.final)) return "terminal";
  if (!matches(rules.terminal) && !matches(INVALID_INPUT)) return "retry";
  // The error names something that another object may be about to create, such as a dead-letter queue or a key's alias.
  if (/(does not|doesn't) exist|Alias \S+ is not found|target was not found/.test(error.message)) return "retry";
  return sentPrincipal && mayBlamePrincipal(error) ? "ambiguous" : "terminal";
}

/** An error about another field of the same call is plain bad input. */
function mayBlamePrincipal({ message }: CloudError): boolean {
  return /policy|principal|role(?!name)/i.test(message);
}
