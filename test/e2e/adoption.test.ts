import { describe, expect, test } from "vitest";
import { ACCOUNT, REGION } from "../../dev/lab/aws.ts";
import {
  ADOPTION,
  ADOPTION_FIELDS,
  adopting,
  CLAIM,
  IF_EXISTS,
  KEY_FINALIZER,
  OWNER_TAG,
  PAUSED,
  POLICY,
  QUEUE_FINALIZER,
} from "../support/annotations.ts";
import { conditionOf, messageOf } from "../support/handle.ts";
import { policyAllowing, queueIn } from "../support/queue.ts";
import { manifest, uniqueName, useWorld } from "../support/world.ts";

const world = useWorld({ services: ["kms", "sqs"] });
const UPSERT = { [ADOPTION]: "adopt-or-create" };
const ACK_METADATA = { ownerAccountID: ACCOUNT, region: REGION };

async function existingQueue(attributes = {}, tags?: Record<string, string>) {
  const queue = queueIn(world);
  await queue.outside.create({ VisibilityTimeout: "300", ...attributes }, tags);
  return queue;
}

/** An object as ACK leaves it. It is paused, since its status takes a second request. */
async function leftByAck(kind: "Queue" | "Key", name: string, spec: object, status: object) {
  const finalizers = [kind === "Key" ? KEY_FINALIZER : QUEUE_FINALIZER];
  const object = await world.create(kind, name, spec, { finalizers, annotations: { [PAUSED]: "true" } });
  await object.has("Paused");
  await object.patchStatus({ conditions: null, moorline: null, observedGeneration: null, ...status });
  return object;
}

async function existingKey() {
  const description = uniqueName("key");
  const KeyId = (await world.aws.kms.createKey({ Description: description })).KeyMetadata?.KeyId;
  const state = async () => (await world.aws.kms.describeKey({ KeyId })).KeyMetadata?.KeyState;
  return { description, keyID: KeyId, state, writes: world.watchWrites(description) };
}

describe.concurrent("consent", () => {
  test.each([
    ["adopt-or-create", { annotations: UPSERT }],
    ["adopt-or-create with ACK's finalizer", { annotations: UPSERT, finalizers: [QUEUE_FINALIZER] }],
    ["ACK's finalizer alone", { finalizers: [QUEUE_FINALIZER] }],
    ["the adopted mark", { annotations: { "services.k8s.aws/adopted": "true" } }],
  ])("%s brings an existing queue to the spec", async (_name, metadata) => {
    const queue = await existingQueue({ Policy: policyAllowing("sqs:ReceiveMessage") });
    const object = await queue.apply({ visibilityTimeout: 30, policy: policyAllowing("sqs:SendMessage") }, metadata);
    await object.ready();
    expect(await queue.attributes()).toMatchObject({
      VisibilityTimeout: "30",
      Policy: expect.stringContaining("sqs:SendMessage"),
    });
    expect(queue.writes()).toEqual(["TagQueue", "SetQueueAttributes"]);
    expect((await queue.tags())[OWNER_TAG]).toBe(`adopted:lab/default/${queue.name}`);
    await object.event("Adopted");
  });

  test.each([
    ["adopt-or-create", { annotations: UPSERT }],
    ["ACK's finalizer", { finalizers: [QUEUE_FINALIZER] }],
  ])("%s creates a queue that is missing", async (_name, metadata) => {
    const queue = queueIn(world);
    await (await queue.apply({}, metadata)).ready();
    expect((await queue.tags())[OWNER_TAG]).toBe(`created:lab/default/${queue.name}`);
  });

  test.each([{ [ADOPTION]: "adopt" }, { "services.k8s.aws/adopted": "true" }])(
    "%o waits for a queue that is missing",
    async (annotations) => {
      const queue = queueIn(world);
      const object = await queue.apply({}, { annotations });
      await object.because("ResourceNotFound");
      await queue.outside.create();
      await object.ready();
      expect(queue.writes()).toEqual(["TagQueue"]);
    },
  );

  test("is needed only once", async () => {
    const queue = await existingQueue();
    const object = await queue.apply({}, { annotations: UPSERT });
    await object.ready();
    await object.patch({ metadata: { annotations: { [ADOPTION]: null } }, spec: { visibilityTimeout: 7 } });
    await object.ready();
    expect(await queue.timeout()).toBe("7");
  });

  test("is given by an owner tag that names this very object", async () => {
    const queue = queueIn(world);
    await queue.outside.create({}, { [OWNER_TAG]: `created:lab/default/${queue.name}` });
    await (await queue.apply({ visibilityTimeout: 7 })).ready();
    expect(await queue.timeout()).toBe("7");
  });

  test("is not given by a finalizer that came with another object's status", async () => {
    const [original, queue] = [await queueIn(world).apply(), await existingQueue()];
    const { moorline } = (await original.ready()).status;
    const status = { moorline, queueURL: queue.url, ackResourceMetadata: ACK_METADATA };
    const copy = await leftByAck("Queue", queue.name, { queueName: queue.name }, status);
    await copy.annotate({ [PAUSED]: null });
    await copy.because("AlreadyExists");
    await copy.remove();
    expect(queue.writes()).toEqual([]);
  });

  test("leaves a queue's own tags when the spec has none", async () => {
    const queue = await existingQueue({}, { team: "billing" });
    const object = await queue.apply({}, { annotations: UPSERT });
    await object.ready();
    await world.expectQuiet(object, queue.name);
    expect(await queue.tags()).toMatchObject({ team: "billing" });
  });

  test("adopt with no way to look names the keys that it needs", async () => {
    const object = await world.create("Queue", uniqueName("queue"), undefined, {
      annotations: { [ADOPTION]: "adopt" },
    });
    expect(messageOf(await object.has("ACK.Terminal"))).toMatch(/adoption-fields.*queueURL/);
  });

  test("adopt fills the spec, and replacing the object changes nothing in the cloud", async () => {
    const queue = await existingQueue({}, { team: "billing" });
    const annotations = adopting({ queueURL: queue.url });
    const object = await world.create("Queue", queue.name, undefined, { annotations });
    const { spec } = await object.ready();
    expect(spec).toMatchObject({ queueName: queue.name, visibilityTimeout: "300" });
    expect(spec.tags).toEqual({ team: "billing" });

    await world.lab.cluster.kubectl(
      ["replace", "-f", "-"],
      JSON.stringify(manifest("Queue", queue.name, undefined, { annotations })),
    );
    const replaced = await object.ready();
    expect(replaced.spec).toEqual(spec);
    expect(replaced.metadata.finalizers).toEqual([QUEUE_FINALIZER]);
    expect(JSON.parse(replaced.metadata.annotations[CLAIM])).toMatchObject({ state: "adopted" });
    expect(queue.writes()).toEqual(["TagQueue"]);
  });

  test("a finalizer on a key with no record blocks, until adoption-fields names it", async () => {
    const { description, keyID, writes } = await existingKey();
    const object = await world.create("Key", description, { description }, { finalizers: [KEY_FINALIZER] });
    expect(messageOf(await object.has("ACK.Terminal"))).toMatch(/adoption-fields.*keyID/);
    await object.annotate({ [ADOPTION_FIELDS]: JSON.stringify({ keyID }) });
    expect((await object.ready()).status.keyID).toBe(keyID);
    expect(writes()).not.toContain("CreateKey");
  });
});

