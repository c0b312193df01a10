import * as z from "zod/mini";
import type { FailedWork, PrivateState, Write } from "../../engine/managed-object.ts";
import type { Claim } from "../../engine/state/claim.ts";
import { asJsonObject, isJsonObject, type Json, type JsonObject, mapValues, nonEmptyString } from "../../util/json.ts";

/*
 * The stored form of the claim and of `status.moorline`. Every key and value is spelt out here, so that a rename
 * in the engine cannot change what is stored. A format may gain optional members, and nothing else.
 */

export const FORMAT = 1;

/** The schema is compiled, since every object's claim is parsed twice at start-up, and again on each change. */
const storedClaim = z.compile(
  z.object({
    cluster: z.string(),
    namespace: z.string(),
    name: z.string(),
    state: z.enum(["created", "adopted", "watched"]),
    stage: z.enum(["attempted", "closed", "done", "seen"]),
    account: z.string(),
    region: z.optional(z.string()),
    id: z.optional(z.record(z.string(), z.string())),
    uid: z.optional(z.string()),
    versions: z.optional(z.array(z.number())),
    token: z.string(),
    at: z.iso.datetime(),
    held: z.optional(z.array(z.string())),
    ifExists: z.optional(
      z.object({
        value: z.enum(["manage", "detach-on-delete", "skip"]),
        level: z.enum(["object", "namespace", "operator"]),
      }),
    ),
    repeated: z.optional(z.boolean()),
    firstAt: z.optional(z.iso.datetime()),
    carriedTag: z.optional(z.boolean()),
    asked: z.optional(z.boolean()),
    recovered: z.optional(z.boolean()),
    recreated: z.optional(z.boolean()),
    recreatedAs: z.optional(z.string()),
    takenOver: z.optional(z.string()),
    restoring: z.optional(z.boolean()),
    lostTo: z.optional(z.string()),
    unreadable: z.optional(z.object({ count: z.number(), digest: z.string() })),
    ownsParent: z.optional(z.boolean()),
    formerly: z.optional(z.array(z.string())),
    moving: z.optional(z.boolean()),
    movedTo: z.optional(z.string()),
    sent: z.optional(z.object({ id: z.string(), objectUid: z.string(), versions: z.record(z.string(), z.string()) })),
  }),
);

/** Returns nothing for a damaged record, or one of another format. */
export function decodeClaim(record: Json | undefined): Claim | undefined {
  const { data } = asJsonObject(record).version === FORMAT ? storedClaim.safeParse(record) : {};
  if (data === undefined) return undefined;
  return {
    cluster: data.cluster,
    namespace: data.namespace,
    name: data.name,
    state: data.state,
    stage: data.stage,
    account: data.account,
    region: data.region,
    id: data.id,
    uid: data.uid,
    versions: data.versions,
    token: data.token,
    at: Date.parse(data.at),
    managedPaths: data.held ?? [],
    ifExists: data.ifExists && { value: data.ifExists.value, level: data.ifExists.level },
    repeated: data.repeated,
    firstAt: data.firstAt === undefined ? undefined : Date.parse(data.firstAt),
    carriedTag: data.carriedTag,
    asked: data.asked,
    recovered: data.recovered,
    recreated: data.recreated ? (data.recreatedAs ?? "true") : undefined,
    takenOver: data.takenOver,
    restoring: data.restoring,
    lostTo: data.lostTo,
    unreadable: data.unreadable && { count: data.unreadable.count, digest: data.unreadable.digest },
    ownsParent: data.ownsParent,
    formerly: data.formerly,
    moving: data.moving,
    movedTo: data.movedTo,
    writeOnlyRecord: data.sent && { id: data.sent.id, objectUid: data.sent.objectUid, versions: data.sent.versions },
  };
}

export function encodeClaim(claim: Claim): JsonObject {
  return {
    version: FORMAT,
    cluster: claim.cluster,
    namespace: claim.namespace,
    name: claim.name,
    account: claim.account,
    region: claim.region,
    state: claim.state,
    stage: claim.stage,
    id: claim.id,
    uid: claim.uid,
    versions: claim.versions,
    token: claim.token,
    at: new Date(claim.at).toISOString(),
    held: claim.managedPaths,
    ifExists: claim.ifExists && { value: claim.ifExists.value, level: claim.ifExists.level },
    repeated: claim.repeated,
    firstAt: claim.firstAt === undefined ? undefined : new Date(claim.firstAt).toISOString(),
    carriedTag: claim.carriedTag,
    asked: claim.asked,
    recovered: claim.recovered,
    recreated: claim.recreated === undefined ? undefined : true,
    recreatedAs: claim.recreated === "true" ? undefined : claim.recreated,
    takenOver: claim.takenOver,
    restoring: claim.restoring,
    lostTo: claim.lostTo,
    unreadable: claim.unreadable && { count: claim.unreadable.count, digest: claim.unreadable.digest },
    ownsParent: claim.ownsParent,
    formerly: claim.formerly,
    moving: claim.moving,
    movedTo: claim.movedTo,
    sent: claim.writeOnlyRecord && {
      id: claim.writeOnlyRecord.id,
      objectUid: claim.writeOnlyRecord.objectUid,
      versions: claim.writeOnlyRecord.versions,
    },
  };
}

export function decodePrivateState(record: JsonObject): PrivateState {
  return {
    pending: isJsonObject(record.pending) ? record.pending : undefined,
    writeOnlyVersions: isJsonObject(record.sent) ? mapValues(record.sent, String) : undefined,
    writeOnlyRecordId: nonEmptyString(record.sentId),
    deleteAccepted: record.deleteAccepted === true || undefined,
    written: isJsonObject(record.written) ? decodeWrite(record.written) : undefined,
    failed: isJsonObject(record.failed) ? decodeFailedWork(record.failed) : undefined,
    serverValues: isJsonObject(record.answers) ? mapValues(record.answers, String) : undefined,
  };
}

export function encodePrivateState(privateState: PrivateState): JsonObject {
  return {
    pending: privateState.pending,
    sent: privateState.writeOnlyVersions,
    sentId: privateState.writeOnlyRecordId,
    deleteAccepted: privateState.deleteAccepted,
    written: privateState.written && encodeWrite(privateState.written),
    failed: privateState.failed && encodeFailedWork(privateState.failed),
    answers: privateState.serverValues,
  };
}

function decodeWrite(record: JsonObject): Write {
  return {
    spec: String(record.spec),
    whole: record.whole === true,
    repeats: Number(record.repeats) || 0,
    claimAt: Number(record.claimAt) || undefined,
    fields: decodeFields(record),
  };
}

function encodeWrite({ spec, whole, repeats, claimAt, fields }: Write): JsonObject {
  return { spec, whole, repeats, claimAt, fields };
}

function decodeFailedWork(record: JsonObject): FailedWork {
  return {
    request: String(record.request),
    spec: String(record.spec),
    fields: decodeFields(record),
    cause: String(record.cause),
    code: nonEmptyString(record.code),
  };
}

function encodeFailedWork({ request, spec, fields, cause, code }: FailedWork): JsonObject {
  return { request, spec, fields, cause, code };
}

function decodeFields({ fields }: JsonObject): string[] | undefined {
  return Array.isArray(fields) ? fields.map(String) : undefined;
}
