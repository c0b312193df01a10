import type { Dialect, ObjectInCluster } from "../../engine/dialect.ts";
import type { ManagedObject, Settings, Vocabulary } from "../../engine/managed-object.ts";
import type { Target } from "../../engine/ports.ts";
import type { Claim } from "../../engine/state/claim.ts";
import { getPath, type JsonObject, nonEmptyString } from "../../util/json.ts";
import type { KubeObject } from "../../util/object.ts";
import { type Annotations, OWN } from "../common/annotations.ts";
import { claimAnnotations, retainedByAnnotations, retainedByOf } from "../common/claim.ts";
import { readyMessageOf } from "../common/conditions.ts";
import { readIgnoredPaths } from "../common/ignored.ts";
import { commonManagedObject, isReadAnnotation, recordedClaim } from "../common/managed-object.ts";
import { readOptions } from "../common/options.ts";
import { type PolicyDefaults, readPolicies } from "../common/policy.ts";
import { targetStateOf } from "../common/status.ts";
import { COMMON_VOCABULARY } from "../common/vocabulary.ts";
import type { AsoKind } from "./kind.ts";
import { ASO, FINALIZER } from "./names.ts";
import { pendingOfAso } from "./poller.ts";
import { declareSpec, type Translation, translateSpec } from "./spec.ts";
import { isAsAsoRead, statusOf, summaryOf } from "./status.ts";
import { manifestVersionOf } from "./versions.ts";

export interface AsoOptions extends PolicyDefaults {
  cluster: string;
  ignoreTagPrefixes: string[];
}

const VOCABULARY: Vocabulary = {
  adopt: `${ASO.ifExists}: manage`,
  adoptionFields: "spec.azureName",
  ifExists: ASO.ifExists,
  retain: `${ASO.policy}: detach-on-delete`,
  ...COMMON_VOCABULARY,
};

/** The annotations, finalizer and conditions of Azure Service Operator. */
export function asoDialect(options: AsoOptions): Dialect {
  const { cluster } = options;
  return {
    managedObjectOf: (kind: AsoKind, inCluster) => managedObjectOf(kind, inCluster, options),
    specOf: (kind: AsoKind, object) => translate(kind, object, cluster).spec,
    recordedClaimOf: (object) => recordedClaim(object, cluster),
    targetOf: (object) => targetOf(object, cluster),
    manifestOf: (kind: AsoKind, { spec, retain }) => ({
      version: kind.versionFor?.(spec) ?? kind.version,
      annotations: { [ASO.policy]: retain ? "detach-on-delete" : "manage", [ASO.ifExists]: "manage" },
      spec: declareSpec(kind, spec),
    }),
    reads: isReadAnnotation,
    finalizerOf: () => FINALIZER,
    claimAnnotations: (claim) => ({ ...claimAnnotations(claim), [ASO.resourceId]: claim.id?.id }),
    retainedByOf,
    summaryOf,
    retainedByAnnotations,
    statusOf,
    readyMessageOf,
  };
}

/**
 * The ARM id that the object is bound to, or last showed. ASO's annotation is ignored beside a claim, as both may have
 * been copied.
 */
export function resourceIdOf(object: KubeObject, claim: Claim | undefined): string | undefined {
  const { annotations = {} } = object.metadata;
  const claimed = claim?.stage === "closed" ? undefined : claim?.id?.id;
  const inherited = annotations[OWN.claim] === undefined ? nonEmptyString(annotations[ASO.resourceId]) : undefined;
  return claimed ?? inherited ?? nonEmptyString(object.status?.id);
}

/**
 * ASO's webhook defaults `azureName` only once. So if it is absent, the bound resource's name comes before the default.
 */
function translate(kind: AsoKind, object: KubeObject, cluster: string): Translation {
  const { spec, problems } = translateSpec(kind, object.spec ?? {});
  if (kind.fields.azureName === undefined || nonEmptyString(spec.azureName) || spec.azureNameFromConfig)
    return { spec, problems };
  const claim = recordedClaim(object, cluster);
  const isBound = !kind.outsideArm && (claim || object.status?.moorline === undefined);
  const bound = isBound ? resourceIdOf(object, claim) : undefined;
  const azureName = bound?.split("/").at(-1) ?? kind.defaultName(object, manifestVersionOf(kind, object));
  return { spec: { ...spec, azureName }, problems };
}

function managedObjectOf(kind: AsoKind, inCluster: ObjectInCluster, options: AsoOptions): ManagedObject {
  const { object } = inCluster;
  const { cluster } = options;
  const translation = translate(kind, object, cluster);
  const managed = commonManagedObject(kind, inCluster, {
    cluster,
    finalizer: FINALIZER,
    summary: summaryOf(object),
    settingsOf: (own, inherited) => ({
      ...settingsOf(kind, translation.spec, own, inherited, options),
      adoptionFields: adoptionFieldsOf(kind, object),
    }),
  });
  return {
    ...managed,
    ...translation,
    version: manifestVersionOf(kind, object),
    ...leftByAso(object, managed),
    vocabulary: VOCABULARY,
  };
}

function settingsOf(
  kind: AsoKind,
  spec: JsonObject,
  own: Annotations,
  inherited: Annotations,
  options: AsoOptions,
): Settings & { paused: boolean } {
  const policies = readPolicies(kind, own, inherited, options);
  return {
    ...policies,
    shares: policies.policy === "detach-on-delete",
    crossNamespace: false,
    // A kind with versions has the fields of all of them. Those of an ArmResource depend on its spec.
    ignoredPaths: readIgnoredPaths(kind.versionFor ? kind : (kind.specialize?.(spec, [], []) ?? kind), own),
    ignoredTagPrefixes: options.ignoreTagPrefixes,
    systemTags: {},
    informativeTags: [],
    options: readOptions(kind, own),
  };
}

/** Where the spec has no unique name, ASO's users name a resource in its annotation. Beside a claim, we wrote that. */
function adoptionFieldsOf(
  { adoptionKeys }: AsoKind,
  { metadata: { annotations = {} } }: KubeObject,
): Settings["adoptionFields"] {
  const id = annotations[OWN.claim] === undefined ? nonEmptyString(annotations[ASO.resourceId]?.trim()) : undefined;
  return id && adoptionKeys.includes("id") ? { id } : undefined;
}

/** What ASO has recorded of an object that we take over. */
function leftByAso(object: KubeObject, { privateState }: Pick<ManagedObject, "privateState">): Partial<ManagedObject> {
  const id = nonEmptyString(object.metadata.annotations?.[ASO.resourceId]);
  const account = /^\/subscriptions\/([^/]+)/i.exec(id ?? "")?.[1]?.toLowerCase();
  return {
    recordedId: id ? { id } : undefined,
    recordedScope: account ? { account } : undefined,
    privateState:
      object.status?.moorline === undefined ? { ...privateState, pending: pendingOfAso(object) } : privateState,
    inheritedServerValues: isAsAsoRead(object) ? object.status : undefined,
  };
}

function targetOf(object: KubeObject, cluster: string): Target {
  const { annotations = {} } = object.metadata;
  const id = annotations[ASO.childResourceId] ?? object.status?.id ?? annotations[ASO.resourceId];
  return {
    state: targetStateOf(object, summaryOf(object)),
    created: recordedClaim(object, cluster)?.state === "created",
    valueAt: (path) => getPath({ status: { ...object.status, id } }, path),
  };
}
