import type { Kind } from "../kind/kind.ts";
import { hasSecret } from "../kind/secrets.ts";
import { ensure } from "../util/memo.ts";
import { type GroupKind, kindKey, type ResourceType } from "../util/object.ts";
import { isAddedKind } from "./added-kinds.ts";
import type { Cloud, KindInfo } from "./kind-info.ts";
import { externalTypes, findKind, listKinds } from "./registry.ts";

/** What serving a kind of ACK's dialect needs beside its own objects. The chart grants this, and doctor checks it. */
export interface RelatedKinds {
  /**
   * The kinds that it refers to or depends on, also those that only ACK serves, and those that refer to or depend on
   * it.
   */
  reads: ResourceType[];
  /** The kinds that it depends on, on whose objects it writes the retained-by and leftovers annotations. */
  patches: ResourceType[];
  readsSecrets: boolean;
}

export function relatedKindsOf(kind: Kind): RelatedKinds {
  const info = findKind(kind);
  const others = [...listKinds(["aws"]), ...externalTypes(), ...listKinds(["plugin"])].filter(
    (other) => other !== info,
  );
  return {
    reads: others.filter((other) => canName(kind, other) || canName(other, kind)),
    patches: others.filter((other) => info?.dependencies.includes(kindKey(other))),
    readsSecrets: Object.values(kind.fields).some(hasSecret),
  };
}

/**
 * These kinds, and every kind whose objects can refer to or depend on theirs, however indirectly. A deletion must see
 * all of them, whoever serves them: a direct dependent can block it, and an indirect one can close a cycle.
 */
export function withDependentKinds(kinds: KindInfo[]): KindInfo[] {
  const dependents = new Map<string, KindInfo[]>();
  for (const info of listKinds()) {
    for (const key of targetKeysOf(info)) ensure(dependents, key, () => []).push(info);
  }
  const reached = new Set(kinds);
  const clouds = new Set<Cloud>();
  for (const info of reached) {
    const wholeCloud = clouds.has(info.cloud) ? [] : listKinds([info.cloud]);
    clouds.add(info.cloud);
    if (wholeCloud.some(({ relatedToAll }) => relatedToAll)) for (const other of wholeCloud) reached.add(other);
    for (const dependent of dependents.get(kindKey(info)) ?? []) reached.add(dependent);
  }
  return listKinds().filter((info) => reached.has(info));
}

/**
 * The kinds that an operator must load to serve these: the kinds that they refer to or depend on, and their dependents
 * but for the lazy ones. Any Azure kind can be a dependent of any other, so Azure's provider loads each once its CRD is
 * installed.
 */
export function kindsNeededBy(served: KindInfo[]): KindInfo[] {
  const dependents = withDependentKinds(served).filter((info) => info.cloud !== "azure" && !isAddedKind(info));
  const keys = new Set([...[...served, ...dependents].map(kindKey), ...served.flatMap(targetKeysOf)]);
  return listKinds().filter((info) => keys.has(kindKey(info)));
}

/** The dependents that are loaded only once their CRD is installed. Most of AWS's kinds can depend on a KMS key. */
export function lazyDependentsOf(served: KindInfo[]): KindInfo[] {
  return withDependentKinds(served).filter((info) => info.cloud === "aws" && isAddedKind(info));
}

function canName(from: GroupKind, to: GroupKind): boolean {
  const info = findKind(from);
  return info !== undefined && targetKeysOf(info).includes(kindKey(to));
}

function targetKeysOf({ references, dependencies }: KindInfo): string[] {
  return [...references, ...dependencies];
}
