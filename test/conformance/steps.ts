import { expect } from "vitest";
import { type Fields, filterEntries, getPath, mapValues, withPath } from "../../src/support/json.ts";
import { CLAIM } from "../support/annotations.ts";
import { conditionOf, eventually } from "../support/handle.ts";
import { CLEARED, type Edit, LEFT, REQUIRED, type Variant } from "./fixture.ts";
import type { Trial } from "./trial.ts";

const ADOPTION_POLICY = "services.k8s.aws/adoption-policy";
const ADOPTION_FIELDS = "services.k8s.aws/adoption-fields";

export interface Step {
  name: string;
  /** A variant that has none of these skips the step. */
  needs?: keyof Variant;
  /** Only a kind's first variant takes the step. */
  once?: boolean;
  /** `another` prepares a further trial of the same variant. */
  run(trial: Trial, another: () => Promise<Trial>): Promise<void>;
}

/** What every variant of every kind goes through. Each step starts with no object and no resource. */
export const STEPS: Step[] = [
  { name: "is created with every field, and is then quiet", run: createQuietly },
  { name: "follows an edit of each updatable field", run: editEach, needs: "edits" },
  { name: "resets or leaves each field that is removed", run: removeEach, needs: "edits" },
  { name: "refuses a change of each immutable field", run: refuseEachImmutable, needs: "immutable" },
  {
    name: "resolves each reference, and keeps its value out of the spec",
    run: resolveEachReference,
    needs: "references",
  },
  { name: "repairs drift in each updatable field", run: repairEachDrift, needs: "edits" },
  { name: "is adopted with no spec", run: adoptWithNoSpec },
  { name: "is adopted by adopt-or-create", run: adoptOrCreate },
  { name: "is taken over from ACK", run: takeOverFromAck },
  { name: "is deleted", run: deleteResource },
  { name: "is created once though the create's reply is lost", run: surviveLostReply, once: true },
  { name: "leaves nothing if it is deleted while the create is unknown", run: deleteWhileUnknown, once: true },
];

async function createQuietly(trial: Trial) {
  await trial.createByOperator();
  await trial.expectSynced(trial.valuesOf(trial.variant.spec));
  await trial.expectOwner("created");
  await expectQuiet(trial);
}

async function editEach(trial: Trial) {
  await trial.createByOperator();
  let { spec } = trial.variant;
  for (const [path, edit] of editsOf(trial)) {
    expect(edit.to, `the edit of ${path}`).not.toEqual(getPath(spec, path));
    const earlier = spec;
    spec = edited(spec, path, edit);
    await replaceSpec(trial, spec);
    await trial.expectSynced(trial.valuesOf(spec, earlier), `after editing ${path}`);
  }
  await expectQuiet(trial);
}

async function removeEach(trial: Trial) {
  await trial.createByOperator();
  let { spec } = trial.variant;
  for (const [path, { removed }] of editsOf(trial)) {
    const without = withPath(spec, path, undefined);
    if (removed === REQUIRED) {
      await expectRefused(trial, spec, without);
      continue;
    }
    const value = removed === LEFT ? getPath(spec, path) : removed === CLEARED ? undefined : removed;
    spec = without;
    await replaceSpec(trial, spec);
    await trial.expectSynced({ ...trial.valuesOf(spec), [path]: value }, `after removing ${path}`);
  }
  await expectQuiet(trial);
}

async function refuseEachImmutable(trial: Trial) {
  await trial.createByOperator();
  const { spec, immutable = {} } = trial.variant;
  const writes = trial.watchWrites();
  for (const [path, value] of Object.entries(immutable)) {
    expect(await expectRefused(trial, spec, withPath(spec, path, value))).toContain(`spec.${path}`);
  }
  expect(writes()).toEqual([]);
}

async function resolveEachReference(first: Trial, another: () => Promise<Trial>) {
  for (const [index, field] of Object.keys(first.variant.references ?? {}).entries()) {
    await resolveReference(index === 0 ? first : await another(), field);
  }
}

