import type { AzureKind } from "../clouds/azure/definition.ts";
import { typeFactsOf } from "../clouds/azure/known-types.ts";
import { storageVersion } from "../dialects/aso/versions.ts";
import { dependenciesOf } from "../engine/dependencies/dependencies.ts";
import { referencesIn } from "../kind/field.ts";
import { type GroupKind, kindKey } from "../util/object.ts";
import type { KindInfo, LoadedKind } from "./kind-info.ts";

/** Computes a kind's entry in the index. The build does so for built-in kinds, and the command line for plugins. */
export function describeKind({ kind, cloud, service }: LoadedKind): KindInfo {
  const { group, version, plural } = kind;
  const references = referencesIn(kind.fields);
  const dependencies = dependenciesOf(kind).flatMap(({ target, aliases }) =>
    aliases ? [target, aliases.kind] : target,
  );
  return {
    group,
    version,
    kind: kind.kind,
    plural,
    cloud,
    service,
    references: keysOf(references.flatMap(({ target }) => target ?? [])),
    dependencies: keysOf(dependencies),
    // The targets of a kind of any type must be served beside it, so that no other installation has to know them all.
    relatedToAll:
      kind.canonicalId !== undefined || (!kind.anyType && references.some(({ target }) => !target)) || undefined,
    optIn: kind.anyType || kind.modelOnly || undefined,
    ...(cloud === "azure" && describeAzureKind(kind as AzureKind)),
  };
}

function describeAzureKind(kind: AzureKind): Pick<KindInfo, "storageVersion" | "arm"> {
  return { storageVersion: storageVersion(kind), arm: kind.data && typeFactsOf(kind.data) };
}

function keysOf(kinds: GroupKind[]): string[] {
  return [...new Set(kinds.map(kindKey))];
}
