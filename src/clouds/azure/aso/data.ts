/* The format of `data/aso/`, which has ASO's API as data. `data/aso/README.md` says where it comes from. */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { StringMap } from "../../../util/json.ts";
import type { ArmRules } from "../fields.ts";
import type { ArmKind } from "../kind.ts";
import type { StatusShape } from "../status.ts";

/**
 * `enum` is a string from a fixed set, and `json` any value. `identities` is a list of references that ARM has as a map.
 * `secret` names one key of a Secret, and `secretMap` a whole Secret.
 */
export type DataType =
  | "string"
  | "enum"
  | "integer"
  | "number"
  | "boolean"
  | "json"
  | "object"
  | "list"
  | "map"
  | "reference"
  | "identities"
  | "secret"
  | "secretMap";

/** A spec field, over all versions of its kind. It is `required` only if every version requires it. */
export interface FieldData
  extends Pick<ArmRules, "wire" | "required" | "since" | "missingFrom" | "fromConfigSince" | "byName" | "variant"> {
  type: DataType;
  /** The sibling `NAMEFromConfig` can supply the value. */
  fromConfig?: true;
  /** The sibling `NAMEFromSecret` can supply the value, so a read may show a secret. */
  fromSecret?: true;
  members?: Record<string, FieldData>;
  items?: FieldData;
}

export interface KindData
  extends Pick<
    ArmKind,
    "plural" | "type" | "owner" | "versions" | "fixedName" | "nameFromConfig" | "undeletable" | "headOnly"
  > {
  hub: string;
  /** The CRD's category beside `azure`, if it is not the name of the group. */
  category?: string;
  /** By each name under `operatorSpec.configMaps`, the path of its value in status. */
  configMaps?: StringMap;
  fields: Record<string, FieldData>;
  status: StatusShape;
}

export const DATA_FOLDER: string = join(dirname(createRequire(import.meta.url).resolve("#package")), "data/aso");

/** The kinds of the group `SERVICE.azure.com`, by name. */
export function readGroup(service: string): Record<string, KindData> {
  return JSON.parse(readFileSync(join(DATA_FOLDER, `${service}.json`), "utf8"));
}