describe.concurrent("an object that ACK manages", () => {
  const statuses = [
    ["with its account", { ackResourceMetadata: ACK_METADATA }],
    ["alone", {}],
  ] as const;

  test.each(statuses)("keeps the key whose id is in status %s", async (_name, status) => {
    const { description, keyID, writes } = await existingKey();
    const object = await leftByAck("Key", description, { description }, { keyID, ...status });
    await object.annotate({ [PAUSED]: null });
    expect((await object.ready()).status.keyID).toBe(keyID);
    expect(writes()).not.toContain("CreateKey");
  });

  test.each(statuses)("finishes deleting the key whose id is in status %s", async (_name, status) => {
    const { description, keyID, state, writes } = await existingKey();
    const object = await leftByAck("Key", description, { description }, { keyID, ...status });
    await object.delete();
    await object.annotate({ [PAUSED]: null });
    await object.gone();
    expect(await state()).toBe("PendingDeletion");
    expect(writes()).not.toContain("CreateKey");
  });

  test.each(statuses)("blocks if the key whose id is in status %s is gone", async (_name, status) => {
    const keyID = crypto.randomUUID();
    const object = await leftByAck("Key", uniqueName("key"), {}, { keyID, ...status });
    await object.annotate({ [PAUSED]: null });
    expect(messageOf(await object.has("ACK.Terminal"))).toMatch(
      new RegExp(`${keyID} no longer exists.*moorline.dev/recreate`),
    );
    await object.annotate({ "moorline.dev/recreate": "true" });
    const { keyID: KeyId } = (await object.ready()).status;
    expect((await world.aws.kms.describeKey({ KeyId })).KeyMetadata?.KeyState).toBe("Enabled");
  });

  test("creates its queue again if that is gone", async () => {
    const queue = queueIn(world);
    const status = { queueURL: queue.url, ackResourceMetadata: ACK_METADATA };
    const object = await leftByAck("Queue", queue.name, { queueName: queue.name }, status);
    await object.annotate({ [PAUSED]: null });
    await object.ready();
    expect(await queue.exists()).toBe(true);
    expect(await object.event("Recreating")).toMatchObject({ type: "Warning" });
  });
});

