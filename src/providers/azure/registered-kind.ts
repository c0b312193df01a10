import { type AzureKind, toAzureKind } from "../../clouds/azure/definition.ts";
import type { Provider, RegisteredKind } from "../../controller/provider.ts";
import genericResource from "../../registry/generic-arm-resource.ts";
import { findKind, loadKind } from "../../registry/registry.ts";
import type { ResourceType } from "../../util/object.ts";

/** The kind of an Azure CRD that is installed in the cluster. It is loaded if Moorline or a plugin has it. */
export async function registeredKindFor(provider: Provider, type: ResourceType): Promise<RegisteredKind> {
  const info = findKind(type);
  if (info?.cloud === "azure") return { kind: (await loadKind(info)).kind, provider };
  return { kind: foreignKind(type), provider, foreign: true };
}

/**
 * A kind of ASO's that Moorline lacks. Its objects are only read: as targets of references, and as retained children.
 */
export function foreignKind(type: ResourceType): AzureKind {
  const base = toAzureKind(genericResource);
  return { ...base, ...type, versions: [type.version], fields: {}, specialize: undefined };
}
