import type { Change, Deletion, Kind, Operation } from "../../kind/kind.ts";
import type { JsonObject, StringMap } from "../../util/json.ts";
import type { GroupKind, KubeObject } from "../../util/object.ts";
import type { Address, ArmApi } from "./api.ts";
import type { ArmMembers } from "./fields.ts";
import type { StatusShape } from "./status.ts";

/** The dotted path in status of a value to export, or a function that computes the value from status. */
export type ExportSource = string | ((status: JsonObject) => string | undefined);

/** Secrets that ARM returns only from a POST action. The action is called only while one of them is asked for. */
export interface ArmKeys {
  /** The path of the action below the resource, such as `listKeys`. */
  action: string;
  names: string[];
  /** The reply is a list with pages. `fromReply` gets the items of all of them, as `value`. */
  paged?: boolean;
  /**
   * Each call issues a new credential, through a long operation. The reply is reused for half of its life, whose end is
   * in this member.
   */
  expiresAt?: string;
  /** Extracts the secrets by name. By default they are the reply's members of those names. */
  fromReply?(reply: JsonObject): JsonObject;
}

/** What `spec.operatorSpec` can put into Secrets and ConfigMaps, by name. */
export interface ArmExports {
  configMaps?: Record<string, ExportSource>;
  secrets?: Record<string, ExportSource>;
  keys?: ArmKeys | ArmKeys[];
  /** Values for ConfigMaps that another resource holds. Each is read only while it is asked for. */
  lookups?: Record<string, (api: ArmApi, status: JsonObject) => Promise<string | undefined>>;
}

/** An error's code, or its code and what its message must match. A pattern without a code matches any. */
export type ErrorPattern = string | { code?: string; message: RegExp };

/** The states in which a resource takes a PUT. One that shows no state takes it too. */
export interface WritableStates {
  /** The member of `properties` that has the state. */
  at: string;
  states: string[];
}

/** How `moorline import` finds the resources of a type, and which of them it leaves out. */
export interface ImportRules {
  /** Says what a listed resource is, such as `a default`, if no user has made or changed it. */
  whySkipped?(item: JsonObject): string | undefined;
  /**
   * For an extension type: whether resources of this ARM type can have one, and so are each asked. Without it, one list
   * at the root of the import must have all that lie below.
   */
  attachesTo?(type: string): boolean;
  /** For an extension type: further parameters of the list. */
  query?: StringMap;
  /** For an extension type: the ids that must all lie within the listed scope. By default the resource's own. */
  scopesOf?(item: JsonObject): string[];
}

/** An update, with the resource that it goes to. */
export interface ArmUpdate extends Required<Pick<Change, "declared" | "paths" | "reply">> {
  api: ArmApi;
  resource: Address;
}

/**
 * One ARM resource type, as ASO's manifests spell it. It can be plain JSON: the GET, PUT, DELETE and polling are the
 * same for every type, and each function is an optional hook.
 */
