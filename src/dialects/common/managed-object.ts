/*
 * A dialect translates between the engine and the manifests of ACK (ack/) or ASO (aso/). This folder has what both
 * share.
 *
 * Flow: `managedObjectOf` reads an object and its Namespace into a `ManagedObject`. After the reconcile, `statusOf`
 * turns the `StatusInput` into conditions and status. Each dialect also generates its kinds' CRDs.
 *
 * Guarantees: nothing here does I/O. An annotation value that we do not understand suspends the object, deletion
 * included. codec.ts alone spells the stored form of the claim and the private state.
 *
 * Assumptions: users' tools depend on ACK's and ASO's exact annotations, condition types, order of conditions and
 * messages.
 *
 * Caveats: tenants can write annotations and status, so neither a claim nor a recorded account ever chooses
 * credentials.
 */

import type { ObjectInCluster, Summary } from "../../engine/dialect.ts";
import type { ManagedObject, Settings } from "../../engine/managed-object.ts";
import { type Result, retryable, terminal } from "../../engine/result.ts";
import { type Claim, joinClaims } from "../../engine/state/claim.ts";
import type { Kind } from "../../kind/kind.ts";
import { asJsonObject } from "../../util/json.ts";
import { type KubeObject, nameOf } from "../../util/object.ts";
import { Annotations, OWN } from "./annotations.ts";
import { privateStateOf, readClaims, retainedByOf } from "./claim.ts";
import { leftoversOf } from "./leftovers.ts";
import { readMovedFrom } from "./moved-from.ts";

export interface Reader {
  cluster: string;
  finalizer: string;
  summary: Summary;
  /** Reads the annotations of the object and of its Namespace. */
  settingsOf(own: Annotations, inherited: Annotations): Settings & { paused: boolean };
}

/** The part of a `ManagedObject` that every dialect reads in the same way. */
export function commonManagedObject(
  kind: Kind,
  { object, namespace, crdTerminating }: ObjectInCluster,
  { cluster, finalizer, summary, settingsOf }: Reader,
): Omit<ManagedObject, "vocabulary"> {
  const { metadata, spec = {}, status = {} } = object;
  const around = namespace instanceof Error ? undefined : namespace.metadata;
  const levels = [
    new Annotations("object", metadata.annotations),
    new Annotations("namespace", around?.annotations),
  ] as const;
  const { paused, ...settings } = settingsOf(...levels);
  const movedFrom = readMovedFrom(object, levels[0]);
  const claims = readClaims(object);
  return {
    ...nameOf(kind, object),
    cluster,
    uid: metadata.uid,
    generation: metadata.generation ?? 0,
    spec,
    status,
    crdTerminating,
    settings,
    deleting: metadata.deletionTimestamp !== undefined,
    namespaceTerminating: around?.deletionTimestamp !== undefined,
    finalized: metadata.finalizers?.includes(finalizer) === true,
    lastSynced: summary === "synced" && status.observed ? asJsonObject(status.observed) : undefined,
    storedClaim: claims.stored,
    mirroredClaim: claims.mirrored,
    privateState: privateStateOf(object),
    retainedBy: retainedByOf(object),
    leftovers: Object.values(leftoversOf(object)),
    movedFrom,
    reconcileAt: metadata.annotations?.[OWN.reconcileAt],
    suspended: suspensionOf(
      levels.flatMap(({ problems }) => problems),
      claims.problem,
      paused,
      namespace,
    ),
    warnings: levels.flatMap((level) => level.unknownKeys()),
  };
}

function suspensionOf(
  problems: string[],
  claimProblem: string | undefined,
  paused: boolean,
  namespace: KubeObject | Error,
): Result | undefined {
  if (problems.length > 0)
    return terminal("InvalidAnnotation", problems.join("; "), "Nothing is done, deletion included, until it is fixed");
  if (claimProblem) return terminal("InvalidClaim", claimProblem);
  if (paused) {
    const remedy = `Remove ${OWN.paused} from the object and its Namespace, or --paused from the operator`;
    return { state: "paused", reason: "Paused", cause: "No cloud call is made, deletion included", remedy };
  }
  if (!(namespace instanceof Error)) return undefined;
  const cause = `The Namespace, which may set a policy, cannot be read: ${namespace.message}`;
  return retryable("NamespaceUnreadable", cause, "Allow the operator to get, list and watch it");
}

/** The claim that is stored on the object, whether this cluster or another wrote it. */
export function recordedClaim(object: KubeObject, cluster: string): Claim | undefined {
  const { stored, mirrored } = readClaims(object);
  const { namespace = "", name } = object.metadata;
  return joinClaims([stored, mirrored], { cluster, namespace, name });
}

export function isReadAnnotation(annotation: string): boolean {
  return /(^moorline\.dev|services\.k8s\.aws|\.azure\.com)\//.test(annotation);
}
