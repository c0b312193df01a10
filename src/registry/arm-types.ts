import type { AzureKind } from "../clouds/azure/definition.ts";
import type { KnownType, KnownTypes } from "../clouds/azure/known-types.ts";
import { ensure } from "../util/memo.ts";
import { derivedFromKinds, findKind, listKinds, loadKind } from "./registry.ts";

/** The known types, and their children, by the type in lower case. */
const index = derivedFromKinds(() => {
  const [byType, children] = [new Map<string, KnownType>(), new Map<string, KnownType[]>()];
  for (const { group, kind, arm } of listKinds(["azure"]))
    if (arm) ensure(byType, arm.type.toLowerCase(), () => ({ ...arm, group, kind }));
  for (const [type, known] of byType) ensure(children, type.replace(/\/[^/]+$/, ""), () => []).push(known);
  return { byType, children };
});

/** The ARM types of the built-in kinds and of plugins. If two kinds have one type, the built-in kind is found. */
export const armTypes: KnownTypes = {
  all: () => [...index().byType.values()],
  find: (type) => index().byType.get(type.toLowerCase()),
  childrenOf: (type) => index().children.get(type.toLowerCase()) ?? [],
  async load(known) {
    const info = findKind(known);
    return info && ((await loadKind(info)).kind as AzureKind).data;
  },
};
