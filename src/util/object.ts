import type { JsonObject, StringMap } from "./json.ts";
import { describeKindName } from "./kind-name.ts";

export interface Metadata {
  name: string;
  namespace?: string;
  uid: string;
  resourceVersion: string;
  generation?: number;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  annotations?: StringMap;
  labels?: StringMap;
  finalizers?: string[];
  ownerReferences?: OwnerReference[];
}

export interface OwnerReference {
  apiVersion: string;
  kind: string;
  name: string;
  uid: string;
}

/** A Kubernetes object. Those from a cache are shared, and never mutated. */
export interface KubeObject {
  metadata: Metadata;
  spec?: JsonObject;
  status?: JsonObject;
  data?: StringMap;
  /** The version that the object's manifest was last applied in. It is derived, and no member of the stored object. */
  appliedVersion?: string;
}

export interface GroupKind {
  group: string;
  kind: string;
}

export interface ResourceType extends GroupKind {
  version: string;
  plural: string;
}

export interface ObjectName extends GroupKind {
  namespace: string;
  name: string;
}

export function kindKey({ group, kind }: GroupKind): string {
  return `${kind}.${group}`;
}

/** Such as `Queue.sqs.services.k8s.aws/shop/orders`. Stored in annotations, so the form is fixed. */
export function objectKey(name: ObjectName): string {
  return `${kindKey(name)}/${name.namespace}/${name.name}`;
}

export function nameOf({ group, kind }: GroupKind, { metadata }: KubeObject): ObjectName {
  return { group, kind, namespace: metadata.namespace ?? "", name: metadata.name };
}

export function describeObject(object: ObjectName): string {
  return `${describeKindName(object)} ${object.namespace}/${object.name}`;
}

export function isNamespaceName(text: string): boolean {
  return /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/.test(text);
}
