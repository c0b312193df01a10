import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { filterEntries } from "../../src/util/json.ts";
import { type GroupKind, kindKey } from "../../src/util/object.ts";
import { CLAIM, PAUSED } from "../support/annotations.ts";
import type { Handle } from "../support/handle.ts";

/*
 * The files beside this one hold what release 0.1.0 stored in the lab. Users' clusters hold the same, so never change
 * an entry to make a test pass. `make exercised` adds a new AWS kind to id-keys.json.
 */

const textOf = (file: string) => readFileSync(new URL(file, import.meta.url), "utf8");
const entriesOf = (file: string) =>
  textOf(file)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** Each has a `label`, the `object`, and the `tags` that its AWS resource had. */
export const OBJECTS = entriesOf("objects.jsonl");
/** Each shape of `status.moorline.pending`, with a `kind` that stored it. */
export const PENDING = entriesOf("pending.jsonl");
/** The keys of the claim's `id`, by kind. */
export const ID_KEYS: Record<string, string[]> = JSON.parse(textOf("id-keys.json"));

export const golden = (label: string) => OBJECTS.find((each) => each.label === label);

export function claimIn({ metadata }) {
  return JSON.parse(metadata.annotations?.[CLAIM] ?? "{}");
}

export function expectIdKeys(kind: GroupKind, object) {
  const keys = Object.keys(claimIn(object).id).sort();
  // A unit test demands that every AWS kind is recorded.
  if (kindKey(kind) in ID_KEYS)
    expect(keys, "the id's keys, against format-1/id-keys.json").toEqual(ID_KEYS[kindKey(kind)]);
}

/** Returns a function that makes a merge patch, which removes from a record the members that none of these has. */
function removerBeyond(records: object[]) {
  const known = new Set(records.flatMap((record) => Object.keys(record ?? {})));
  return (record) => Object.fromEntries(Object.keys(record).flatMap((name) => (known.has(name) ? [] : [[name, null]])));
}

const stored = OBJECTS.map(({ object }) => object);
const addedToClaim = removerBeyond(stored.map(claimIn));
const addedToStatus = removerBeyond(stored.map(({ status }) => status.moorline));
const addedAnnotations = removerBeyond(stored.map(({ metadata }) => metadata.annotations));

/** Takes from a live object all that later releases record, so that the operator meets the change as after an upgrade. */
export async function changeInFormat1(handle: Handle, change: () => Promise<unknown>) {
  await handle.annotate({ [PAUSED]: "true" });
  const object = await handle.has("Paused");
  const [claim, { moorline }] = [claimIn(object), object.status];
  await handle.annotate({
    ...addedAnnotations(filterEntries(object.metadata.annotations, (key) => key.startsWith("moorline.dev/"))),
    [CLAIM]: JSON.stringify(filterEntries(claim, (name) => !(name in addedToClaim(claim)))),
  });
  await handle.patchStatus({ moorline: { ...addedToStatus(moorline), claim: addedToClaim(moorline.claim) } });
  await change();
  await handle.annotate({ [PAUSED]: null });
}
