import { expect } from "vitest";
import { Refusal } from "../../../dev/arm/http.ts";
import { placeOf } from "../../../dev/arm/store.ts";
import { inBatches } from "../../../src/clouds/aws/sets.ts";
import type { AzureKind } from "../../../src/clouds/azure/definition.ts";
import { asJsonObject, getPath, type JsonObject, withPath } from "../../../src/util/json.ts";
import { changeInFormat1 } from "../../format-1/golden.ts";
import { CLAIM } from "../../support/annotations.ts";
import { ASO, ASO_FINALIZER, OWNER_TAG, readyOf } from "../../support/azure.ts";
import { isShort } from "../backend.ts";
import { CLEARED, LEFT, REQUIRED } from "../fixture.ts";
import { type ConformanceRun, identityOf, withoutOwnerTag, withPaths } from "./conformance-run.ts";
import type { Edit, Fixture } from "./fixture.ts";
import { indirectly } from "./inputs.ts";

export interface Step {
  name: string;
  /** Whether a kind, or its variant of this index, takes the step. */
  applies?(kind: AzureKind, variant: number, fixture: Fixture): boolean;
  /** `another` prepares a further run of the same variant. */
  check(run: ConformanceRun, another: () => ConformanceRun): Promise<void>;
}

const once: Step["applies"] = (_kind, variant) => variant === 0;
const onceIfCreated: Step["applies"] = (kind, variant) => variant === 0 && !kind.singleton;

const onceIfIdentified: Step["applies"] = (kind, variant, { withoutUid }) =>
  variant === 0 && !kind.singleton && !withoutUid;

/**
 * What every variant of every kind goes through. Each step starts with no object and no resource. Those that end in a
 * deletion come first, since the operator lists every Azure object before each, and the others leave theirs behind.
 */
const ALL_STEPS: Step[] = [
  {
    name: "is created with every field, refuses each immutable change, follows each edit, and is deleted",
    check: createEditAndDelete,
  },
  {
    name: "takes an edit, and is deleted, with only the records of format 1",
    check: editAndDeleteInFormat1,
    applies: onceIfCreated,
  },
  { name: "is taken over from ASO with no PUT", check: takeOverFromAso, applies: once },
  {
    name: "leaves nothing if it is deleted while the create is unknown",
    check: deleteWhileUnknown,
    applies: onceIfCreated,
  },
  {
    name: "is neither created again nor left behind when a read goes back to before the create",
    check: surviveStaleReads,
    applies: onceIfCreated,
  },
  { name: "keeps its resource when the object is renamed", check: rename, applies: once },
  { name: "leaves a later resource of its name unmanaged", check: leaveLaterResourceAlone, applies: onceIfIdentified },
  {
    name: "leaves alone what is another cluster's by its own tag or its parent's",
    check: leaveOtherClustersAlone,
    applies: once,
  },
  {
    name: "is taken over from another cluster, and not again once that has taken it back",
    check: takeOverOnce,
    applies: once,
  },
  { name: "is created once though the create's reply is lost", check: surviveLostReply, applies: onceIfCreated },
  {
    name: "waits for each reference and ConfigMap, then resets or leaves each field that is removed",
    check: resolveAndRemove,
  },
  { name: "is adopted with no PUT, and repairs drift in each updatable field", check: adoptAndRepair },
];

const WHOLE_LIFE: Step = {
  name: "is created once though the reply is lost, follows each edit, and is deleted",
  check: passThroughLife,
  applies: once,
};

export const STEPS = isShort ? [WHOLE_LIFE] : [WHOLE_LIFE, ...ALL_STEPS];

/** As many fields as one Event has room to name. */
const BATCH = 10;

function batchesOf({ variant }: ConformanceRun): [string, Edit][][] {
  return inBatches(Object.entries(variant.edits), BATCH);
}

const onWire = ({ as }: Edit) => as ?? undefined;

async function passThroughLife(run: ConformanceRun) {
  await (run.kind.singleton ? run.createByOperator() : surviveLostReply(run));
  await editEach(run);
  await expectDeleted(run);
}

