import type { Field, Members } from "../../kind/field.ts";
import type { Kind } from "../../kind/kind.ts";
import type { JsonObject } from "../../util/json.ts";
import type { GroupKind, KubeObject } from "../../util/object.ts";

export interface AsoField extends Field {
  /** A reference that may also be a `wellKnownName`. */
  byName?: boolean;
  members?: Record<string, AsoField>;
  items?: AsoField;
}

type Lookup<Api> = { read(api: Api, status: JsonObject): Promise<string | undefined> }["read"];

/** What ASO shows of a kind, beyond what the engine needs. Its fields include `owner` and `azureName`. */
export interface AsoKind<Api = unknown> extends Kind<Api> {
  /** The kind's name for `--services`. */
  service: string;
  /** The API versions, without their `storage` variants. */
  versions: string[];
  /** The version whose `storage` variant ASO stores objects in, if that is not the latest. */
  hub?: string;
  fields: Record<string, AsoField>;
  /** For a kind whose owner can be of any kind: the kind that is assumed if `spec.owner` has only a name. */
  defaultOwner?: GroupKind;
  /** Further members of `operatorSpec`. Those that are `request-only` reach the kind's calls. */
  operatorOptions: Members;
  /** The resource has no ARM id that ends in its name. */
  outsideArm?: boolean;
  exports: {
    /** The member of `operatorSpec` that asks for `configMaps`, if ASO spells it in lower case. */
    configMapsField?: string;
    configMaps: Record<string, (status: JsonObject) => string | undefined>;
    secrets: Record<string, (status: JsonObject) => string | undefined>;
    /** The secrets that must be fetched, with one call to Azure for each entry. */
    keys?: { names: string[]; read(api: Api, status: JsonObject): Promise<Record<string, string | undefined>> }[];
    /** The values for ConfigMaps that must be fetched. */
    lookups?: Record<string, Lookup<Api>>;
    /**
     * Reads the resource including the possible secrets that status omits. Only an expression that writes to a Secret
     * may see them.
     */
    readUnmasked?(api: Api, status: JsonObject): Promise<JsonObject | undefined>;
  };
  /** The CRD's category beside `azure`, if it is not the service. */
  category?: string;
  /** `version` is that of the manifest. */
  defaultName(object: KubeObject, version: string): string;
  /** The version that is `asked` for, or a later one if the spec needs it. Absent if the kind has only one. */
  versionFor?(spec: JsonObject, asked?: string): string;
  /** The id below which the resources that this one owns lie, if it is not its own. */
  childScope?(status: JsonObject): string | undefined;
  /** The ARM type of the resource that a spec names. */
  typeOf(spec: JsonObject): string;
}