export interface ArmKind {
  /** The API group without `.azure.com`, such as `storage`. It is also the kind's name for `--services`. */
  service: string;
  kind: string;
  plural: string;
  description: string;
  /** The ARM type, such as `Microsoft.Storage/storageAccounts`. */
  type: string;
  /** The CRD's versions, such as `v1api20230101`. Each also gets a `storage` variant, as in ASO. */
  versions: string[];
  /** The version that Moorline reads objects in, and writes manifests in unless they need a later one. */
  version: string;
  /** The version whose `storage` variant objects are stored in. By default the latest. */
  hub?: string;
  /** The api-version of every call, which must have every field. By default the manifest's version chooses it. */
  apiVersion?: string;
  /** The CRD's category beside `azure`. By default the service. */
  category?: string;
  /**
   * The kind that `spec.owner.name` refers to. With `any`, the manifest gives the kind. A resource group has none, and
   * neither has a resource at the level of the `tenant`.
   */
  owner?: GroupKind | "any" | "tenant";
  /** The spec fields of all versions together, without `owner`, `azureName` and `operatorSpec`. */
  fields: ArmMembers;
  /** The only name that the resource can have. The spec then has no `azureName`. */
  fixedName?: string;
  /** `spec.azureNameFromConfig` can supply the name. */
  nameFromConfig?: boolean;
  /** The type has no DELETE, so the resource goes only with its owner. */
  undeletable?: boolean;
  /** Azure creates and deletes the resource with its owner: it is `undeletable`, and its `fixedName` is `default`. */
  singleton?: boolean;
  /** The type has no GET. HEAD tells whether the resource exists. */
  headOnly?: boolean;
  /** The resource gets no owner tag although it has the field `tags`, since Azure does not keep them as its tags. */
  untagged?: boolean;
  /** The resource holds data, so it is not re-created unasked after it has disappeared. */
  lasting?: boolean;
  /** Members of `properties` that hold child resources. A PUT sends them back as read, and status omits them. */
  children?: string[];
  /** Status has ARM's `properties` as a member. By default its members are moved to the top of status. */
  nestsProperties?: boolean;
  /** The exact shape of status. It takes the place of `nestsProperties`. */
  status?: StatusShape;
  exports?: ArmExports;
  /** The errors that this type gives another meaning than most. */
  errors?: { transient?: ErrorPattern[]; terminal?: ErrorPattern[] };
  /** For a type whose provisioning state does not tell when it takes a PUT. */
  writableIn?: WritableStates;
  /** The states that the owner must be in for a PUT, and with `reads` also for a GET. */
  ownerWritableIn?: WritableStates & { reads?: boolean };
  /** Annotations `SERVICE.azure.com/NAME` that steer the calls. */
  options?: Kind["options"];
  withoutConsent?: Kind["withoutConsent"];
  importing?: ImportRules;
  /** Further members of `spec.operatorSpec`. */
  operatorOptions?: ArmMembers;

  /**
   * The default of `azureName`, if not the object's name. It must be the same on every call for one object. `version`
   * is that of the manifest.
   */
  defaultName?(object: KubeObject, version: string): string;
  /** Says what is wrong with a resolved spec that no single field shows. Nothing is then written. */
  checkSpec?(spec: JsonObject): string | undefined;
  /** Says why a resource that Azure has provisioned cannot be used yet. */
  whyUnusable?(reply: JsonObject): string | undefined;
  /** Says why Azure cannot delete this resource, although its type has a DELETE. Its object then detaches. */
  whyUndeletable?(reply: JsonObject): string | undefined;
  /** Says what has failed, if `repair` can repair it. */
  whyFailed?(reply: JsonObject): string | undefined;
  /** The id below which the resources that this one owns lie, if it is not its own. */
  childScope?(status: JsonObject): string | undefined;
  /** Replaces names that only Azure can resolve, such as a role's, by their ids. */
  resolveNames?(api: ArmApi, spec: JsonObject): Promise<JsonObject>;
  /** Adds to a reply the fields that only another call shows. */
  completeReply?(api: ArmApi, resource: Address, reply: JsonObject): Promise<JsonObject>;
  /** Removes from a reply what status must not show. */
  shown?(reply: JsonObject): JsonObject;
  /** An update's PUT starts from the last reply. This fixes the values in it that Azure would reject or misread. */
  writable?(reply: JsonObject): JsonObject | Promise<JsonObject>;
  /** Finishes an update's body once it has the managed fields, as with the secrets that a PUT would otherwise wipe. */
  completeUpdate?(body: JsonObject, update: ArmUpdate): JsonObject | Promise<JsonObject>;
  /** The POST action that takes the place of an update's PUT, for a change that no PUT can make. */
  updateAction?(change: Change): string | undefined;
  /** Replaces the PUT of a create. It must make one write, and is called again if that write created nothing. */
  create?(api: ArmApi, resource: Address, body: JsonObject, spec: JsonObject): Promise<Operation | undefined>;
  /** Repairs what `whyFailed` reports. It takes the place of the PUT while no field differs. */
  repair?(api: ArmApi, resource: Address): Promise<Operation | undefined>;
  /** Replaces the DELETE. It may be repeated. */
  delete?(api: ArmApi, resource: Address, deletion: Deletion): Promise<Operation | undefined>;
}

/** `azureKind("storage", "StorageAccount")` names the kind `StorageAccount.storage.azure.com`. */
export function azureKind(service: string, kind: string): GroupKind {
  return { group: `${service}.azure.com`, kind };
}
