/* UpdateUserPool resets whatever it is not sent, so each request is the live pool with the changes laid over it. */
import type { UpdateUserPoolRequest, UserPoolType } from "@aws-sdk/client-cognito-identity-provider";
import {
  asJsonObject,
  filterEntries,
  getPath,
  isJsonObject,
  type Json,
  type JsonObject,
  Terminal,
  withPath,
} from "moorline";

/** The members of the request that the spec has fields for. */
export const SETTINGS = [
  "AccountRecoverySetting",
  "AdminCreateUserConfig",
  "AutoVerifiedAttributes",
  "DeletionProtection",
  "DeviceConfiguration",
  "EmailConfiguration",
  "EmailVerificationMessage",
  "EmailVerificationSubject",
  "LambdaConfig",
  "MfaConfiguration",
  "Policies",
  "PoolName",
  "SmsAuthenticationMessage",
  "SmsConfiguration",
  "SmsVerificationMessage",
  "UserAttributeUpdateSettings",
  "UserPoolAddOns",
  "VerificationMessageTemplate",
] as const;

/** The members of a reply that the request lacks. Any other is sent back, so a member that a later SDK adds is kept too. */
const NOT_IN_REQUEST =
  /^(Id|Arn|Name|Status|\w+Date|(Schema|Alias|Username)Attributes|UsernameConfiguration|EstimatedNumberOfUsers|\w+Failure|(Custom)?Domain)$/;

const OLD_VALIDITY = "AdminCreateUserConfig.UnusedAccountValidityDays";

/** Pairs of an older and a newer member for one setting. AWS refuses a request in which they differ. */
const TWINS = [
  ["EmailVerificationMessage", "VerificationMessageTemplate.EmailMessage"],
  ["EmailVerificationSubject", "VerificationMessageTemplate.EmailSubject"],
  ["SmsVerificationMessage", "VerificationMessageTemplate.SmsMessage"],
  ["LambdaConfig.PreTokenGeneration", "LambdaConfig.PreTokenGenerationConfig.LambdaArn"],
  [OLD_VALIDITY, "Policies.PasswordPolicy.TemporaryPasswordValidityDays"],
] as const;

/** Writes of two values for one setting would undo each other without end. */
export function assertTwinsAgree(declared: object): void {
  for (const pair of TWINS) {
    const [older, newer] = pair.map((path) => getPath(declared as JsonObject, path));
    if (older !== undefined && newer !== undefined && older !== newer)
      throw new Terminal(`${pair.join(" and ")} are one setting. Declare only the second`);
  }
}

export function settingsOf(pool: UserPoolType, changed: object): UpdateUserPoolRequest {
  const live = filterEntries({ ...(pool as JsonObject), PoolName: pool.Name }, (name) => !NOT_IN_REQUEST.test(name));
  let request = asJsonObject(laidOver(live, changed as JsonObject));
  for (const [older, newer] of TWINS) {
    const edited = [newer, older].find((path) => getPath(request, path) !== getPath(live, path));
    if (edited === undefined) continue;
    const value = getPath(request, edited);
    request = withPath(request, older, value);
    // A trigger's newer member needs a version beside it, which AWS chooses if only the older one is sent.
    const lacksVersion = newer.endsWith("LambdaArn") && !getPath(request, "LambdaConfig.PreTokenGenerationConfig");
    if (!lacksVersion) request = withPath(request, newer, value);
  }
  // AWS shows the older validity, and refuses it once the newer one is set.
  return { UserPoolId: pool.Id, ...withPath(request, OLD_VALIDITY, undefined) };
}

/** An empty string removes a member. */
function laidOver(live: Json | undefined, wanted: Json): Json {
  if (!isJsonObject(wanted)) return wanted;
  const members = { ...asJsonObject(live) };
  for (const [name, value] of Object.entries(wanted)) {
    if (value === "") delete members[name];
    else if (value !== undefined) members[name] = laidOver(members[name], value);
  }
  return members;
}