describe.concurrent("adoption-fields", () => {
  test.each([
    ["{queueURL", /malformed.*queueURL/],
    ['["a"]', /malformed/],
    ['{"queueURL":1}', /malformed/],
    ['{"url":"a"}', /unknown key "url".*queueURL/],
    ['{"queueURL":"a"}', /is not a queue's URL/],
  ])("%s is terminal", async (fields, message) => {
    const queue = queueIn(world);
    const object = await queue.apply({}, { annotations: { ...UPSERT, [ADOPTION_FIELDS]: fields } });
    expect(messageOf(await object.has("ACK.Terminal"))).toMatch(message);
    expect(queue.calls()).toEqual([]);
  });

  test("that is malformed is only an advisory once the object has its resource", async () => {
    const object = await queueIn(world).apply();
    await object.ready();
    await object.annotate({ [ADOPTION_FIELDS]: "{" });
    const after = await object.has("ACK.Advisory");
    expect(messageOf(after, "ACK.Advisory")).toContain("malformed");
    expect(conditionOf(after, "Ready").status).toBe("True");
  });
});

describe.concurrent("the if-exists policy", () => {
  test.each([{}, { [IF_EXISTS]: "refuse" }])(
    "%o refuses an existing queue, and says how to adopt it",
    async (annotations) => {
      const queue = await existingQueue();
      const object = await queue.apply({ visibilityTimeout: 30 }, { annotations });
      const refused = await object.has("ACK.Terminal");
      expect(messageOf(refused, "ACK.Terminal")).toBe("Resource already exists");
      expect(messageOf(refused)).toContain("adopt-or-create");
      await object.remove();
      expect(queue.writes()).toEqual([]);
    },
  );

  test.each([
    [{ [IF_EXISTS]: "manage" }, "30", undefined],
    [{ [IF_EXISTS]: "detach-on-delete" }, "30", "30"],
    [{ [IF_EXISTS]: "skip" }, "300", "300"],
    [{ [IF_EXISTS]: "skip", ...UPSERT }, "300", "300"],
    [{ "serviceoperator.azure.com/reconcile-policy-if-exists": " Detach-On-Delete" }, "30", "30"],
    [{ [IF_EXISTS]: "manage", [POLICY]: "detach-on-delete" }, "30", "30"],
  ])("%o leaves an existing queue at %s, and after deletion at %s", async (annotations, applied, deleted) => {
    const queue = await existingQueue();
    const object = await queue.apply({ visibilityTimeout: 30 }, { annotations });
    await object.ready();
    expect(await queue.timeout()).toBe(applied);
    await object.remove();
    expect(await queue.timeout()).toBe(deleted);
  });

  test.each(["refuse", "manage", "detach-on-delete", "skip"])(
    "%s has no effect on a queue that we create",
    async (value) => {
      const queue = queueIn(world);
      const object = await queue.apply({}, { annotations: { [IF_EXISTS]: value } });
      await object.ready();
      await object.remove();
      expect(queue.writes()).toEqual(["CreateQueue", "DeleteQueue"]);
    },
  );

  test.each([
    ["detach-on-delete", null, true],
    ["detach-on-delete", "refuse", true],
    ["skip", null, true],
    ["detach-on-delete", "manage", false],
    ["skip", "manage", false],
  ])("%s, then %s: the queue outlives its object: %s", async (first, second, kept) => {
    const queue = await existingQueue();
    const { name: namespace } = await world.namespace({ [IF_EXISTS]: "manage" });
    const object = await queue.apply({}, { namespace, annotations: { [IF_EXISTS]: first } });
    await object.ready();
    await object.annotate({ [IF_EXISTS]: second });
    await object.resync();
    await object.remove();
    expect(await queue.exists()).toBe(kept);
  });

  test("a watched queue that disappears is reported, and never created", async () => {
    const queue = await existingQueue();
    const object = await queue.apply({}, { annotations: { [IF_EXISTS]: "skip" } });
    await object.ready();
    await queue.outside.delete();
    expect(conditionOf(await object.resync(), "Ready").reason).toBe("ResourceNotFound");
    expect(queue.writes()).toEqual([]);
  });
});

test("if-exists skip tells a watched queue from a created one across a restart", async () => {
  const [watched, created] = [await existingQueue(), queueIn(world)];
  const metadata = { annotations: { [IF_EXISTS]: "skip" } };
  const objects = await Promise.all([watched, created].map((queue) => queue.apply({ visibilityTimeout: 7 }, metadata)));
  await Promise.all(objects.map((object) => object.ready()));
  await world.restart();
  await Promise.all(objects.map((object) => object.resync()));
  await Promise.all(objects.map((object) => object.remove()));
  expect(watched.writes()).toEqual([]);
  expect(created.writes()).toEqual(["CreateQueue", "DeleteQueue"]);
  expect([await watched.exists(), await created.exists()]).toEqual([true, false]);
});
