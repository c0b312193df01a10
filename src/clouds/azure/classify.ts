import { type CloudError, OperationFailed } from "../../kind/errors.ts";
import type { ErrorClass } from "../../kind/kind.ts";
import type { JsonObject } from "../../util/json.ts";
import { meansAbsent } from "./errors.ts";
import type { ArmKind, ErrorPattern } from "./kind.ts";

/** The error codes that only a change of the spec can fix. */
const FATAL = new Set([
  "InvalidRequestContent",
  "InvalidValuesForRequestParameters",
  "InvalidResourceType",
  "InvalidTemplate",
  "LocationRequired",
  "MissingRequiredParameter",
  "PropertyChangeNotAllowed",
  "PasswordTooLong",
  "PrivateIPAddressInReservedRange",
  "PrivateIPAddressNotInSubnet",
  "K8sVersionNotSupported",
  "PublicIpForGatewayIsRequired",
  "InvalidGatewaySkuProvidedForGatewayVpnType",
  "InvalidGatewaySize",
]);

/** Error codes that look like bad input, but clear with time or with a change to another resource. */
const TRANSIENT = new Set([
  "PrincipalNotFound",
  "FailedIdentityOperation",
  "InvalidResourceReference",
  "ReferencedResourceNotProvisioned",
  "AnotherOperationInProgress",
  "Conflict",
  "RetryableError",
  "AllocationFailed",
  "ResourceQuotaExceeded",
  "MissingSubscriptionRegistration",
  "MissingRegistrationForLocation",
  "NoRegisteredProviderFound",
  "SubscriptionNotRegistered",
  "InvalidSubscriptionRegistrationState",
  "RequestDisallowedByPolicy",
  "NotFound",
  "ResourceNotFound",
  "ResourceGroupNotFound",
  "ParentResourceNotFound",
  "InternalServerError",
  "InternalOperationError",
  "InternalError",
  "ServiceUnavailable",
  "ServerBusy",
  "GatewayTimeout",
  "OperationTimedOut",
  "TooManyRequests",
  "Canceled",
  "OperationUnknown",
]);

/** `sent` is absent for a read or a delete. Those carry no spec, so their errors are never blamed on it. */
export function classify(error: CloudError, sent?: JsonObject, own: ArmKind["errors"] = {}): ErrorClass {
  const { code, status } = error.facts;
  if (sent === undefined) return meansAbsent(error.facts) ? "absent" : "retry";
  if (own.transient?.some((pattern) => matches(pattern, error))) return "retry";
  if (own.terminal?.some((pattern) => matches(pattern, error)) || FATAL.has(code)) return "terminal";
  return !TRANSIENT.has(code) && (status === 400 || (status === undefined && error instanceof OperationFailed))
    ? "ambiguous"
    : "retry";
}

function matches(pattern: ErrorPattern, { facts }: CloudError): boolean {
  if (typeof pattern === "string") return pattern === facts.code;
  return (pattern.code ?? facts.code) === facts.code && pattern.message.test(facts.message);
}
