import type { AckFacts, KindDescription, TextField } from "../../kind/definition.ts";
import type { Members } from "../../kind/field.ts";
import type { Kind } from "../../kind/kind.ts";
import { toKind } from "../../kind/to-kind.ts";
import { ensure } from "../../util/memo.ts";
import type { ClientSettings, SdkClient } from "./client.ts";
import { classify } from "./errors.ts";
import type { Aws, AwsService } from "./kind.ts";
import type { SecretOutput } from "./secret-output.ts";

/** What an AWS kind's calls are given. */
export interface AwsApi<Client = unknown> extends Aws<Client> {
  /** The same account and region, with a client that makes one attempt at a call. */
  once(): Promise<Aws<Client>>;
}

/** An AWS kind as the engine and the provider know it. */
export interface ServiceKind extends Kind<AwsApi> {
  service: AwsService;
  ack?: AckFacts;
  batched?: boolean;
  secretOutput?: SecretOutput;
}

/** A kind whose calls get the operator's AWS regions, roles, limits and metrics. */
export interface AwsKindDefinition<
  Client = unknown,
  Spec extends Members = Members,
  Key extends string = string,
  Status extends Members = Members,
> extends KindDescription<Aws<Client>, Spec, Key, Status> {
  /** The kind joins the calls of objects that are reconciled at the same time, so it gets many workers. */
  batched?: boolean;
  secretOutput?: SecretOutput<Client>;
  aws: Pick<AwsService, "actionPrefix"> &
    Partial<Omit<AwsService, "createClient">> & {
      createClient(settings: ClientSettings): Client | Promise<Client>;
      /** The error codes that mean that there is no such resource, and those that only another spec can fix. */
      errors?: { absent: string[]; terminal: string[] };
    };
}

/** `defineKind` for an AWS service. */
export function defineAwsKind<
  Client,
  const Spec extends Members,
  const Key extends TextField<Spec> | TextField<Status>,
  const Status extends Members,
>(definition: AwsKindDefinition<Client, Spec, Key, Status>): AwsKindDefinition<Client, Spec, Key, Status> {
  return definition;
}

/** Kinds that share an `aws` object share a service, and so its clients and its rate limit. */
const services = new Map<AwsKindDefinition["aws"], AwsService>();

export function toAwsKind(definition: AwsKindDefinition): ServiceKind {
  const { aws, group, batched, secretOutput } = definition;
  const kind = toKind({
    global: aws.global,
    createLag: aws.createLag,
    classify: (error) => classify(aws.errors ?? {}, error, false),
    ...definition,
  });
  return {
    ...kind,
    batched,
    secretOutput,
    service: ensure(services, aws, () => serviceOf(aws, group)),
    // The SDK must not repeat a create whose outcome is unknown.
    create: async (api: AwsApi, creation) => kind.create(await api.once(), creation),
  };
}

function serviceOf(aws: AwsKindDefinition["aws"], group: string): AwsService {
  return {
    name: group.replace(/\..*/, ""),
    permissions: { reads: [], writes: [] },
    ...aws,
    createClient: async (settings) => (await aws.createClient(settings)) as SdkClient,
  };
}