async function createEditAndDelete(run: ConformanceRun, another: () => ConformanceRun) {
  const writes = run.watchWrites();
  await run.apply();
  await run.expectSynced();
  await run.expectQuiet();
  expectOneCreate(run, writes());
  await run.expectClaim(run.kind.singleton ? "adopted" : "created");
  await refuseEachImmutable(run, another());
  await editEach(run);
  await expectDeleted(run);
}

/** In that format no resource had an owner tag. */
async function editAndDeleteInFormat1(run: ConformanceRun) {
  await run.createByOperator();
  const { handle, arm, variant } = run;
  const untag = () => {
    if (run.live().tags) arm.resources.put(variant.id, withPath(run.live(), "tags.moorline-owner", undefined));
  };
  for (const [path, edit] of Object.entries(variant.edits).slice(0, 1)) {
    await changeInFormat1(handle, () => run.replaceSpec(withPaths(run.spec, { [path]: edit.to })).then(untag));
    await handle.ready();
    run.expectLive(run.armPath(path), onWire(edit));
    await run.expectClaim("created");
  }
  await changeInFormat1(handle, () => handle.delete().then(untag));
  await handle.gone();
  expect(run.live()).toBeUndefined();
}

async function resolveAndRemove(run: ConformanceRun) {
  await ("owner" in run.kind.fields ? resolveInputs(run) : run.createByOperator());
  await removeEach(run);
}

/** What comes with its owner is updated, so that PUT also repeats what was there. */
function expectOneCreate({ kind, fixture, variant }: ConformanceRun, writes) {
  expect(writes).toMatchObject([
    { action: "PUT", query: { "api-version": fixture.armApiVersion }, json: variant.body },
  ]);
  if (!kind.singleton)
    expect(withPath(withoutOwnerTag(writes[0].json), "properties.createMode", undefined)).toEqual(variant.body);
}

async function editEach(run: ConformanceRun) {
  let { spec } = run;
  for (const batch of batchesOf(run)) {
    const writes = run.watchWrites();
    spec = withPaths(spec, Object.fromEntries(batch.map(([path, { to }]) => [path, to])));
    await run.replaceSpec(spec);
    await run.handle.ready();
    expect(writes()).toHaveLength(1);
    for (const [path, edit] of batch) {
      expect(getPath(withoutOwnerTag(writes()[0].json), run.armPath(path)), `what was sent for ${path}`).toEqual(
        onWire(edit),
      );
      run.expectLive(run.armPath(path), onWire(edit));
    }
    run.expectOwnerTag("created");
    await run.expectNoticed(batch.map(([path]) => path));
  }
  await run.expectQuiet();
}

async function removeEach(run: ConformanceRun) {
  let { spec } = run;
  for (const batch of batchesOf(run)) {
    const optional = batch.filter(([, { removed }]) => removed !== REQUIRED);
    for (const [path] of batch.filter((edit) => !optional.includes(edit)))
      await expect(run.replaceSpec(withPath(spec, path, undefined))).rejects.toThrow(`spec.${path}: Required`);
    spec = withPaths(spec, Object.fromEntries(optional.map(([path]) => [path, null])));
    await run.replaceSpec(spec);
    await run.handle.ready();
    for (const [path, { removed }] of optional) {
      const armPath = run.armPath(path);
      const left = removed === LEFT ? getPath(run.variant.body, armPath) : removed;
      run.expectLive(armPath, removed === CLEARED ? undefined : left);
    }
  }
  await run.expectQuiet();
}

/** Also the name and the owner, for which `other` has values. */
async function refuseEachImmutable(run: ConformanceRun, other: ConformanceRun) {
  const [writes, otherWrites] = [run.watchWrites(), other.watchWrites()];
  const changes: JsonObject = { ...run.variant.immutable, ...identityOf(other.kind, other.variant.id) };
  for (const [path, value] of Object.entries(changes)) {
    await run.replaceSpec(withPath(run.spec, path, value));
    const ready = readyOf(await run.handle.has("Ready", "False"));
    // Another type is another resource, so that message names the types.
    const message = expect.stringContaining(path === "type" ? String(value) : `spec.${path}`);
    expect(ready, `after changing ${path}`).toMatchObject({ severity: "Error", message });
  }
  await run.replaceSpec(run.spec);
  await run.expectSynced();
  expect([...writes(), ...otherWrites()]).toEqual([]);
}

