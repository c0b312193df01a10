import type { Field, FieldType, Reference, Rules } from "../../kind/field.ts";
import type { Leftover, State, Tags, Version } from "../../kind/kind.ts";
import type { StringMap } from "../../util/json.ts";
import type { ClientSettings, SdkClient } from "./client.ts";
import type { Permissions } from "./permissions.ts";

/** One service's client, for one account and region. */
export interface Aws<Client> {
  client: Client;
  account: string;
  region: string;
  partition: string;
  /** Where the client sends its calls. */
  endpoint(): Promise<URL>;
}

export interface TextCodec {
  /** It is given only text that the rule `validate` has accepted, or that `format` made. */
  parse(text: string): unknown;
  format(value: unknown): string;
}

/** The rules of one member, where the SDK's type does not say it all. */
export interface MemberRules<Value, Spec> extends Omit<Rules, "ignoreWhen" | "reference"> {
  /** The field's name, where it is not the member's in another case. */
  name?: string;
  /** Of a top-level member: its dotted path in the resource that `read` returns, if that is not its name. */
  from?: string;
  /** Of a top-level member: its name in the requests that have another for it. */
  to?: string;
  /** The manifest has the value as a string, as ACK's does for a document or a type that contains itself. */
  text?: TextCodec;
  /** It is laid over the reference that ACK's CRD has for the field. */
  reference?: Partial<Reference>;
  /** Only for a plugin's kind, whose types the build does not see. */
  type?: FieldType;
  items?: Field;
  /** The field's description in the CRD. By default it is the first sentence of the member's comment. */
  description?: string;
  /** Where ACK's CRD differs from the SDK's type. Only a top-level member is ever required. */
  required?: boolean;
  /**
   * The value is a policy or a role. AWS rejects a principal that IAM has not propagated yet with the same error as an
   * invalid one, so that error is retried for a while.
   */
  namesPrincipal?: boolean;
  /** Of an object, or of each object in a list. */
  members?: RulesOf<Value extends (infer Item)[] ? Item : Value, Spec>;
  /** `satisfiedBy`, in the SDK's names and types. It is not called while the cloud has no value. */
  matches?(declared: Value, observed: Value): boolean;
  ignoreWhen?(desired: Partial<Spec>, observed: Partial<Spec>): string | undefined;
}

/** A key with dots, such as `Logging.Target.KeyId`, is short for nested `members`. The build checks that it exists. */
export type RulesOf<Members, Spec = Members> = {
  [Name in keyof Members]?: MemberRules<NonNullable<Members[Name]>, Spec>;
} & { [path: `${string}.${string}`]: MemberRules<Record<string, unknown>, Spec> };

export interface AwsObservedState<Spec, Status, Id = never> {
  /** The id that AWS assigned, where `read` was given a unique key. Updates and `delete` are then given this id. */
  id?: Id;
  /** As in `ObservedState`. A creation time is compared to the second. */
  uid?: string | Date;
  arn: string | undefined;
  /** Members that `Spec` lacks are dropped, so a reply can be given whole. The same goes for `status`. */
  spec: Partial<Spec>;
  status: Partial<Status>;
  tags?: Tags;
  versions?: Version[];
  /** By default `ready`. */
  state?: State;
  disabled?: boolean;
  undeletable?: string;
  blocksDependents?: boolean;
  note?: string;
  /** As the rule `ignoreWhen`, where the reply shows the cause and the spec has no field for it. */
  ignored?: { [Name in keyof Spec]?: string };
}

export interface AwsChange<Spec> {
  changed: Partial<Spec>;
  whole: Spec;
  declared: Partial<Spec>;
  observed: Partial<Spec>;
  options: StringMap;
  isNew?: boolean;
}

export interface AwsDeletion<Spec, Status = object> {
  observed: Partial<Spec>;
  status: Partial<Status>;
  declared: Partial<Spec>;
  /** Whether the manifest gives the member by a reference, which deletion does not resolve. */
  isReferred(name: keyof Spec & string): boolean;
  options: StringMap;
  versions?: number[];
  terminating?: StringMap[];
}

export interface AwsLeftover<Spec> extends Leftover {
  needs: keyof Spec & string;
}

export interface AwsService {
  /** The name that `--services` takes. With one exception it is ACK's, as in `sqs.services.k8s.aws`. */
  name: string;
  /** As in `sqs:CreateQueue`. */
  actionPrefix: string;
  global?: boolean;
  /** As in `Kind`. It applies to all of the service's kinds. */
  createLag?: number;
  permissions: Permissions;
  /**
   * Calls of one operation may share the SDK's handler, which saves a fifth of their CPU time. They then share an
   * endpoint too, and the handler keeps the first call's input. So no input may choose the endpoint, or be a secret.
   */
  sharesHandlers?: boolean;
  /** Loads the SDK package, so that a service that is not in use costs nothing. */
  createClient(settings: ClientSettings): Promise<SdkClient>;
}

/** ACK calls DocumentDB `documentdb`, which is also the name of Azure's group for Cosmos DB. */
export function ackServiceName(service: string): string {
  return service === "docdb" ? "documentdb" : service;
}

export function groupOf(service: string): string {
  return `${ackServiceName(service)}.services.k8s.aws`;
}
