import { expect } from "vitest";
import { leavesOf, rootOf } from "../../src/kind/field.ts";
import { MINUTE } from "../../src/util/clock.ts";
import { filterEntries, getPath, isWithin, type JsonObject, sameJson, withPath } from "../../src/util/json.ts";
import { changesOf, listOf } from "../support/commands.ts";
import { conditionOf } from "../support/handle.ts";
import { manifest } from "../support/world.ts";
import type { ConformanceRun } from "./conformance-run.ts";
import { CLEARED, type Edit, LEFT, REQUIRED } from "./fixture.ts";
import { lowerOnlyByDeclaring, removeEveryProtection } from "./protections.ts";
import { UNLIMITED } from "./rate-limits.ts";

function editsOf({ variant }: ConformanceRun) {
  return Object.entries(variant.edits ?? {});
}

function edited(spec: JsonObject, [path, { to, also }]: [string, Edit]): JsonObject {
  return Object.entries({ [path]: to, ...also }).reduce((fields, change) => withPath(fields, ...change), spec);
}

/** The variant's spec with another value in each field that can change. */
export function withEveryEdit(run: ConformanceRun): JsonObject {
  return editsOf(run).reduce(edited, run.variant.spec);
}

/** Undoing the edits changes many fields at once, which tests the order of the kind's writes. */
export async function editRevertAndRemove(run: ConformanceRun) {
  if (editsOf(run).length === 0) return;
  await run.createByOperator();
  await expectPlanned(run, withEveryEdit(run));
  await removeEveryProtection(run, await followEachEdit(run));
  const reverted = await undoEdits(run);
  await removeEveryProtection(run, reverted);
  await removeEach(run, reverted);
  await run.expectQuiet();
}

/** Returns the spec that has them all. */
export async function followEachEdit(run: ConformanceRun) {
  let { spec } = run.variant;
  for (const [path, edit] of editsOf(run)) {
    expect(edit.to, `the edit of ${path}`).not.toEqual(getPath(spec, path));
    const earlier = spec;
    spec = edited(spec, [path, edit]);
    await run.replaceSpec(spec);
    await run.expectSynced(run.valuesOf(spec, earlier), `after editing ${path}`);
  }
  return spec;
}

/** Returns the spec, which keeps the edits that the cloud cannot undo. */
export async function undoEdits(run: ConformanceRun) {
  const reverted = editsOf(run)
    .filter(([, { oneWay }]) => oneWay)
    .reduce(edited, run.variant.spec);
  await run.replaceSpec(reverted);
  // Some services take one update at a time.
  await run.handle.ready(5 * MINUTE);
  await run.expectSynced(run.valuesOf(reverted), "after undoing the edits");
  return reverted;
}

/** The edits that follow show that exactly these fields then change. */
async function expectPlanned({ world, kind, kindName, name, variant }: ConformanceRun, spec: JsonObject) {
  const changed = leavesOf(kind.fields)
    .filter(
      ({ path, field }) =>
        field.writeOnly !== "request-only" && !sameJson(getPath(spec, path), getPath(variant.spec, path)),
    )
    .map(({ path }) => `spec.${path}`);
  const input = listOf(manifest(kindName, name, spec, { annotations: variant.annotations }));
  const [{ action, reason, fields }] = await changesOf(world, input, ...UNLIMITED);
  expect({ action, reason, paths: fields.map(({ path }) => path) }).toEqual({
    action: "update",
    paths: changed.sort(),
  });
}

async function removeEach(run: ConformanceRun, whole: JsonObject) {
  let spec = whole;
  let left: JsonObject = {};
  for (const [path, { removed, removedWith = [] }] of editsOf(run)) {
    if (getPath(spec, path) === undefined) continue;
    const without = [path, ...removedWith].reduce((rest, each) => withPath(rest, each, undefined), spec);
    if (removed === REQUIRED) {
      await expectRefused(run, spec, without);
      continue;
    }
    // A required object stays when its last member goes.
    if (path !== rootOf(path) && run.kind.fields[rootOf(path)].required) without[rootOf(path)] ??= {};
    const value = removed === LEFT ? getPath(spec, path) : removed === CLEARED ? undefined : removed;
    const shown = run.fixture.writeOnly?.some((each) => isWithin(path, each)) ? {} : { [path]: value };
    // What was left must also outlast the later writes.
    left = filterEntries({ ...left, ...(removed === LEFT && shown) }, (each) => !removedWith.includes(each));
    await lowerOnlyByDeclaring(run, spec, without);
    spec = without;
    await run.replaceSpec(spec);
    await run.expectSynced({ ...left, ...run.valuesOf(spec), ...shown }, `after removing ${path}`);
  }
}

export async function refuseEachImmutable(run: ConformanceRun) {
  const { kind, variant, handle } = run;
  const { immutable = {} } = variant;
  // A frozen object cannot trade the references within it for plain ids.
  const isFrozenObject = (name: string) =>
    kind.fields[name]?.immutableInCrd && (kind.fields[name].items ?? kind.fields[name]).members !== undefined;
  const spec = { ...variant.spec, ...filterEntries((await handle.get()).spec, isFrozenObject) };
  const writes = run.watchWrites();
  // In the place of a reference, the CRD would take any first value of a frozen field, and then refuse the right one.
  await run.replaceSpec(spec);
  for (const [path, value] of Object.entries(immutable))
    expect(await refusalOf(run, withPath(spec, path, value)), path).toContain(`spec.${path}`);
  await run.replaceSpec(spec);
  await run.expectSynced(run.valuesOf(variant.spec));
  expect(writes()).toEqual([]);
}

/** The CRD refuses the spec, or it is terminal. Returns the message. */
function refusalOf(run: ConformanceRun, spec: JsonObject): Promise<string> {
  return run.replaceSpec(spec).then(
    async () => conditionOf(await run.handle.has("ACK.Terminal"), "ACK.Terminal").message,
    (error) => {
      expect(error.message).toMatch(/^422 /);
      return error.message;
    },
  );
}

/** The cloud stays as it was, and undoing recovers. */
async function expectRefused(run: ConformanceRun, good: JsonObject, bad: JsonObject) {
  await run.expectCloud(run.valuesOf(good), await refusalOf(run, bad));
  await run.replaceSpec(good);
  await run.expectSynced(run.valuesOf(good));
}

export async function repairEachDrift(run: ConformanceRun) {
  await run.createByOperator();
  const { spec } = run.variant;
  // No reconcile may still be running, or it would repair the drift before we have seen it.
  await run.handle.resync();
  // A secret value is never read back, so its drift cannot show.
  for (const [path, edit] of editsOf(run).filter(([path, { oneWay }]) => !oneWay && !run.isSecret(path))) {
    await run.fixture.overwrite(run.world, run.id, run.withTexts(edited(spec, [path, edit])));
    await run.expectCloud({ [path]: edit.to }, `the drift of ${path}`);
    await run.handle.resync();
    await run.expectSynced(run.valuesOf(spec), `after drift in ${path}`);
  }
}
