import type { Report, Summary } from "../../engine/dialect.ts";
import type { Result, Source } from "../../engine/result.ts";
import type { Kind } from "../../kind/kind.ts";
import { asJsonObject, type JsonObject, nonEmptyString } from "../../util/json.ts";
import type { KubeObject } from "../../util/object.ts";
import { sentence } from "../../util/text.ts";
import { type Condition, explain, findCondition, kstatusConditions } from "../common/conditions.ts";
import { assembleStatus, pausedCondition, shownResult, showsPause } from "../common/status.ts";

const SEVERITIES = { working: "Info", error: "Warning", unresolved: "Warning", paused: "Warning", terminal: "Error" };

const AWAITED: Record<Source, string> = {
  parent: "WaitingForOwner",
  object: "ReferenceNotFound",
  secret: "SecretNotFound",
  config: "ConfigMapNotFound",
};

/** Maps the engine's reasons to ASO's. */
const REASONS: Record<string, string> = {
  AccountChanged: "SubscriptionMismatch",
  SubscriptionMismatch: "SubscriptionMismatch",
  ResourceNotFound: "AzureResourceNotFound",
  ResourceLost: "AzureResourceNotFound",
  DeletionNotSupported: "DeletionNotSupportedInAzure",
  SecretNotFound: "SecretNotFound",
  WaitingForOwner: "WaitingForOwner",
  FailedWritingAdditionalKubernetesObjects: "FailedWritingAdditionalKubernetesObjects",
  Paused: "ReconciliationPostponed",
  NeededByKeptResource: "ReconciliationBlocked",
  HoldsForeignResources: "ReconciliationBlocked",
  ConsentNeeded: "ReconciliationBlocked",
  ReconciliationBlocked: "ReconciliationBlocked",
  PostReconciliationFailure: "PostReconciliationFailure",
  CredentialPending: "Reconciling",
  AwaitingSuccessor: "ReconciliationBlocked",
};

export function statusOf(kind: Kind, object: KubeObject, outcome: Report, now: number): JsonObject {
  const result = shownResult(outcome.result, summaryOf(object));
  const conditions: (Condition | false)[] = [
    readyCondition(result, object.metadata.deletionTimestamp !== undefined),
    ...kstatusConditions(result),
    outcome.warnings.length > 0 && {
      type: "Advisory",
      status: "True",
      reason: "Advisory",
      message: outcome.warnings.map(sentence).join(" "),
    },
    pausedCondition(outcome.result),
  ];
  const status = assembleStatus(kind, object, outcome, conditions, { now });
  if (outcome.resource || !isAsAsoRead(object)) return status;
  return { ...status, moorline: { ...asJsonObject(status.moorline), inherited: object.metadata.generation } };
}

/**
 * Whether status still shows what ASO read when this generation was in sync. That stays true until we read the resource
 * ourselves.
 */
export function isAsAsoRead(object: KubeObject): boolean {
  const own = object.status?.moorline;
  return own === undefined
    ? summaryOf(object) === "synced"
    : asJsonObject(own).inherited === object.metadata.generation;
}

function readyCondition(result: Result, deleting: boolean): Condition {
  const { state, reason } = result;
  if (state === "synced" && reason === "Paused")
    return { type: "Ready", status: "True", reason: REASONS.Paused, message: explain(result) };
  if (state === "synced") return { type: "Ready", status: "True", reason: "Succeeded" };
  const severity = reason === "DeletionNotSupported" ? "Warning" : SEVERITIES[state];
  return { type: "Ready", status: "False", severity, reason: reasonOf(result, deleting), message: explain(result) };
}

function reasonOf({ state, reason, code, awaits }: Result, deleting: boolean): string {
  if (awaits) return AWAITED[awaits];
  if (state === "working") return deleting ? "Deleting" : "Reconciling";
  return code ?? REASONS[reason] ?? "Failed";
}

/** Summarizes the object's status, whether Moorline or ASO wrote it. */
export function summaryOf(object: KubeObject): Summary {
  const { metadata, status } = object;
  const ready = findCondition(status, "Ready");
  if (ready === undefined || (ready.observedGeneration ?? metadata.generation) !== metadata.generation) return "new";
  if (ready.status === "True") return "synced";
  if (showsPause(object)) return "paused";
  if (ready.severity === "Error" || ready.reason === REASONS.DeletionNotSupported) return "terminal";
  if (ready.severity !== "Warning") return "working";
  return Object.values(AWAITED).includes(nonEmptyString(ready.reason) ?? "") ? "unresolved" : "error";
}
