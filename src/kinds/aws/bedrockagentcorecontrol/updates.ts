import type { FilesystemConfiguration, NetworkConfiguration } from "@aws-sdk/client-bedrock-agentcore-control";
import {
  type AwsChange,
  asJsonObject,
  filterEntries,
  itemsKeyedBy,
  type JsonObject,
  withUnknownMembers,
} from "moorline";

const ITEMS = { ...itemsKeyedBy("name", "credentialProviderType", "interceptor"), isUnknown: isOtherMount };

/**
 * The wanted spec, with all that `live` has and ACK's CRD lacks, at any depth. AgentCore replaces each value that it is
 * sent, and has many members that the CRD does not.
 */
export function overLive<Spec>({ whole, observed }: AwsChange<Spec>, live: object | undefined): Spec {
  return withUnknownMembers(whole, observed, live, ITEMS);
}

function isOtherMount(item: object): boolean {
  return Object.entries(item).some(([type, mount]) => type !== "sessionStorage" && "mountPath" in asJsonObject(mount));
}

/** ACK's CRD has no other type of file system. A read hides the others, and `overLive` keeps them. */
export function sessionStorageIn(mounts: FilesystemConfiguration[] | undefined): FilesystemConfiguration[] | undefined {
  return mounts?.filter(({ sessionStorage }) => sessionStorage);
}

/** What reads show of several kinds, and no update takes. */
const READ_ONLY = [
  "$metadata",
  "createdAt",
  "failureReason",
  "gatewayArn",
  "lastUpdatedAt",
  "status",
  "statusReasons",
  "updatedAt",
  "workloadIdentityDetails",
];

/** `overLive`, for an update that replaces the whole resource. `readOnly` are further members that it does not take. */
export function replacementOf<Spec extends object>(change: AwsChange<Spec>, live: object, readOnly: string[]): Spec {
  const wanted = withoutEmpty(overLive(change, live)) as JsonObject;
  return filterEntries(wanted, (name) => ![...READ_ONLY, ...readOnly].includes(name)) as Spec;
}

/** AgentCore refuses most empty lists. Where an update replaces the whole, omission empties them. */
export function withoutEmpty<Request extends object>(request: Request): Request {
  return filterEntries(request as JsonObject, (_name, value) => !Array.isArray(value) || value.length > 0) as Request;
}

/** A runtime that leaves its VPC must not be sent the subnets that it had. */
export function networkOf(
  wanted?: NetworkConfiguration,
  declared?: NetworkConfiguration,
): NetworkConfiguration | undefined {
  return wanted?.networkMode === "PUBLIC" && !declared?.networkModeConfig ? { networkMode: "PUBLIC" } : wanted;
}
