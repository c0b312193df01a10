import { expect } from "vitest";
import { leavesWithSecrets } from "../../src/engine/observe/sensitive.ts";
import { isUnreadable, leavesOf } from "../../src/kind/field.ts";
import { asJsonObject, filterEntries, getPath, sameJson, withPath } from "../../src/util/json.ts";
import { ADOPTION, ADOPTION_FIELDS, adopting } from "../support/annotations.ts";
import { changesOf, importAws, listOf, objectsIn } from "../support/commands.ts";
import { eventually } from "../support/handle.ts";
import type { ConformanceRun } from "./conformance-run.ts";
import { withEveryEdit } from "./edits.ts";
import { UNLIMITED } from "./rate-limits.ts";

export async function importAndAdopt(run: ConformanceRun) {
  await run.createUnowned();
  const { spec, metadata, output } = await expectImported(run);
  await expectAdopted(run, () => run.apply(spec, { annotations: metadata.annotations }));
  await expectSecretsUnshown(run, output);
  if (run.variant.edits) await adoptWithPlaceholders(run);
}

/** Import gives one manifest for the resource, which no object has, and that manifest plans no change. */
export async function expectImported(run: ConformanceRun) {
  const { world, kindName, name } = run;
  const values = Object.values(run.id);
  const mark = values.find((value) => value.includes(name)) ?? values[0];
  const { code, stdout, stderr } = await importAws(world, "--kinds", kindName, "--name", mark, ...UNLIMITED);
  expect(code, stderr).toBe(0);
  const objects = objectsIn(stdout).filter(({ metadata }) =>
    sameJson(JSON.parse(metadata.annotations[ADOPTION_FIELDS]), run.id),
  );
  expect(objects, `${JSON.stringify(run.id)} in ${stdout}${stderr}`).toHaveLength(1);
  const [{ spec, metadata }] = objects;
  const changes = await changesOf(world, listOf(...objects), "--no-cluster", ...UNLIMITED);
  expect(changes).toMatchObject([{ action: "adopt", fields: [] }]);
  return { spec, metadata, output: stdout + stderr };
}

/** The manifest has another value in each field that can change, and in each map an entry that the resource lacks. */
async function adoptWithPlaceholders(run: ConformanceRun) {
  const edited = withEveryEdit(run);
  const spec = leavesOf(run.kind.fields).reduce((fields, { path, field }) => {
    const entries = asJsonObject(getPath(edited, path));
    const [placeholder] = field.type === "map" && !field.immutable ? Object.values(entries) : [];
    return placeholder === undefined ? fields : withPath(fields, path, { ...entries, placeholder });
  }, edited);
  await run.release();
  await expectAdopted(run, () => run.apply(spec, { annotations: adopting(run.id) }));
}

/** For an object whose manifest was made from the resource. Import's output, or else an Event, says what it lacks. */
async function expectSecretsUnshown(run: ConformanceRun, output = "") {
  const object = await run.handle.get();
  for (const { path } of leavesWithSecrets(run.kind.fields, run.variant.spec)) {
    expect(getPath(object.spec, path), path).toBeUndefined();
    expect(getPath(object.status.observed, path), path).not.toEqual(getPath(run.variant.spec, path));
    await eventually(async () => expect(output + JSON.stringify(await run.handle.events())).toContain(`spec.${path}`));
  }
}

export async function adoptInEachWay(run: ConformanceRun) {
  await run.createUnowned();
  await adoptWithNoSpec(run);
  await run.release();
  await adoptByUpsert(run);
  await run.release();
  await expectAdopted(run, () => leaveAsAck(run));
  await run.fixture.dropEarlierVersions?.(run.world, run.id);
  await run.expectDeleted();
}

export async function adoptByUpsert(run: ConformanceRun) {
  const fields = run.kind.createRecovery === "key" ? undefined : JSON.stringify(run.id);
  const annotations = { [ADOPTION]: "adopt-or-create", [ADOPTION_FIELDS]: fields };
  await expectAdopted(run, () => run.apply(run.variant.spec, { annotations }), writesOfUpsert(run));
}

/** With no tag to show that an operator has managed the resource, what cannot be read back is sent once, if it can change. */
function writesOfUpsert({ kind, variant }: ConformanceRun) {
  const isSent = ({ path, field }) =>
    isUnreadable(field) && !field.immutable && getPath(variant.spec, path) !== undefined;
  return !kind.tagging && leavesOf(kind.fields).some(isSent) ? [expect.any(String)] : [];
}

async function adoptWithNoSpec(run: ConformanceRun) {
  const annotations = adopting(run.id);
  await expectAdopted(run, () => run.apply(undefined, { annotations }));
  const unread = leavesOf(run.kind.fields).flatMap(({ path, field }) =>
    isUnreadable(field) || field.writeOnly === "request-only" || field.volatile ? [path] : [],
  );
  const leftOut = [...unread, ...leavesWithSecrets(run.kind.fields, run.variant.spec).map(({ path }) => path)];
  const readable = filterEntries(run.valuesOf(run.variant.spec), (path) => !leftOut.includes(path));
  await expectSecretsUnshown(run);
  const { spec } = await run.handle.get();
  run.expectValues(spec, readable, "the filled spec");
  expect(unread.filter((path) => path in spec && (run.isSecret(path) || run.kind.fields[path].volatile))).toEqual([]);
}

/** The object is paused until it is as ACK would have left it. */
async function leaveAsAck(run: ConformanceRun) {
  const { group, kind } = run.kind;
  const { arn, status } = await run.live();
  const finalizers = [`finalizers.${group}/${kind}`];
  await run.apply(run.variant.spec, { finalizers, annotations: { "moorline.dev/paused": "true" } });
  await run.handle.has("Paused");
  await run.handle.patchStatus({
    ...filterEntries(status, (_name, value) => !value?.asymmetricMatch),
    ackResourceMetadata: run.metadataOf(arn),
    conditions: [{ type: "ACK.ResourceSynced", status: "True", message: "Resource synced successfully" }],
    moorline: null,
    observedGeneration: null,
  });
  await run.handle.annotate({ "moorline.dev/paused": null });
  await run.handle.until((object) => object.status.moorline?.claim);
}

/** A resource that was there becomes the object's, and only its system tags change. */
async function expectAdopted(run: ConformanceRun, apply: () => Promise<void>, otherWrites: unknown[] = []) {
  const before = await run.live();
  const writes = run.watchWrites();
  await apply();
  await run.expectSynced(run.valuesOf(run.variant.spec));
  await run.handle.resync();
  await run.expectOwner("adopted");
  run.expectValues((await run.live()).spec, run.valuesOf(before.spec));
  expect(writes()).toEqual(run.kind.tagging ? [expect.stringContaining("Tag")] : otherWrites);
}
