import { CloudError } from "../../engine/errors.ts";
import type { Marks, Tags } from "../../engine/kind.ts";
import { spellingsOf } from "../../engine/owner.ts";
import { ensure } from "../../support/memo.ts";
import { OWNER_TAG } from "./tags.ts";

/** How to go through all resources of a kind whose API cannot filter by tag. */
export interface Scanner {
  list(): Promise<string[]>;
  /** Returns nothing for a resource that is gone. */
  readTags(id: string): Promise<Tags | undefined>;
  /** False if the resource is being deleted, or is AWS's own. */
  isCandidate(id: string): Promise<boolean>;
}

interface Scan {
  /** Ids, by the value of their owner tag. */
  owned: Map<string, string[]>;
  unreadable: string[];
}

const READS_AT_ONCE = 8;

const latestScans = new WeakMap<object, { startedAt: number; scan: Promise<Scan> }>();

/** Finds resources by their owner tag. All objects that use `client` share any scan that began after they asked. */
export async function findByOwner(
  client: object,
  scanner: Scanner,
  marks: Marks,
): Promise<{ ids: string[]; unreadable: string[] }> {
  let latest = latestScans.get(client);
  if (latest === undefined || latest.startedAt < marks.since) {
    latest = { startedAt: Date.now(), scan: scanAll(scanner) };
    latestScans.set(client, latest);
    latest.scan.catch(() => latestScans.delete(client));
  }
  const { owned, unreadable } = await latest.scan;
  const ids: string[] = [];
  for (const id of marks.owners.flatMap((owner) => owned.get(owner) ?? [])) {
    if (await scanner.isCandidate(id)) ids.push(id);
  }
  return { ids, unreadable };
}

async function scanAll(scanner: Scanner): Promise<Scan> {
  const scan: Scan = { owned: new Map(), unreadable: [] };
  const remaining = await scanner.list();
  const readRemaining = async (): Promise<void> => {
    for (let id = remaining.pop(); id !== undefined; id = remaining.pop()) await scanOne(scanner, id, scan);
  };
  await Promise.all(Array.from({ length: READS_AT_ONCE }, readRemaining));
  return scan;
}

async function scanOne(scanner: Scanner, id: string, scan: Scan): Promise<void> {
  try {
    const owner = (await scanner.readTags(id))?.[OWNER_TAG];
    for (const value of owner ? spellingsOf(owner) : []) ensure(scan.owned, value, () => []).push(id);
  } catch (error) {
    if (!(error instanceof CloudError && error.facts.denied)) throw error;
    if (await scanner.isCandidate(id).catch(() => true)) scan.unreadable.push(id);
  }
}
