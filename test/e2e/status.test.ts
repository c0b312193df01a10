import { describe, expect, test } from "vitest";
import { ACCOUNT, REGION } from "../../dev/lab/aws.ts";
import { conditionOf, conditionsOf, messageOf } from "../support/handle.ts";
import { queueIn } from "../support/queue.ts";
import { uniqueName, useWorld } from "../support/world.ts";

const world = useWorld({ services: ["kms", "sqs"] });
const SYNCED = ["ACK.ResourceSynced=True", "ACK.LateInitialized=True", "Ready=True"];
const TERMINAL = ["ACK.Terminal=True", "ACK.ResourceSynced=False", "Ready=False", "Stalled=True"];
const RECOVERABLE = ["ACK.Recoverable=True", "ACK.ResourceSynced=Unknown", "Ready=False"];

test("bad credentials get their remedy, and work starts once they are good", async () => {
  const error = { code: "InvalidClientTokenId", message: "The security token is invalid", status: 403 };
  const fault = world.lab.proxy.inject({ service: "sts" }, error);
  const object = await queueIn(world).apply();
  const failed = await object.has("ACK.Recoverable");
  expect(messageOf(failed)).toMatch(
    /^InvalidClientTokenId: The security token is invalid\. Give the operator valid AWS credentials/,
  );
  fault.remove();
  await object.ready();
});

