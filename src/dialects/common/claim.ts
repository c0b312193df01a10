import * as z from "zod/mini";
import { type Claim, STAGES } from "../../engine/claim.ts";
import { checkSize, LARGEST_ANNOTATION } from "../../engine/limits.ts";
import { LEVELS, POLICIES } from "../../engine/policy.ts";
import type { Progress, Write } from "../../engine/subject.ts";
import { asFields, asText, type Fields, isFields, type Json, mapValues, parseJson } from "../../support/json.ts";
import type { KubeObject } from "../../support/object.ts";
import { splitList } from "../../support/text.ts";
import { OWN } from "./annotations.ts";

const FORMAT = 1;

/** Beside its `version`. */
const storedClaim = z.object({
  cluster: z.string(),
  namespace: z.string(),
  name: z.string(),
  state: z.enum(["created", "adopted", "watched"]),
  stage: z.enum(STAGES),
  account: z.string(),
  region: z.optional(z.string()),
  id: z.optional(z.record(z.string(), z.string())),
  token: z.string(),
  at: z.iso.datetime(),
  held: z.optional(z.array(z.string())),
  ifExists: z.optional(z.object({ value: z.enum(POLICIES), level: z.enum(LEVELS) })),
  repeated: z.optional(z.boolean()),
  recreated: z.optional(z.boolean()),
  restoring: z.optional(z.boolean()),
  lostTo: z.optional(z.string()),
  unreadable: z.optional(z.object({ count: z.number(), digest: z.string() })),
});

/** Every object's claim is read twice at start, and again with each change. */
const compiledClaim = z.compile(storedClaim);

export interface ClaimRecords {
  stored?: Claim;
  mirrored?: Claim;
  /** Why the object's claim cannot be known. */
  problem?: string;
}

/** A damaged annotation is passed over if status has the claim. One from a later release never is. */
export function readClaims({ metadata, status }: KubeObject): ClaimRecords {
  const text = metadata.annotations?.[OWN.claim];
  const annotation = text === undefined || checkSize(text, LARGEST_ANNOTATION) ? undefined : parseJson(text);
  const mirror = asFields(status?.moorline).claim;
  const records = { stored: decodeClaim(annotation), mirrored: decodeClaim(mirror) };
  if (
    [annotation, mirror]
      .map((record) => asFields(record).version)
      .some((version) => typeof version === "number" && version > FORMAT)
  ) {
    return { problem: `The annotation ${OWN.claim} was written by a later release of Moorline: run that release` };
  }
  if (text === undefined || records.stored || records.mirrored) return records;
  return { problem: `The annotation ${OWN.claim} is damaged: restore it from a backup, or remove it` };
}

function decodeClaim(record: Json | undefined): Claim | undefined {
  const { data } = asFields(record).version === FORMAT ? compiledClaim.safeParse(record) : {};
  return data && Object.assign(data, { at: Date.parse(data.at), held: data.held ?? [] });
}

function encodeClaim(claim: Claim): Fields {
  const { ifExists } = claim;
  return { version: FORMAT, ...claim, at: new Date(claim.at).toISOString(), ifExists: ifExists && { ...ifExists } };
}

export function claimAnnotations(claim: Claim): Fields {
  return { [OWN.claim]: JSON.stringify(encodeClaim(claim)) };
}

export function keepsOf({ metadata }: KubeObject): string[] {
  return splitList(metadata.annotations?.[OWN.keeps] ?? "");
}

export function keepsAnnotations(keeps: string[]): Fields {
  return { [OWN.keeps]: keeps.length > 0 ? keeps.toSorted().join(",") : null };
}

/** `status.moorline`. The held paths are left out: after `kubectl replace`, they start again from what is declared. */
export function ownStatus(
  { metadata, status }: KubeObject,
  claim: Claim | undefined,
  { pending, sent, written, answers }: Progress,
): Fields {
  const mirror = claim ? { ...encodeClaim(claim), held: undefined } : asFields(status?.moorline).claim;
  return {
    claim: mirror,
    pending,
    sent,
    written: written && { ...written },
    answers,
    reconcileAt: asText(metadata.annotations?.[OWN.reconcileAt])?.slice(0, 256),
  };
}

export function progressOf({ status }: KubeObject): Progress {
  const { pending, sent, written, answers } = asFields(status?.moorline);
  return {
    pending: isFields(pending) ? pending : undefined,
    sent: isFields(sent) ? mapValues(sent, String) : undefined,
    written: isFields(written) ? writeOf(written) : undefined,
    answers: isFields(answers) ? mapValues(answers, String) : undefined,
  };
}

function writeOf({ spec, whole, repeats, claimAt }: Fields): Write {
  return {
    spec: String(spec),
    whole: whole === true,
    repeats: Number(repeats) || 0,
    claimAt: Number(claimAt) || undefined,
  };
}
