/* Where values cross between the engine's JSON, under a manifest's names, and the SDK's names and types. */
import type { Identity, KindDescription, Resource, UpdateGroupDefinition } from "../../../kind/definition.ts";
import type { Members } from "../../../kind/field.ts";
import type { Deletion, Id, Operation } from "../../../kind/kind.ts";
import { type WriteResult, writeResult, writeResultIn } from "../../../kind/write-result.ts";
import { asJsonObject, isJsonObject, type JsonObject, mapValues, nonEmptyString } from "../../../util/json.ts";
import { classify } from "../errors.ts";
import { type AwsDeletion, groupOf } from "../kind.ts";
import { fromSdk, namesPrincipal, type SdkObject, specName, toSdk, withoutRequired } from "../mapping.ts";
import { SERVICE_TAGS } from "../service-tags.ts";
import type { KindModel } from "../shape.ts";
import { ResourceContext } from "./context.ts";
import type { AnyAws, AnyData } from "./data.ts";
import { fieldsOf } from "./fields.ts";
import { adoptionKeyOf, idFromAdoption, idFromSpec, idFromStatus, recoveryOf } from "./identity.ts";
import { completeId, list } from "./list.ts";
import { findByScan, readParentOwner } from "./owners.ts";
import { membersFrom, read } from "./read.ts";
import type { AnyService } from "./service.ts";
import { readTags, tagsDataOf, writeTags } from "./tags.ts";
import { type AnyUpdateFunction, updateFunctionsOf } from "./update.ts";
import { create, remove } from "./write.ts";

type Description = KindDescription<AnyAws>;

/** `model` is what the build took from the kind's types and from ACK's CRD. A plugin's kind has none. */
export function defineResource(service: AnyService, name: string, data: AnyData, model?: KindModel): Description {
  const { fields, status } = fieldsOf(name, { partialItems: service.partialItems, ...data }, model);
  const context = new ResourceContext(service, name, data, fields, status);
  const plural = data.plural ?? model?.ack?.plural;
  if (plural === undefined) throw new Error(`${name} is not one of ACK's kinds, so it needs a plural`);
  const { errors } = context;
  const tags = tagsDataOf(context);
  return {
    group: service.group ?? groupOf(service.name),
    kind: name,
    plural,
    description: data.description,
    fields,
    status: withoutRequired(status),
    preserveUnknownFields: true,
    ack: model?.ack?.shown,
    options: data.options,
    withoutConsent: data.withoutConsent,
    lag: data.lag ?? service.lag,
    global: data.global ?? service.global,
    lasting: data.lasting,
    createIsUpsert: data.createIsUpsert,
    modelOnly: data.modelOnly ?? service.modelOnly,
    tokenLifetime: data.tokenLifetime,
    pollWrites: data.pollWrites,
    classify: (error, sent) => classify(errors, error, namesPrincipal(fields, sent)),
    identity: identityOf(context, model?.ack?.adoptionKeys),
    update: updateFunctionsOf(context).map((group) => updateGroupOf(context, group)),
    tags: tags && {
      field: specName(fields, tags.field),
      afterCreate: tags.afterCreate,
      serviceKeys: SERVICE_TAGS[service.name],
      write: (aws, id, change) => writeTags(context, aws, id, change),
    },
    operations: { poll: (aws, operation) => poll(data, aws, operation) },
    ...readsOf(context),
    ...writesOf(context),
  };
}

function identityOf(context: ResourceContext, acksKeys: string[] | undefined): Identity<AnyAws> {
  const { id, idMembers, fields, status } = context;
  const { find, scan, aliases, versionFromStatus } = id;
  const adoptionKeys =
    id.adoptionKeys ?? acksKeys ?? Object.values(idMembers).map((member) => adoptionKeyOf(context, member));
  return {
    recovery: recoveryOf(context),
    adoptionKeys,
    find: scan ? (aws, query) => findByScan(context, aws, query) : find,
    aliases,
    versionFromStatus: versionFromStatus && ((values) => versionFromStatus(toSdk(status, values))),
    fromSpec: (aws, spec) => idFromSpec(context, aws, toSdk(fields, spec)),
    fromStatus(values, spec) {
      const arn = nonEmptyString(asJsonObject(values.ackResourceMetadata).arn);
      return idFromStatus(context, { arn, status: toSdk(status, values), spec: toSdk(fields, spec) });
    },
    fromAdoption: (aws, named, spec) => idFromAdoption(context, aws, named, toSdk(fields, spec)),
    list: (aws) => list(context, aws, String(adoptionKeys[0])),
  };
}

