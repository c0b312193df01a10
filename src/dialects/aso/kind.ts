import type { Field, Members } from "../../kind/field.ts";
import type { Id, Kind } from "../../kind/kind.ts";
import type { JsonObject, StringMap } from "../../util/json.ts";
import type { GroupKind, KubeObject } from "../../util/object.ts";

export interface AsoField extends Field {
  /** The first api-version that has the field. */
  since?: string;
  fromConfigSince?: string;
  /** A reference that may also be a `wellKnownName`. */
  byName?: boolean;
  /** The field takes any JSON. */
  open?: boolean;
  members?: Record<string, AsoField>;
  items?: AsoField;
}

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
    /** The secrets that must be fetched with a separate call to Azure. */
    keys?: { names: string[]; read(api: Api, id: Id): Promise<StringMap> };
    /**
     * Reads the resource including the possible secrets that status omits. Only an expression that writes to a Secret
     * may see them.
     */
    readUnmasked?(api: Api, id: Id, spec: JsonObject): Promise<JsonObject | undefined>;
  };
  defaultName(object: KubeObject): string;
  /** The ARM type of the resource that a spec names. */
  typeOf(spec: JsonObject): string;
}