/** The dependent comes first, so it has to wait for its inputs and be requeued by them. */
async function resolveInputs(run: ConformanceRun) {
  const { spec, hasConfig, createTargets, createConfig } = indirectly(run);
  const writes = run.watchWrites();
  await run.apply(spec);
  await run.handle.because("WaitingForOwner");
  await createTargets();
  if (hasConfig) {
    await run.handle.because("ConfigMapNotFound");
    expect(writes()).toEqual([]);
    await createConfig();
  }
  await run.expectSynced();
  await run.expectQuiet();
  expectOneCreate(run, writes());
  const stored = (await run.handle.get()).spec;
  expect(stored).toEqual({ ...spec, originalVersion: stored.originalVersion });
}

async function adoptAndRepair(run: ConformanceRun) {
  await expectAdopted(run, () => run.apply());
  for (const batch of batchesOf(run)) {
    const drift = Object.fromEntries(batch.map(([path, edit]) => [run.armPath(path), onWire(edit)]));
    run.arm.resources.put(run.variant.id, withPaths(run.live(), drift));
    await run.handle.resync();
    await run.expectNoticed(batch.map(([path]) => path).filter((path) => getPath(run.spec, path) !== undefined));
    await run.expectSynced();
    run.expectOwnerTag("adopted");
  }
  await run.expectQuiet();
}

/** The object is paused until it is as ASO would have left it. */
async function takeOverFromAso(run: ConformanceRun) {
  await expectAdopted(run, async () => {
    const { properties, ...top } = run.live();
    const annotations = { [`${ASO}resource-id`]: run.variant.id, "moorline.dev/paused": "true" };
    await run.apply(run.spec, { finalizers: [ASO_FINALIZER], annotations });
    const { generation } = (await run.handle.has("Paused")).metadata;
    const ready = { type: "Ready", status: "True", reason: "Succeeded", lastTransitionTime: "2001-02-03T04:05:06Z" };
    await run.handle.patchStatus({
      ...top,
      ...(run.kind.fields.properties ? { properties } : asJsonObject(properties)),
      conditions: [{ ...ready, observedGeneration: generation }],
      moorline: null,
      observedGeneration: null,
    });
    await run.handle.annotate({ "moorline.dev/paused": null });
  });
  await expectDeleted(run);
}

async function rename(run: ConformanceRun) {
  await run.createByOperator();
  const [former, name, writes] = [run.handle, `${run.name}-new`, run.watchWrites()];
  run.handle = await run.world.create(`${run.kind.service}/${run.kind.kind}`, name, run.spec);
  await former.remove();
  await run.expectSynced();
  run.expectOwnerTag("created", name);
  expect(writes().filter(({ action }) => action !== "PATCH")).toEqual([]);
}

async function leaveLaterResourceAlone(run: ConformanceRun) {
  await run.apply(run.spec, { annotations: { [`${ASO}reconcile-policy-if-exists`]: "refuse" } });
  await run.handle.ready();
  await run.handle.ageClaim();
  run.arm.resources.delete(run.variant.id);
  run.createOutside();
  const writes = run.watchWrites();
  await run.handle.remove();
  expect([writes(), run.live()?.id]).toEqual([[], expect.any(String)]);
}

/** Tags the resource, or the top-level one that it lies in, in a case that Azure may choose. */
function giveToProduction(run: ConformanceRun) {
  let tagged = placeOf(run.variant.id);
  if (!run.takesTags)
    do tagged = placeOf(tagged.parent);
    while (tagged.type.split("/").length > 2);
  const { tags } = withoutOwnerTag(run.arm.resources.get(tagged.id));
  run.arm.resources.setTags(tagged.id, { ...tags, [OWNER_TAG.toUpperCase()]: "created:production/default/shop" });
}