function readsOf(
  context: ResourceContext,
): Pick<Description, "read" | "readParentOwner" | "resolveNames" | "defaultsIn"> {
  const { fields, data } = context;
  const { parent, resolveNames, defaultsIn } = data;
  return {
    read: (aws, id) => readResource(context, aws, id),
    readParentOwner:
      parent && ((aws, id, { spec }) => readParentOwner(context, aws, parent.nameOf(aws, id, toSdk(fields, spec)))),
    resolveNames:
      resolveNames &&
      (async (aws, spec) => ({ ...spec, ...fromSdk(fields, await resolveNames(aws, toSdk(fields, spec))) })),
    defaultsIn: defaultsIn && ((aws) => fromSdk(fields, defaultsIn(aws))),
  };
}

async function readResource(
  context: ResourceContext,
  aws: AnyAws,
  given: Id,
): Promise<Resource<Members, Members> | undefined> {
  const id = await completeId(context, aws, given);
  const observed = id && (await read(context, aws, id));
  if (id === undefined || observed === undefined) return undefined;
  const { arn, spec, status, ignored, ...rest } = observed;
  const ackResourceMetadata = { arn, ownerAccountID: aws.account, region: aws.region, partition: aws.partition };
  const reasons = Object.entries(ignored ?? {}).map(([member, why]) => [specName(context.fields, member), String(why)]);
  return {
    ...(id !== given && { id }),
    ...rest,
    spec: fromSdk(context.fields, spec),
    status: { ...fromSdk(context.status, { ...status, ...membersFrom(context.status, status) }), ackResourceMetadata },
    tags: observed.tags ?? (await readTags(context, aws, observed.id ?? id, observed)),
    ignored: ignored && Object.fromEntries(reasons),
  };
}

function writesOf(
  context: ResourceContext,
): Pick<Description, "create" | "delete" | "restore" | "leftoverOf" | "recoveryWindow"> {
  const { fields, data } = context;
  return {
    create: async (aws, spec, extras) =>
      writeResult(resultIn(context, await create(context, aws, toSdk(fields, spec), extras))),
    delete: (aws, id, deletion) => remove(context, aws, id, deletionOf(context, deletion)),
    restore: data.restore,
    recoveryWindow: data.recoveryWindow,
    leftoverOf:
      data.leftoverOf &&
      ((id, deletion, now) => {
        const leftover = data.leftoverOf?.(id, deletionOf(context, deletion), now);
        return leftover && { ...leftover, needs: specName(fields, leftover.needs) };
      }),
  };
}

/** The `writeResult` that a call returned, with its status under the manifest's names. */
function resultIn({ status }: ResourceContext, returned: unknown): WriteResult {
  const result = writeResultIn(returned);
  return result.status ? { ...result, status: fromSdk(status, result.status) } : result;
}

function deletionOf({ fields, status }: ResourceContext, deletion: Deletion): AwsDeletion<SdkObject, SdkObject> {
  return {
    ...deletion,
    observed: toSdk(fields, deletion.observed),
    declared: toSdk(fields, deletion.declared),
    status: toSdk(status, deletion.status),
    isReferred(member) {
      const reference = fields[specName(fields, member)]?.reference;
      return reference !== undefined && deletion.declared[reference.field] !== undefined;
    },
  };
}

function updateGroupOf(
  context: ResourceContext,
  { fields: members, blocks, read, isSensitive, repairs, write }: AnyUpdateFunction,
): UpdateGroupDefinition<AnyAws, Members, Id> {
  const { fields, status } = context;
  const inSdk = (values: JsonObject): SdkObject => toSdk(fields, values);
  return {
    fields: members.map((member) => specName(fields, member)),
    read: read && (async (aws, id) => fromSdk(fields, await read(aws, id))),
    isSensitive: isSensitive && ((spec) => isSensitive(inSdk(spec))),
    repairs: repairs && ((values) => repairs(toSdk(status, values))),
    async write(aws, id, { changed, whole, declared, observed, options = {}, isNew }) {
      const specs = {
        changed: inSdk(changed),
        whole: inSdk(whole),
        declared: inSdk(declared),
        observed: inSdk(observed),
      };
      const result = resultIn(context, await write(aws, id, { ...specs, options, isNew }));
      // An empty operation ends the reconcile, and its first poll finds it done.
      return writeResult(blocks ? { operation: {}, ...result } : result);
    },
  };
}

/** `{task}`, `{update}` and `{}` are stored in status, so these shapes can never change. A `retryAfter` holds for every poll. */
async function poll({ isRunning }: AnyData, aws: AnyAws, pending: Operation): Promise<Operation | undefined> {
  const { task, update, retryAfter } = pending;
  const operation = isJsonObject(update) ? { update: mapValues(update, String) } : { task: nonEmptyString(task) };
  const isNamed = operation.update !== undefined || operation.task !== undefined;
  return isNamed && (await isRunning?.(aws, operation)) ? { ...operation, retryAfter } : undefined;
}
