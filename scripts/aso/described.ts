/* The input of `write-aso-data.ts`: one JSON file for each group, which describes ASO's generated types. */

import type { GroupKind } from "../../src/util/object.ts";

export interface DescribedField {
  /** `#NAME` is a shape of the same file. */
  type: string;
  /** The dotted path in the enclosing ARM object, if that is not the field's name. */
  wire?: string;
  items?: DescribedField | string;
  required?: boolean;
  enum?: unknown[];
  /** The plain field for which this one stands in. */
  insteadOf?: string;
  /** In a union: the value of the discriminator that chooses this field. */
  case?: string;
}

export interface DescribedShape {
  /** A field that is only a type may be written as that type. */
  fields: Record<string, DescribedField | string>;
  /** The name of the discriminator, if the shape is a union. */
  union?: string;
}

/** These stand with the kind, unless its versions differ in them. */
interface Varying {
  fixedName?: string;
  /** By name, the path in status. It is null for a value that takes a call. */
  configMaps?: Record<string, string | null>;
}

export interface DescribedVersion extends Varying {
  /** One or both spellings, such as `v1api20230101` and `v20230101`. */
  names: string[];
  api: string;
  spec: string;
  status: string;
}

export interface DescribedKind extends Varying {
  plural: string;
  categories?: string[];
  type: string;
  scope: "resourceGroup" | "extension" | "location" | "tenant";
  owner: GroupKind | "any" | null;
  verbs: string[];
  storageVersion: string;
  /** The oldest first. */
  versions: DescribedVersion[];
}

export type Shapes = Record<string, DescribedShape>;

export interface DescribedGroup {
  group: string;
  kinds: Record<string, DescribedKind>;
  shapes: Shapes;
}

export function fieldOf(field: DescribedField | string): DescribedField {
  return typeof field === "string" ? { type: field } : field;
}

export function shapeOf(shapes: Shapes, type: string): DescribedShape | undefined {
  return type.startsWith("#") ? shapes[type.slice(1)] : undefined;
}