/** The dependant comes first, so it has to wait for its target and be woken by it. */
async function resolveReference(trial: Trial, field: string) {
  const { into, kind, spec: targetSpec, path } = trial.variant.references[field];
  const isList = Array.isArray(getPath(trial.variant.spec, into));
  const wrap = (item) => (isList ? [item] : item);
  const name = `${trial.name}-target`;
  const spec = withPath(withPath(trial.variant.spec, into, undefined), field, wrap({ from: { name } }));
  await trial.apply(spec);
  await trial.handle.has("ACK.ReferencesResolved", "Unknown");
  const target = await (await trial.world.create(kind, name, targetSpec)).ready();
  expect(getPath(target, path)).toBeDefined();
  await trial.expectSynced({ ...trial.valuesOf(spec), [into]: wrap(getPath(target, path)) }, `through ${field}`);
  await expectQuiet(trial);
  expect(getPath((await trial.handle.get()).spec, into), `spec.${into}`).toBeUndefined();
}

async function repairEachDrift(trial: Trial) {
  await trial.createByOperator();
  const { spec } = trial.variant;
  // No pass may still be under way, or it would repair the drift before we have seen it.
  await trial.handle.resync();
  // A secret value is never read back, so its drift cannot show.
  for (const [path, edit] of editsOf(trial).filter(([path]) => !trial.isSecret(path))) {
    await trial.fixture.overwrite(trial.world, trial.id, trial.withTexts(edited(spec, path, edit)));
    await trial.expectCloud({ [path]: edit.to }, `the drift of ${path}`);
    await trial.handle.resync();
    await trial.expectSynced(trial.valuesOf(spec), `after drift in ${path}`);
  }
}

async function adoptWithNoSpec(trial: Trial) {
  await expectAdopted(trial, () =>
    trial.apply(undefined, {
      annotations: { [ADOPTION_POLICY]: "adopt", [ADOPTION_FIELDS]: JSON.stringify(trial.id) },
    }),
  );
  const filled = mapValues(trial.valuesOf(trial.variant.spec), (value, path) =>
    trial.isSecret(path) ? undefined : value,
  );
  trial.expectValues((await trial.handle.get()).spec, filled, "the filled spec");
}

async function adoptOrCreate(trial: Trial) {
  await expectAdopted(trial, () => {
    const fields = trial.kind.lostCreate === "key" ? undefined : JSON.stringify(trial.id);
    return trial.apply(trial.variant.spec, {
      annotations: { [ADOPTION_POLICY]: "adopt-or-create", [ADOPTION_FIELDS]: fields },
    });
  });
}

/** The pause holds the operator off until the object is as ACK would have left it. */
async function takeOverFromAck(trial: Trial) {
  await expectAdopted(trial, async () => {
    const { group, kind } = trial.kind;
    const { arn, status } = await trial.live();
    const finalizers = [`finalizers.${group}/${kind}`];
    await trial.apply(trial.variant.spec, { finalizers, annotations: { "moorline.dev/paused": "true" } });
    await trial.handle.has("Paused");
    await trial.handle.patchStatus({
      ...filterEntries(status, (_name, value) => !value?.asymmetricMatch),
      ackResourceMetadata: trial.metadataOf(arn),
      conditions: [{ type: "ACK.ResourceSynced", status: "True", message: "Resource synced successfully" }],
      moorline: null,
      observedGeneration: null,
    });
    await trial.handle.annotate({ "moorline.dev/paused": null });
  });
  await expectDeleted(trial);
}

async function deleteResource(trial: Trial) {
  await trial.createByOperator();
  await expectDeleted(trial);
}

async function surviveLostReply(trial: Trial) {
  const creates = loseCreateReply(trial);
  await trial.createByOperator();
  await trial.expectSynced(trial.valuesOf(trial.variant.spec));
  await trial.expectOwner("created");
  expect(creates()).toMatchObject([{ status: 200 }]);
  expect(await trial.possibleIds()).toEqual([trial.id]);
}

