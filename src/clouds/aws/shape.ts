/* What the build knows of a service's kinds, from their TypeScript types and from `data/ack/`. */
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { AckFacts } from "../../kind/definition.ts";
import type { FieldType } from "../../kind/field.ts";
import type { ResourceType } from "../../util/object.ts";
import type { Permissions } from "./permissions.ts";

/** A member's type, under the SDK's names. */
export interface Shape {
  type: FieldType;
  description?: string;
  required?: boolean;
  /** The values that the SDK knows. They are not enforced; the conformance test picks its edits from them. */
  enum?: string[];
  members?: Record<string, Shape>;
  items?: Shape;
  /** As in `Rules`. */
  union?: boolean;
  /** The type contains itself, so its members are not known. */
  recursive?: boolean;
}

/** What ACK's CRD says of one field. */
export interface AckField {
  /** Of an object, or of each object in a list or a map. */
  members?: AckFields;
  /** The CRD demands the field, or else its reference. */
  required?: boolean;
  immutable?: boolean;
  secret?: boolean;
  /** A number that need not be whole, or a list or a map of such numbers. */
  fractional?: boolean;
  reference?: { field: string; target: ResourceType; path: string };
}

export type AckFields = Record<string, AckField>;

export interface AckModel {
  plural: string;
  adoptionKeys: string[];
  shown: AckFacts;
  spec: AckFields;
  status: AckFields;
}

export interface KindModel {
  /** The file that exports the kind, relative to `kinds/` and without its extension. */
  module: string;
  spec: Record<string, Shape>;
  status: Record<string, Shape>;
  ack?: AckModel;
}

export interface ServiceModel {
  /** The operations that the kinds' data and functions name. */
  operations: Pick<Permissions, "reads" | "lists" | "writes">;
  kinds: Record<string, KindModel>;
}

/** Returns nothing for a service that is not built in. */
export function loadModel(service: string): ServiceModel | undefined {
  const file = join(dirname(createRequire(import.meta.url).resolve("#package")), "dist/shapes", `${service}.json`);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}
