import type { ClientSettings } from "../client.ts";
import type { AwsKindDefinition } from "../definition.ts";
import type { ErrorRules } from "../errors.ts";
import type { AwsService } from "../kind.ts";
import type { Permissions } from "../permissions.ts";
import { loadModel } from "../shape.ts";
import type { AnyData, ResourceData, TagsData } from "./data.ts";
import { defineResource } from "./define.ts";
import type { AnyClient } from "./operations.ts";

/** What all kinds of one AWS service share. */
export interface ServiceData<Sdk, Client> extends Pick<AwsService, "name" | "global" | "createLag" | "sharesHandlers"> {
  /** By default ACK's: `NAME.services.k8s.aws`. */
  group?: string;
  /** As in `sqs:CreateQueue`. By default the name. */
  actionPrefix?: string;
  /** Imports the SDK's package. It is called when the first object needs it. */
  sdk(): Promise<Sdk>;
  /** Where the client needs more than the operator's settings. */
  createClient?(settings: ClientSettings): Promise<Client>;
  /** How long reads may lag a write, in milliseconds. */
  lag: number;
  /** As in `Kind`. */
  modelOnly?: boolean;
  /**
   * AWS fills in the members that an item of a list or a map omits, and may reorder the list. So only declared members,
   * and those with a `default`, are compared, and order counts only with `unordered: false`. Every edit is still sent.
   */
  partialItems?: boolean;
  errors?: ErrorRules;
  tags?: TagsData<NoInfer<Client>, Record<string, string>>;
  /** What the IAM policy needs besides the operations that the build finds in the kinds. A plugin lists them all. */
  permissions?: StatedPermissions;
}

interface StatedPermissions extends Partial<Permissions> {
  /** Operations that `implied` allows under another service's prefix. They get no action of their own. */
  impliedOperations?: string[];
}

export type AnyService = ServiceData<Record<string, unknown>, AnyClient>;

/** The id's keys, or the id's own type where a key is optional. */
type IdOf<Key> = [Key] extends [string] ? Record<Key, string> : Key;

export interface Service<Client> {
  /** Turns a kind's data into its definition. */
  resource<Spec, Status, Key>(name: string, data: ResourceData<Client, Spec, Status, IdOf<Key>>): AwsKindDefinition;
}

/** An SDK package has a bare client, such as `SQSClient`, and one with a method for each operation, such as `SQS`. */
type ClientIn<Sdk> = InstanceOf<Sdk[FullClientName<keyof Sdk> & keyof Sdk]>;
type FullClientName<Export> = Export extends `${infer Name}Client` ? Name : never;
type InstanceOf<Class> = Class extends new (settings: never) => infer Instance ? Instance : never;

export function awsService<Sdk, Client = ClientIn<Sdk>>(service: ServiceData<Sdk, Client>): Service<Client> {
  return serviceOf(service);
}

/** The data's types serve its author. The code that interprets it treats all clients and members alike. */
function serviceOf(typed: object): { resource(name: string, data: object): AwsKindDefinition } {
  const service = typed as AnyService;
  const { name, actionPrefix = name, global, createLag, sharesHandlers } = service;
  // A plugin's group may be for a service that is built in too, whose model is not about the plugin's kinds.
  const model = service.group === undefined ? loadModel(name) : undefined;
  const aws: AwsKindDefinition["aws"] = {
    name,
    actionPrefix,
    global,
    createLag,
    sharesHandlers,
    permissions: joinPermissions(model?.operations, service.permissions),
    createClient: service.createClient ?? ((settings) => createClient(service, settings)),
  };
  const resource = (kind: string, data: AnyData): AwsKindDefinition => ({
    ...defineResource(service, kind, data, model?.kinds[kind]),
    batched: data.batched,
    secretOutput: data.secretOutput,
    aws,
  });
  return { resource };
}

async function createClient({ name, sdk }: AnyService, settings: ClientSettings): Promise<AnyClient> {
  const exported = await sdk();
  const client = Object.keys(exported).find(
    (each) => `${each}Client` in exported && typeof exported[each] === "function",
  );
  if (client === undefined) throw new Error(`The SDK of ${name} exports no client`);
  return new (exported[client] as new (settings: ClientSettings) => AnyClient)(settings);
}

function joinPermissions(found: Partial<Permissions> = {}, own: StatedPermissions = {}): Permissions {
  const { impliedOperations = [], ...stated } = own;
  const both = (use: "reads" | "lists" | "writes"): string[] =>
    [...(found[use] ?? []), ...(stated[use] ?? [])].filter((operation) => !impliedOperations.includes(operation));
  return { ...stated, reads: both("reads"), lists: both("lists"), writes: both("writes") };
}
