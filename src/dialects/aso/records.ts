import type { StatusInput } from "../../engine/status-input.ts";
import { filterEntries, getPath, type JsonObject, nonEmptyString, sameJson } from "../../util/json.ts";
import { type KubeObject, kindKey, type OwnerReference, type ResourceType } from "../../util/object.ts";
import { splitList } from "../../util/text.ts";
import { OWN } from "../common/annotations.ts";
import type { AsoKind } from "./kind.ts";
import { ASO, isAzureGroup, OWN_GROUP } from "./names.ts";
import { unpackBags } from "./spec.ts";
import { isAsAsoRead } from "./status.ts";
import { isGenerated, manifestVersionOf } from "./versions.ts";

/** The object that `spec.owner` names, if its resource is indeed this resource's parent. */
export interface Owner {
  type: ResourceType;
  object: KubeObject;
  /** The owner's kind, and the kinds of its ancestors. */
  ancestorKinds: string[];
}

const MAX_LABEL = 63;

/**
 * A merge patch of what ASO's webhook and controller would have put on the object, if it lacks any of it. So ASO can
 * read our objects, and garbage collection removes them with their owner.
 */
export function recordsOf(
  kind: AsoKind,
  object: KubeObject,
  outcome: StatusInput,
  owner?: Owner,
): JsonObject | undefined {
  const { annotations = {}, labels = {}, ownerReferences = [] } = object.metadata;
  const references = ownerReferencesOf(object, owner);
  const patch = {
    spec: changes(object.spec ?? {}, specRecords(kind, object, outcome)),
    metadata: nonEmpty({
      annotations: changes(annotations, {
        ...annotationRecords(object, outcome, owner, references),
        ...resourceRecords(kind, object, outcome),
      }),
      labels: owner && changes(labels, ownerLabels(owner)),
      ownerReferences: sameJson(references, ownerReferences) ? undefined : references.map((each) => ({ ...each })),
    }),
  };
  return nonEmpty(patch);
}

function nonEmpty(fields: JsonObject): JsonObject | undefined {
  return Object.values(fields).some((value) => value !== undefined) ? fields : undefined;
}

function changes(present: JsonObject, wanted: JsonObject): JsonObject | undefined {
  return nonEmpty(filterEntries(wanted, (name, value) => !sameJson(present[name], value)));
}

/** `azureName` is written only once Azure has accepted it, so that the user can still fix a name that Azure rejects. */
function specRecords(kind: AsoKind, object: KubeObject, { resource, claim }: StatusInput): JsonObject {
  // A spec patch would raise the generation, which invalidates ASO's last read before we have compared it.
  if (kind.group === OWN_GROUP || (resource === undefined && isAsAsoRead(object))) return {};
  const { spec = {} } = object;
  const accepted = claim && !spec.azureNameFromConfig ? resource?.observed.azureName : undefined;
  const azureName = nonEmptyString(spec.azureName) ?? accepted;
  if (!isGenerated(kind)) return { azureName };
  return {
    originalVersion: kind.versionFor?.(unpackBags(kind.fields, spec), manifestVersionOf(kind, object)),
    azureName,
  };
}

/** What ASO notes of a resource whose children lie elsewhere, and of one whose name comes from a ConfigMap. */
function resourceRecords(kind: AsoKind, { spec }: KubeObject, { resource }: StatusInput): JsonObject {
  const scope = resource && kind.childScope?.(resource.status);
  return {
    ...(scope && { [ASO.childResourceId]: scope }),
    ...(resource && spec?.azureNameFromConfig !== undefined && { [ASO.nameFromConfig]: resource.observed.azureName }),
  };
}

/**
 * ASO's poller annotations are removed once our status has the operation, so that ASO does not poll it after a move
 * back.
 */
function annotationRecords(
  object: KubeObject,
  { privateState }: StatusInput,
  owner: Owner | undefined,
  references: OwnerReference[],
): JsonObject {
  const uids = owner && [owner.object.metadata.uid, ...ownerUidsOf(owner.object)];
  const followed = object.status?.moorline !== undefined || privateState.pending === undefined;
  return {
    ...(followed && { [ASO.pollerToken]: null, [ASO.pollerId]: null }),
    [OWN.ownerKinds]: isOwnedById(object) ? null : owner?.ancestorKinds.join(","),
    [OWN.ownerUids]: references.some(isAzureOwner) ? uids?.join(",") : null,
  };
}

/**
 * The UIDs of the owners that would garbage-collect this object, nearest first. The annotation keeps them after those
 * owners have gone.
 */
export function ownerUidsOf({ metadata: { annotations = {}, ownerReferences = [] } }: KubeObject): string[] {
  const uid = ownerReferences.find(isAzureOwner)?.uid;
  const recorded = splitList(annotations[OWN.ownerUids] ?? "");
  if (uid === undefined) return [];
  return recorded[0] === uid ? recorded : [uid];
}

function isOwnedById({ spec = {} }: KubeObject): boolean {
  return nonEmptyString(getPath(spec, "owner.armId")) !== undefined;
}

function ownerLabels({ type, object: { metadata } }: Owner): JsonObject {
  const label = (text: string): string => text.slice(0, MAX_LABEL).replace(/[^a-z0-9]+$/i, "");
  return {
    [ASO.ownerName]: label(metadata.name),
    [ASO.ownerGroupKind]: label(kindKey(type)),
    [ASO.ownerUid]: metadata.uid,
  };
}

export function isAzureOwner({ apiVersion }: OwnerReference): boolean {
  return isAzureGroup(apiVersion.replace(/\/.*/, ""));
}

/**
 * The reference to a former owner is removed as soon as the spec names another, ready or not. Otherwise deleting the
 * former owner would garbage-collect this object.
 */
function ownerReferencesOf(object: KubeObject, owner: Owner | undefined): OwnerReference[] {
  const { ownerReferences = [] } = object.metadata;
  const named = nonEmptyString(getPath(object.spec ?? {}, "owner.name"));
  if (named === undefined && !isOwnedById(object)) return ownerReferences;
  if (owner === undefined) return ownerReferences.filter((each) => each.name === named || !isAzureOwner(each));
  const { name, uid } = owner.object.metadata;
  const remaining = ownerReferences.filter((reference) => reference.uid === uid || !isAzureOwner(reference));
  if (remaining.some((reference) => reference.uid === uid)) return remaining;
  const { group, version, kind } = owner.type;
  return [...remaining, { apiVersion: `${group}/${version}`, kind, name, uid }];
}
