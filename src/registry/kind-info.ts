/* The format of the kind index, which the build generates so that a command can choose kinds without loading them. */

import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { ArmTypeFacts } from "../clouds/azure/known-types.ts";
import type { CrdOptions } from "../dialects/common/schema.ts";
import type { Kind } from "../kind/kind.ts";
import type { JsonObject } from "../util/json.ts";
import type { ResourceType } from "../util/object.ts";

/** `plugin` stands for every API that a plugin's kind connects to by itself. */
export const CLOUDS = ["aws", "azure", "plugin"] as const;

export type Cloud = (typeof CLOUDS)[number];

/** What is known of a kind before its module is loaded. */
export interface KindInfo extends ResourceType {
  cloud: Cloud;
  /** The name that `--services` takes for the kind. */
  service: string;
  /** The module that exports the kind, relative to `src/` and without an extension. Absent for a plugin's kind. */
  module?: string;
  /** The `kindKey` of each kind that this kind's references can name. */
  references: string[];
  /** The `kindKey` of each kind whose resources this kind's resources can depend on. */
  dependencies: string[];
  /**
   * The kind can involve any other of its cloud: it has a reference with no fixed target, or shares their tree of ids.
   */
  relatedToAll?: true;
  /** The kind is served, and its CRD installed, only where the user names it or its service. */
  optIn?: true;
  /** The version in which the API server stores objects, where that may differ from `version`. */
  storageVersion?: string;
  /** Present for an Azure kind that stands for one ARM type. */
  arm?: ArmTypeFacts;
}

export interface KindIndex {
  kinds: KindInfo[];
  /** ACK's kinds that built-in kinds refer to, and that Moorline does not have. */
  external: ResourceType[];
}

/** A kind whose module has been loaded. */
export interface LoadedKind {
  kind: Kind;
  cloud: Cloud;
  service: string;
  crd(options: CrdOptions): JsonObject;
}

export const INDEX_FILE: string = join(
  dirname(createRequire(import.meta.url).resolve("#package")),
  "dist/shapes/kinds.index.json",
);