async function expectLeftToProduction(run: ConformanceRun, provoke: () => Promise<unknown>) {
  giveToProduction(run);
  const writes = run.watchWrites();
  await provoke();
  expect(readyOf(await run.handle.because("Failed")).message).toContain("cluster production");
  await run.handle.remove();
  expect([writes(), run.live()?.id]).toEqual([[], expect.any(String)]);
}

async function leaveOtherClustersAlone(run: ConformanceRun) {
  run.createOutside();
  await expectLeftToProduction(run, () => run.apply());
}

async function takeOverOnce(run: ConformanceRun) {
  run.createOutside();
  giveToProduction(run);
  await run.apply(run.spec, { annotations: { "moorline.dev/take-over-from": "production" } });
  await run.expectSynced();
  await run.expectClaim("adopted");
  // Without tags, nothing shows that it was taken back.
  if (run.takesTags) await expectLeftToProduction(run, () => run.handle.resync());
}

async function surviveStaleReads(run: ConformanceRun) {
  const isRead = ({ action, path }) => action === "GET" && path.toLowerCase() === run.variant.id.toLowerCase();
  const missOnce = () => run.arm.inject({ when: isRead, times: 1 }, new Refusal(404, "ResourceNotFound", "None."));
  const writes = run.watchWrites();
  await run.createByOperator();
  missOnce();
  await run.handle.resync();
  await run.expectSynced();
  expectOneCreate(run, writes());
  missOnce();
  await expectDeleted(run);
}

async function surviveLostReply(run: ConformanceRun) {
  const writes = loseCreateReply(run);
  await run.apply();
  await run.expectSynced();
  await run.expectClaim("created");
  expectOneCreate(run, writes());
}

async function deleteWhileUnknown(run: ConformanceRun) {
  const handle = run.world.handle(`${run.kind.service}/${run.kind.kind}`, run.name);
  let deletion: ReturnType<typeof handle.delete>;
  const writes = loseCreateReply(run, () => {
    deletion = handle.delete();
  });
  await run.apply();
  await handle.gone();
  expect(JSON.parse((await deletion).metadata.annotations[CLAIM]).stage).toBe("attempted");
  expect(
    writes()
      .filter(({ status }) => status < 300)
      .map(({ action }) => action),
  ).toEqual(["PUT", "DELETE"]);
  expect(run.live()).toBeUndefined();
}

/** Returns a function that lists the writes to the resource. */
function loseCreateReply(run: ConformanceRun, onArrival = () => {}) {
  const when = (call) => {
    if (run.isWrite(call)) onArrival();
    return run.isWrite(call);
  };
  run.arm.inject({ when, times: 1 }, "drop-reply");
  return run.watchWrites();
}

async function expectAdopted(run: ConformanceRun, apply: () => Promise<void>) {
  run.createOutside();
  const before = run.live();
  const writes = run.watchWrites();
  await apply();
  await run.handle.until(({ metadata }) => metadata.annotations?.[CLAIM]);
  await run.handle.resync();
  await run.expectSynced();
  await run.expectClaim("adopted");
  run.expectOnlyTagged(writes());
  // A change of tags renews every etag within the resource.
  const essence = (body: JsonObject) =>
    JSON.stringify({ ...body, tags: { ...body.tags } }, (name, value) => (name === "etag" ? undefined : value));
  expect(JSON.parse(essence(run.live()))).toEqual(JSON.parse(essence(before)));
}

/** What comes with its owner goes only with it. */
async function expectDeleted(run: ConformanceRun) {
  const { handle, kind, arm, spec } = run;
  expect(run.live()).toBeDefined();
  await handle.delete();
  if (kind.singleton) {
    await handle.because("DeletionNotSupportedInAzure");
    arm.resources.delete(String(getPath(spec, "owner.armId")));
    await handle.annotate({ "moorline.dev/reconcile-at": "now" });
  }
  await handle.gone();
  expect(run.live()).toBeUndefined();
}
