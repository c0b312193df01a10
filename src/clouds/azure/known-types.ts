import type { GroupKind } from "../../util/object.ts";
import type { ArmKind } from "./kind.ts";
import { defaultApiVersion } from "./versions.ts";

/** What the kind index records of an Azure kind, so that its resources can be found and read without loading it. */
export interface ArmTypeFacts
  extends Pick<ArmKind, "type" | "fixedName" | "undeletable" | "headOnly" | "lasting" | "children"> {
  apiVersion: string;
  takesTags: boolean;
  /** The resource can be attached to one of any type, as a role assignment can. */
  isExtension?: true;
}

/** An ARM type for which Moorline or a plugin has a kind. */
export type KnownType = ArmTypeFacts & GroupKind;

export interface KnownTypes {
  all(): KnownType[];
  /** ARM types are compared without case. */
  find(type: string): KnownType | undefined;
  /** The types that are nested directly within this one. */
  childrenOf(type: string): KnownType[];
  /** Loads the kind's module. */
  load(known: KnownType): Promise<ArmKind | undefined>;
}

export function typeFactsOf(data: ArmKind): ArmTypeFacts {
  const { type, fixedName, undeletable, headOnly, lasting, children, fields, untagged, owner } = data;
  return {
    type,
    fixedName,
    undeletable,
    headOnly,
    lasting,
    children,
    apiVersion: defaultApiVersion(data),
    takesTags: "tags" in fields && !untagged,
    isExtension: owner === "any" || undefined,
  };
}
