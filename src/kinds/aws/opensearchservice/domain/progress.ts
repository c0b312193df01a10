/* A domain's state, and how a change that the service has accepted is followed. */

import type { DomainStatus } from "@aws-sdk/client-opensearch";
import { MINUTE, type ObservedState, OperationFailed, type StringMap, systemClock, writeResult } from "moorline";
import { CHANGE_FAILED } from "../service.ts";

/** How long a domain may look idle before an upgrade begins. */
const MAX_START = 5 * MINUTE;

export function stateOf(domain: DomainStatus): Pick<ObservedState, "state" | "note"> {
  const { DomainProcessingStatus: status = "Active", ChangeProgressDetails: change } = domain;
  if (domain.Deleted || status === "Deleting") return { state: "deleting" };
  if (status === "Isolated")
    return { state: "failed", note: "The domain is isolated, as when its KMS key cannot be used" };
  if (status === "Active" && !domain.Processing && !domain.UpgradeProcessing)
    return domain.Endpoint || domain.Endpoints
      ? { state: "ready" }
      : { state: "busy", note: "The domain has no endpoint yet" };
  // The domain stays in this state until another change replaces the failed one, so it must take edits.
  if (change?.ConfigChangeStatus === "ValidationFailed") return { state: "failed", note: failureOf(domain) };
  return { state: "busy", note: `The domain is ${status === "Active" ? "processing a change" : status}` };
}

export function upgradeBegun(name: string, version: string): object {
  const until = new Date(systemClock.now() + MAX_START).toISOString();
  return writeResult({ operation: { update: { name, version, until } } });
}

/** A change that needs no deployment has no id. */
export function changeBegun(name: string, change: string | undefined): object | undefined {
  return change ? writeResult({ operation: { update: { name, change } } }) : undefined;
}

/** The service validates a change after accepting it, and shows a failed upgrade by keeping the old version. */
export function isUnderWay({ version, until = "", change }: StringMap, domain: DomainStatus): boolean {
  const { ChangeId, ConfigChangeStatus = "" } = domain.ChangeProgressDetails ?? {};
  const { state } = stateOf(domain);
  if (state === "deleting") return false;
  if (version === undefined) {
    if (ChangeId !== change) return false;
    if (["ValidationFailed", "Cancelled"].includes(ConfigChangeStatus)) fail(failureOf(domain));
    return state === "busy" || ["Pending", "Initializing", "Validating"].includes(ConfigChangeStatus);
  }
  if (domain.EngineVersion === version) return false;
  if (state === "busy" || systemClock.now() < Date.parse(until)) return true;
  return fail(
    `The upgrade to ${version} was accepted, but the domain still has ${domain.EngineVersion}. Its upgrade history says why`,
  );
}

function failureOf({ ChangeProgressDetails: { ChangeId, ConfigChangeStatus, Message } = {} }: DomainStatus): string {
  return `The change ${ChangeId} ended as ${ConfigChangeStatus}${Message ? `: ${Message}` : ""}`;
}

function fail(message: string): never {
  throw new OperationFailed({ code: CHANGE_FAILED, message, refused: true });
}
