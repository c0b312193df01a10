/* Decides what to do with each CRD. Pure. No decision deletes a CRD. */

import { hasMoorlineStatus } from "../../controller/cache/crd-state.ts";
import { COMMON, CRD_ANNOTATIONS, type DesiredCrd, labelsToRemove, VERSION_ANNOTATION } from "../../registry/crds.ts";
import { asJsonObject, asList, getPath, type JsonObject, mapValues, sameJson } from "../../util/json.ts";
import type { KubeObject } from "../../util/object.ts";
import { listSome } from "../../util/text.ts";
import { VERSION } from "../../util/version.ts";

export type Decision =
  | { action: "create" | "update" | "take-over" | "unchanged" | "foreign" | "terminating" }
  | { action: "newer"; version: string }
  | { action: "drops-stored-versions"; versions: string[] };

export interface PlannedCrd {
  crd: DesiredCrd;
  decision: Decision;
}

/** `takeOver` holds the services and CRD names that the user allows to be taken from another controller. */
export function decide(crd: DesiredCrd, live: KubeObject | undefined, takeOver: string[]): Decision {
  if (live === undefined) return { action: "create" };
  // Not an error: the deletion may be waiting for the operator that is about to be installed.
  if (live.metadata.deletionTimestamp) return { action: "terminating" };
  const ours = isMoorlines(crd, live);
  if (!ours && !takeOver.includes(crd.service) && !takeOver.includes(crd.name)) return { action: "foreign" };
  const version = live.metadata.annotations?.[VERSION_ANNOTATION];
  if (ours && version !== undefined && isNewer(version, VERSION)) return { action: "newer", version };
  const versions = droppedStoredVersions(crd, live);
  if (versions.length > 0) return { action: "drops-stored-versions", versions };
  if (!ours) return { action: "take-over" };
  return { action: isCurrent(crd, live) ? "unchanged" : "update" };
}

/**
 * A service's name in `takeOver` may be left from a move that took all that the service then had, while ASO kept running
 * for the rest. So once one of those CRDs is Moorline's, an `unforeseen` one is taken only by its own name.
 */
export function withoutUnforeseen<Planned extends PlannedCrd & { wasOurs: boolean }>(
  plan: Planned[],
  unforeseen: ReadonlySet<string>,
  takeOver: string[],
): Planned[] {
  const moved = new Set(
    plan.flatMap(({ crd, wasOurs }) => (wasOurs && !unforeseen.has(crd.name) ? [crd.service] : [])),
  );
  return plan.map((planned) => {
    const { crd, decision, wasOurs } = planned;
    const isTaken = !wasOurs && (decision.action === "take-over" || decision.action === "drops-stored-versions");
    const isUnmeant = isTaken && unforeseen.has(crd.name) && moved.has(crd.service) && !takeOver.includes(crd.name);
    return isUnmeant ? { ...planned, decision: { action: "foreign" } } : planned;
  });
}

/**
 * Goes by the schema, since annotations and categories outlive another controller's `kubectl apply`. The common CRDs
 * have no `status.moorline`; another controller's come from controller-gen, which always declares `apiVersion`, and ours never do.
 */
export function isMoorlines(crd: DesiredCrd, live: KubeObject): boolean {
  if (crd.service !== COMMON) return hasMoorlineStatus(live);
  const spec = asJsonObject(live.spec);
  const declaresApiVersion = asList(spec.versions).some((version) =>
    getPath(asJsonObject(version), "schema.openAPIV3Schema.properties.apiVersion"),
  );
  return asList(getPath(spec, "names.categories")).includes("moorline") && !declaresApiVersion;
}

/** Compares semantic versions. Build metadata is ignored, and a pre-release precedes its release. */
export function isNewer(version: string, than: string): boolean {
  const split = (text: string): string[] => text.replace(/\+.*/, "").split(/-(.*)/);
  const compare = (left = "", right = ""): number => left.localeCompare(right, "en", { numeric: true });
  const [[core, preRelease], [otherCore, otherPreRelease]] = [split(version), split(than)];
  if (core !== otherCore) return compare(core, otherCore) > 0;
  return otherPreRelease !== undefined && (preRelease === undefined || compare(preRelease, otherPreRelease) > 0);
}

function droppedStoredVersions({ manifest }: DesiredCrd, live: KubeObject): string[] {
  const kept = asList(getPath(manifest, "spec.versions")).map((version) => asJsonObject(version).name);
  return asList(live.status?.storedVersions)
    .map(String)
    .filter((version) => !kept.includes(version));
}

function isCurrent({ manifest }: DesiredCrd, live: KubeObject): boolean {
  const { annotations = {} } = live.metadata;
  return (
    Object.entries(CRD_ANNOTATIONS).every(([key, value]) => annotations[key] === value) &&
    labelsToRemove(live).length === 0 &&
    sameJson(live.spec, specOf(manifest))
  );
}

/** The spec as the API server returns it: with its default, and without undefined members. */
function specOf(manifest: JsonObject): JsonObject {
  return { conversion: { strategy: "None" }, ...JSON.parse(JSON.stringify(manifest.spec)) };
}

/**
 * A merge patch that replaces the spec and keeps the metadata of others. Server-side apply cannot do that: it leaves
 * the fields that another manager owns, such as a conversion webhook.
 */
export function replacementPatch({ manifest }: DesiredCrd, live: KubeObject): JsonObject {
  const spec = specOf(manifest);
  const replacing = (member: string): JsonObject => ({
    ...mapValues(asJsonObject(live.spec?.[member]), () => null),
    ...asJsonObject(spec[member]),
  });
  const removed = labelsToRemove(live);
  const labels = removed.length > 0 ? Object.fromEntries(removed.map((label) => [label, null])) : undefined;
  return {
    metadata: { annotations: CRD_ANNOTATIONS, labels },
    spec: { ...spec, names: replacing("names"), conversion: replacing("conversion") },
  };
}

/** The reasons to apply none of the plan. `requested` holds the services and clouds that the user named. */
export function refusals(plan: PlannedCrd[], requested: string[]): string[] {
  return [...requested.flatMap((name) => unaskedMove(plan, name)), ...plan.flatMap(storedVersionsRefusal)];
}

/**
 * A service or cloud that so far has only another controller's CRDs is about to be moved, which needs consent. If some
 * of its CRDs are Moorline's, the two controllers share it, and a release that gains a kind must still install.
 */
function unaskedMove(plan: PlannedCrd[], name: string): string[] {
  const members = plan.filter(({ crd }) => crd.service === name || crd.cloud === name);
  const foreign = members.filter(({ decision }) => decision.action === "foreign").map(({ crd }) => crd);
  const shared = members.some(({ decision }) => !["foreign", "create", "terminating"].includes(decision.action));
  if (foreign.length === 0 || shared) return [];
  const services = [...new Set(foreign.map(({ service }) => service))].join(",");
  return [
    `Another controller owns ${listSome(foreign.map((crd) => crd.name))}. To move them, stop that controller and add ` +
      `--take-over ${services} (in the chart: crds.takeOver). To leave them, choose other services or kinds.`,
  ];
}

export function storedVersionsRefusal({ crd, decision }: PlannedCrd): string[] {
  if (decision.action !== "drops-stored-versions") return [];
  return [
    `${crd.name} has stored objects as ${decision.versions.join(", ")}, which Moorline ${VERSION} lacks. ` +
      "Use a release that has every version in the CRD's status.storedVersions, or leave this kind out.",
  ];
}
