import { idsAbove, parseId } from "../../clouds/azure/id.ts";
import type { KindInfo } from "../../registry/kind-info.ts";

/** A resource within a group. Anything can lie within a group itself, or within the subscription of an alias. */
const WITHIN_GROUP = /^\/subscriptions\/[^/]+\/resourceGroups\/[^/]+\//i;

/**
 * Tells whether a kind's resources can lie above, at or within one of these, going by ARM types. A kind whose type does
 * not say where they lie always can: an extension, a plugin's, and one that stands for no single type.
 */
export function kindsAround(armIds: (string | undefined)[]): (kind: KindInfo) => boolean {
  const placed = armIds.filter((id): id is string => WITHIN_GROUP.test(id ?? "") && parseId(id ?? "") !== undefined);
  if (placed.length < armIds.length) return () => true;
  const typeOf = (id: string): string => parseId(id)?.type.toLowerCase() ?? "";
  const own = [...new Set(placed.map(typeOf))];
  const above = new Set(placed.flatMap(idsAbove).map(typeOf));
  return ({ arm, module }) => {
    if (arm === undefined || arm.isExtension || module === undefined) return true;
    const type = arm.type.toLowerCase();
    return above.has(type) || own.some((each) => `${type}/`.startsWith(`${each}/`));
  };
}
