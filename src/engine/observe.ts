import { type Fields, isEmpty, sameJson, withPath } from "../support/json.ts";
import { listSome } from "../support/text.ts";
import { type Claim, identityOf } from "./claim.ts";
import { goalsOf } from "./desired.ts";
import { CloudError, Terminal } from "./errors.ts";
import { leavesOf, rootOf } from "./field.ts";
import { describeId, type Id, type Kind, type Part, type Reading } from "./kind.ts";
import { namesClaimant, type Owner, ownerValues, parseOwner } from "./owner.ts";
import type { ClusterView, Rival } from "./ports.ts";
import { absenceTrustedAt, type Situation } from "./situation.ts";
import { claimantOf, effectivePolicy } from "./subject.ts";

/** Whom the owner tag names: this object, nobody any more, another object of this cluster, or another cluster. */
export interface Holder extends Owner {
  relation: "self" | "released" | "object" | "cluster";
}

export interface Found {
  id: Id;
  /** `claim` if it is the claim's resource, or was found by the marks of the claim's create. */
  source: "claim" | "adoption-fields" | "spec" | "status" | "tag";
  reading: Reading;
  holder?: Holder;
  /** Parts whose read failed. Nothing is known of their fields. */
  unread: { owns: string[]; error: CloudError }[];
  /** Secret values, kept out of the reading so that nothing can show them. */
  concealed?: Fields;
}

export interface Observation {
  found?: Found;
  /** The id that a create would give. */
  expectedId?: Id;
  /** Whether there was any way to look. */
  looked: boolean;
  /** Other objects' claims on the resource that was found or is expected. */
  rivals: Rival[];
  /** What a search had to pass over. */
  unreadable: string[];
}

interface Lookout {
  situation: Situation;
  api: unknown;
  cluster: ClusterView;
  observation: Observation;
  tried: Id[];
}

/** Looks for the object's resource: where its claim says, and then wherever one might already be. */
export async function observe(situation: Situation, api: unknown, cluster: ClusterView): Promise<Observation> {
  const { kind, subject, inputs } = situation;
  const impliedId = subject.deleting ? undefined : kind.idFromSpec(api, inputs.spec);
  const keyKnown = impliedId === undefined || !restsOnUnknown(situation, api, impliedId);
  const expectedId = keyKnown ? impliedId : undefined;
  const observation: Observation = { expectedId, looked: false, rivals: [], unreadable: [] };
  const lookout: Lookout = { situation, api, cluster, observation, tried: [] };
  observation.found =
    (await lookForClaimed(lookout)) ??
    (keyKnown && mayLookFurther(situation) ? await lookForExisting(lookout) : undefined);
  const id = observation.found?.id ?? expectedId;
  if (id) observation.rivals = reserve(lookout, id);
  return observation;
}

/** Part of a key may have a default, as a rule's bus has. That is not what a reference will turn out to name. */
function restsOnUnknown({ kind, inputs }: Situation, api: unknown, id: Id): boolean {
  const texts = leavesOf(kind.fields).filter(({ field }) => field.type === "string");
  const unknown = texts.filter(({ path }) => inputs.unknowns.some(({ leaf }) => leaf === path));
  const guessed = unknown.reduce((spec, { path }) => withPath(spec, path, "unknown"), inputs.spec);
  return unknown.length > 0 && !sameJson(kind.idFromSpec(api, guessed), id);
}

async function lookForClaimed(lookout: Lookout): Promise<Found | undefined> {
  const { claim } = lookout.situation;
  if (claim === undefined || claim.stage === "closed") return undefined;
  return lookAt(lookout, claim.id ?? (await search(lookout, claim)), "claim");
}

/** An object is bound to one resource, and turns to another only once that one is surely gone. */
function mayLookFurther({ kind, claim, subject, askedAt }: Situation): boolean {
  if (claim === undefined || claim.stage === "closed") return true;
  if (kind.lostCreate === "ask" && claim.stage === "attempted") return true;
  return !subject.deleting && claim.state !== "watched" && askedAt >= absenceTrustedAt(kind, claim);
}

