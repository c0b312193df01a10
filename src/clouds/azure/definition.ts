import type { KindDescription } from "../../kind/definition.ts";
import type { Kind } from "../../kind/kind.ts";
import { toKind } from "../../kind/to-kind.ts";
import type { JsonObject } from "../../util/json.ts";
import type { GroupKind, KubeObject } from "../../util/object.ts";
import type { ArmApi } from "./api.ts";
import type { ArmMembers } from "./fields.ts";
import type { ArmExports, ArmKind } from "./kind.ts";

export type StatusReaders = Record<string, (status: JsonObject) => string | undefined>;

/** What ASO's dialect needs of a kind beyond the engine's contract. The dialect's `AsoKind` describes the members. */
export interface AzureFacts {
  service: string;
  versions: string[];
  hub?: string;
  operatorOptions: ArmMembers;
  defaultOwner?: GroupKind;
  outsideArm?: boolean;
  /** The resource belongs to the credential's tenant, and to no subscription. */
  inTenant?: boolean;
  exports: {
    configMapsField?: string;
    configMaps: StatusReaders;
    secrets: StatusReaders;
    keys?: { names: string[]; read(api: ArmApi, status: JsonObject): Promise<Record<string, string | undefined>> }[];
    lookups?: ArmExports["lookups"];
    readUnmasked?(api: ArmApi, status: JsonObject): Promise<JsonObject | undefined>;
  };
  category?: string;
  defaultName(object: KubeObject, version: string): string;
  versionFor?(spec: JsonObject, asked?: string): string;
  childScope?(status: JsonObject): string | undefined;
  typeOf(spec: JsonObject): string;
  /** What `armResource` was given. Absent for the kind `ArmResource`, whose type comes from each object. */
  data?: ArmKind;
}

/** A kind whose calls get the operator's Azure credentials, limits and metrics, and whose objects look like ASO's. */
export interface ArmKindDefinition extends KindDescription<ArmApi> {
  fields: ArmMembers;
  azure: AzureFacts;
}

/** An Azure kind as the engine, the dialect and the provider know it. */
export interface AzureKind extends Kind<ArmApi>, AzureFacts {
  fields: ArmMembers;
}

/** The objects of one version share a specialized definition, and so a kind. */
const knownKinds = new WeakMap<ArmKindDefinition, AzureKind>();

export function toAzureKind(definition: ArmKindDefinition): AzureKind {
  const known = knownKinds.get(definition);
  if (known) return known;
  const { specialize, azure } = definition;
  const kind: AzureKind = { ...toKind(definition), ...azure };
  if (specialize) kind.specialize = (...object) => toAzureKind(specialize(...object) as ArmKindDefinition);
  knownKinds.set(definition, kind);
  return kind;
}