describe.concurrent("conditions", () => {
  test("of a synced object come with its identity, its generation and what was observed", async () => {
    const queue = queueIn(world);
    const object = await queue.apply();
    await object.ready();
    await object.edit({ delaySeconds: 5 });
    const ready = await object.ready();
    expect(conditionsOf(ready)).toEqual(SYNCED);
    expect(messageOf(ready, "ACK.ResourceSynced")).toBe("Resource synced successfully");
    expect(ready.status).toMatchObject({
      ackResourceMetadata: { arn: queue.arn, ownerAccountID: ACCOUNT, region: REGION },
      queueARN: queue.arn,
      observedGeneration: 2,
      conditions: SYNCED.map(() => ({ observedGeneration: 2 })),
      observed: { queueName: queue.name, delaySeconds: "5", visibilityTimeout: "30" },
    });
  });

  test("keep their times, but ACK.ResourceSynced moves with each generation", async () => {
    const object = await queueIn(world).apply();
    const timesOf = (state) =>
      ["ACK.ResourceSynced", "Ready"].map((type) => Date.parse(conditionOf(state, type).lastTransitionTime));
    const [synced, ready] = timesOf(await object.ready());
    expect(timesOf(await object.resync())).toEqual([synced, ready]);
    await object.edit({ delaySeconds: 5 });
    const [syncedLater, readyLater] = timesOf(await object.ready());
    expect(syncedLater).toBeGreaterThan(synced);
    expect(readyLater).toBe(ready);
    await object.patchStatus({
      conditions: [{ type: "Ready", status: "False", lastTransitionTime: "2020-01-01T00:00:00Z" }],
    });
    expect(timesOf(await object.resync())[1]).toBeGreaterThanOrEqual(ready);
  });

  test.each(["create", "update"])("are terminal while the cloud refuses a value at %s", async (moment) => {
    const queue = queueIn(world);
    const object = await queue.apply(moment === "create" ? { visibilityTimeout: 99_999 } : {});
    if (moment === "update") {
      await object.ready();
      await queue.outside.set({ DelaySeconds: "9" });
      await object.edit({ visibilityTimeout: 99_999 });
    }
    const refused = await object.has("ACK.Terminal");
    expect(conditionsOf(refused)).toEqual(TERMINAL);
    expect(conditionOf(refused, "ACK.ResourceSynced")).toMatchObject({
      message: "Resource not synced",
      reason: expect.stringMatching(/^InvalidAttributeValue: .*VisibilityTimeout/),
    });
    expect(refused.status.observed?.delaySeconds).toBe(moment === "update" ? "9" : undefined);
    expect(await object.event("Refused")).toEqual({ type: "Warning", reason: "Refused", message: messageOf(refused) });
    await object.edit({ visibilityTimeout: 7 });
    expect(conditionsOf(await object.ready())).toEqual(SYNCED);
    expect(await queue.timeout()).toBe("7");
  });

  test.each(["fail", "throttle", "deny"] as const)("are recoverable while updates %s", async (kind) => {
    const queue = queueIn(world);
    const object = await queue.apply();
    await object.ready();
    await queue.outside.set({ DelaySeconds: "9" });
    const fault = world.lab.proxy.inject({ action: "SetQueueAttributes", body: queue.name }, kind);
    await object.edit({ visibilityTimeout: 7 });
    const failed = await object.has("ACK.Recoverable");
    expect(conditionsOf(failed)).toEqual(RECOVERABLE);
    expect(messageOf(failed, "ACK.ResourceSynced")).toBe(
      "Unable to determine if desired resource state matches latest observed state",
    );
    expect(messageOf(failed)).toMatch(/^\w+: .*sqs:SetQueueAttributes/);
    expect(failed.status.observed).toMatchObject({ delaySeconds: "9", visibilityTimeout: "30" });
    fault.remove();
    expect(conditionsOf(await object.ready())).toEqual(SYNCED);
    expect(await queue.timeout()).toBe("7");
  });

  test.each([
    ["CreateQueue", "fail"],
    ["GetQueueAttributes", "deny"],
  ] as const)("of a new queue are recoverable while calls of %s %s", async (action, kind) => {
    const queue = queueIn(world);
    const fault = world.lab.proxy.inject({ action, body: queue.name }, kind);
    const object = await queue.apply();
    const failed = await object.has("ACK.Recoverable");
    expect(conditionsOf(failed)).toEqual(RECOVERABLE);
    expect(messageOf(failed)).toContain(`sqs:${action}`);
    expect(await queue.exists()).toBe(false);
    fault.remove();
    await object.ready();
  });

  test("say Reconciling while the cloud does not show a new queue", async () => {
    const queue = queueIn(world);
    const absent = { code: "QueueDoesNotExist", message: "The specified queue does not exist." };
    const fault = world.lab.proxy.inject({ action: "GetQueueAttributes", body: queue.name }, absent);
    const object = await queue.apply();
    const working = await object.has("Reconciling");
    expect(conditionsOf(working)).toEqual(["ACK.ResourceSynced=False", "Ready=False", "Reconciling=True"]);
    expect(messageOf(working, "ACK.ResourceSynced")).toBe("Resource not synced");
    fault.remove();
    await object.ready();
    expect(queue.writes()).toEqual(["CreateQueue"]);
  });

  test.each([
    [{ visibilityTimeout: "soon" }, 'spec.visibilityTimeout is "soon", but must be a whole number'],
    [{ fifoQueue: "yes" }, 'spec.fifoQueue is "yes", but must be true or false'],
    [{ queueName: "a/b" }, "spec.queueName must be 1 to 80 letters"],
    [{ policy: "{" }, "spec.policy"],
  ])("name the field in %o, with no cloud call", async (spec, message) => {
    const queue = queueIn(world);
    expect(messageOf(await (await queue.apply(spec)).has("ACK.Terminal"))).toContain(message);
    expect(queue.calls()).toEqual([]);
  });

  test("warn of a misspelt annotation", async () => {
    const object = await queueIn(world).apply({}, { annotations: { "moorline.dev/pasued": "true" } });
    expect(messageOf(await object.ready(), "ACK.Advisory")).toContain("moorline.dev/pasued is not known");
  });

  test("name a denied action, and the one key rotates once it is allowed", async () => {
    const description = uniqueName("key");
    const writes = world.watchWrites(description);
    const fault = world.lab.proxy.inject({ action: "EnableKeyRotation" }, "deny");
    const object = await world.create("Key", description, { description, enableKeyRotation: true });
    const denied = await object.has("ACK.Recoverable");
    expect(messageOf(denied)).toContain("Allow kms:EnableKeyRotation");
    fault.remove();
    await object.ready();
    expect((await world.aws.kms.getKeyRotationStatus({ KeyId: denied.status.keyID })).KeyRotationEnabled).toBe(true);
    expect(writes()).toEqual(["CreateKey"]);
  });

  test("come with Events for a create, an update, repaired drift and a delete", async () => {
    const queue = queueIn(world);
    const object = await queue.apply();
    await object.ready();
    await object.edit({ delaySeconds: 5, visibilityTimeout: 7 });
    await object.ready();
    await queue.outside.set({ DelaySeconds: "9" });
    await object.resync();
    await object.remove();
    await object.event("Deleted");
    expect((await object.events()).map(({ message }) => message).sort()).toEqual([
      `Created ${queue.name}`,
      `Deleted ${queue.name}`,
      "Repaired drift in spec.delaySeconds",
      "Updated spec.delaySeconds, spec.visibilityTimeout",
    ]);
  });
});

test("a key whose tags nobody may read does not stop a new one", async () => {
  const sealed = (await world.aws.kms.createKey({})).KeyMetadata?.KeyId;
  world.lab.proxy.inject({ action: "ListResourceTags", body: sealed }, "deny");
  const ready = await (await world.create("Key", uniqueName("key"), {})).ready();
  expect(ready.status.keyID).not.toBe(sealed);
  expect(messageOf(ready, "ACK.Advisory")).toContain("could not read 1");
});

test("none of these faults has put a stack trace in the log", () => {
  expect(world.operator.log()).toContain("InvalidClientTokenId");
  expect(world.operator.log()).not.toMatch(/\bat .*\.js:\d+/);
});