async function lookForExisting(lookout: Lookout): Promise<Found | undefined> {
  const { situation, api, observation } = lookout;
  const { kind, subject, inputs, claim } = situation;
  const { adoptionFields, adoption } = subject.settings;
  const named = adoptionFields && (await kind.idFromAdoptionFields(api, adoptionFields, inputs.spec));
  observation.looked ||= adoptionFields !== undefined;
  const found = await lookAt(lookout, named, "adoption-fields");
  // Without leave to create, a user who names a resource means that one and no other.
  if (found || (adoptionFields && (adoption === "wait" || adoption === "fill"))) return found;
  if (observation.expectedId) return lookAt(lookout, observation.expectedId, "spec");
  if (claim?.stage === "attempted") return undefined;
  const recorded = claim ? undefined : kind.idFromStatus(subject.status, subject.spec);
  return (await lookAt(lookout, recorded, "status")) ?? lookAt(lookout, await search(lookout), "tag");
}

async function search({ situation, api, observation }: Lookout, claim?: Claim): Promise<Id | undefined> {
  const { kind, subject, askedAt } = situation;
  if (kind.find === undefined) return undefined;
  const self = claimantOf(subject);
  const { takeOverFrom } = subject.settings;
  const claimants = claim ? [claim] : [self, ...(takeOverFrom ? [{ ...self, cluster: takeOverFrom }] : [])];
  const { ids, unreadable } = await kind.find(api, {
    owners: claimants.flatMap(ownerValues),
    token: claim?.token,
    since: askedAt,
  });
  observation.unreadable = unreadable;
  if (ids.length <= 1) return ids[0];
  const matches = listSome(ids.map(describeId).sort());
  throw new Terminal(
    `Several resources are marked as this object's: ${matches}. Remove the owner tag from all but one`,
  );
}

async function lookAt(lookout: Lookout, id: Id | undefined, source: Found["source"]): Promise<Found | undefined> {
  if (id === undefined || lookout.tried.some((tried) => sameJson(tried, id))) return undefined;
  lookout.tried.push(id);
  lookout.observation.looked = true;
  reserve(lookout, id);
  const reading = await readResource(lookout.situation.kind, lookout.api, id);
  if (reading === undefined) return undefined;
  const found: Found = { id: reading.id ?? id, source, reading, holder: await holderOf(lookout, reading), unread: [] };
  for (const part of partsToRead(lookout.situation, found)) await readPart(lookout, part, found);
  return found;
}

/** Reserving before the read keeps two passes from both finding a name free. Watchers need not take turns. */
function reserve({ situation, cluster }: Lookout, id: Id): Rival[] {
  const { kind, subject, scope, claim } = situation;
  return effectivePolicy(subject.settings, claim) === "skip" ? [] : cluster.reserve(identityOf(kind, scope, id));
}

export async function readResource(kind: Kind, api: unknown, id: Id): Promise<Reading | undefined> {
  try {
    return await kind.read(api, id);
  } catch (error) {
    if (error instanceof CloudError && kind.classify(error) === "absent") return undefined;
    throw error;
  }
}

async function holderOf(
  { situation: { kind, subject }, cluster }: Lookout,
  reading: Reading,
): Promise<Holder | undefined> {
  const value = kind.tagging && reading.tags?.[kind.tagging.ownerKey];
  if (!value) return undefined;
  const owner = parseOwner(value);
  if (namesClaimant(owner, subject)) return { ...owner, relation: "self" };
  if (owner.state === "released") return { ...owner, relation: "released" };
  if (owner.cluster !== subject.cluster) return { ...owner, relation: "cluster" };
  return { ...owner, relation: (await cluster.exists(owner)) ? "object" : "released" };
}

function partsToRead({ kind, subject, inputs, claim }: Situation, { holder, reading }: Found): Part<unknown>[] {
  const readable = kind.parts.filter((part) => part.read && reading.state !== "scheduled");
  const mayFill = subject.storedClaim === undefined || isEmpty(subject.spec);
  if (subject.settings.adoption === "fill" && mayFill && !subject.deleting) return readable;
  const created = claim?.state === "created" || (holder?.relation === "self" && holder.state === "created");
  const goals = goalsOf(kind, inputs.spec, { held: claim?.held ?? [], created, excluded: [] });
  const wanted = goals.filter(({ field }) => !subject.deleting || field.guardsDeletion).map(({ path }) => rootOf(path));
  return readable.filter((part) => part.owns.some((name) => wanted.includes(name)));
}

async function readPart({ api }: Lookout, part: Part<unknown>, found: Found): Promise<void> {
  try {
    const fields: Fields = (await part.read?.(api, found.id)) ?? {};
    if (part.conceals?.(found.reading.spec)) found.concealed = { ...found.concealed, ...fields };
    else found.reading = { ...found.reading, spec: { ...found.reading.spec, ...fields } };
  } catch (error) {
    if (!(error instanceof CloudError)) throw error;
    found.unread.push({ owns: part.owns, error });
  }
}