async function deleteWhileUnknown(trial: Trial) {
  const handle = trial.world.handle(trial.kindName, trial.name);
  let deletion: ReturnType<typeof handle.delete>;
  const creates = loseCreateReply(trial, () => {
    deletion = handle.delete();
  });
  await trial.apply(trial.variant.spec);
  await handle.gone();
  const { metadata, status } = await deletion;
  expect(JSON.parse(metadata.annotations[CLAIM]).stage).toBe("attempted");
  expect(status?.ackResourceMetadata?.arn).toBeUndefined();
  expect(creates()).toMatchObject([{ status: 200 }]);
  const ids = await trial.possibleIds();
  expect(ids).toHaveLength(1);
  expect(await trial.fixture.read(trial.world, ids[0])).toBeUndefined();
}

/** The first write that names the trial is its create. Returns a function that lists the calls of that action. */
function loseCreateReply({ world, name }: Trial, onArrival = () => {}) {
  const calls = world.watchCalls(name);
  const when = ({ write }) => {
    if (write) onArrival();
    return write;
  };
  world.lab.proxy.inject({ body: name, when, times: 1 }, "drop-reply");
  return () => {
    const writes = calls().filter(({ write }) => write);
    return writes.filter(({ action }) => action === writes[0].action);
  };
}

function editsOf({ variant }: Trial) {
  return Object.entries(variant.edits ?? {});
}

function edited(spec: Fields, path: string, { to, also }: Edit): Fields {
  return Object.entries({ [path]: to, ...also }).reduce((fields, change) => withPath(fields, ...change), spec);
}

/** As `kubectl apply` would: top-level fields that the operator filled in stay. */
async function replaceSpec({ world, handle, variant }: Trial, spec: Fields) {
  const filled = filterEntries((await handle.get()).spec, (name) => !(name in variant.spec));
  const patch = [{ op: "replace", path: "/spec", value: { ...filled, ...spec } }];
  await world.api("PATCH", `${handle.path}?fieldValidation=Strict`, patch, "application/json-patch+json");
}

/** The CRD refuses `bad`, or it is terminal. The cloud stays as it was, and undoing recovers. Returns the message. */
async function expectRefused(trial: Trial, good: Fields, bad: Fields): Promise<string> {
  const message = await replaceSpec(trial, bad).then(
    async () => conditionOf(await trial.handle.has("ACK.Terminal"), "ACK.Terminal").message,
    (error) => {
      expect(error.message).toMatch(/^422 /);
      return error.message;
    },
  );
  await trial.expectCloud(trial.valuesOf(good), message);
  await replaceSpec(trial, good);
  await trial.expectSynced(trial.valuesOf(good));
  return message;
}

/** A resync writes nothing to the cloud, and to the object only the echo of the annotation that forced it. */
async function expectQuiet(trial: Trial) {
  const essence = ({ spec, status }) => ({ spec, status: withPath(status, "moorline.reconcileAt", undefined) });
  const writes = trial.watchWrites();
  const before = await trial.handle.resync();
  const live = await trial.live();
  const objectWrites = trial.watchObjectWrites();
  expect(essence(await trial.handle.resync())).toEqual(essence(before));
  expect(writes()).toEqual([]);
  expect((await trial.live()).spec).toEqual(live.spec);
  await eventually(async () => expect(await objectWrites()).toEqual(["status 200"]));
}

/** A resource that was there becomes the object's, and only its system tags change. */
async function expectAdopted(trial: Trial, apply: () => Promise<void>) {
  const before = await trial.createBySdk();
  const writes = trial.watchWrites();
  await apply();
  await trial.expectSynced(trial.valuesOf(trial.variant.spec));
  await trial.handle.resync();
  await trial.expectOwner("adopted");
  trial.expectValues((await trial.live()).spec, trial.valuesOf(before.spec));
  expect(writes()).toEqual(trial.kind.tagging ? [expect.stringContaining("Tag")] : []);
}

async function expectDeleted(trial: Trial) {
  await trial.live();
  await trial.handle.remove();
  expect(await trial.fixture.read(trial.world, trial.id)).toBeUndefined();
}
