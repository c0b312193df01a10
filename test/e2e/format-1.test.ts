import { SNS } from "@aws-sdk/client-sns";
import { beforeAll, describe, expect, test } from "vitest";
import { ACCOUNT, clientOf } from "../../dev/lab/aws.ts";
import { claimIn, golden, OBJECTS } from "../format-1/golden.ts";
import { restore, restoreInput } from "../format-1/restore.ts";
import { KEEPS, OWNER_TAG, PAUSED } from "../support/annotations.ts";
import { ASO } from "../support/azure.ts";
import { eventually, type Handle } from "../support/handle.ts";
import { useWorld } from "../support/world.ts";

const world = useWorld({
  services: ["kms", "secretsmanager", "sns", "sqs", "network/VirtualNetwork", "resources", "storage/StorageAccount"],
  flags: false,
});
const handles: Record<string, Handle> = {};

beforeAll(async () => {
  const input = await restoreInput(world, "sent");
  handles.group = await restore(world, "group");
  const { uid } = (await handles.group.get()).metadata;
  const owner = [golden("creating").object.metadata.ownerReferences[0].uid, uid];
  for (const { label } of OBJECTS) handles[label] ??= await restore(world, label, label === "sent" ? input : [owner]);
  await world.start();
});

/** Resolves once the operator has finished a reconcile, with the claim still that of the golden object. */
async function open(label: string) {
  await handles[label].resync();
  const object = await handles[label].ready();
  const { state, token } = claimIn(golden(label).object);
  expect(claimIn(object)).toMatchObject({ version: 1, state, token });
  return object;
}

/** The operator's writes to AWS that have this text, but for those of tags. */
const writesTo = (text: string) =>
  world.lab.proxy.calls
    .filter(({ write, action, body }) => write && !action.includes("Tag") && body.includes(text))
    .map(({ action }) => action);

describe.concurrent("a queue in format 1", () => {
  const queueOf = (label: string) => {
    const { queueName } = golden(label).object.spec;
    const address = { QueueUrl: `${world.lab.emulator.url}/${ACCOUNT}/${queueName}` };
    const { sqs } = world.aws;
    return {
      writes: () => writesTo(queueName),
      attributes: async () => (await sqs.getQueueAttributes({ ...address, AttributeNames: ["All"] })).Attributes,
      owner: async () => (await sqs.listQueueTags(address)).Tags?.[OWNER_TAG],
      exists: async () => (await sqs.listQueues({ QueueNamePrefix: queueName })).QueueUrls?.length === 1,
    };
  };

  test.each([
    { label: "seen", writes: [] },
    { label: "done", writes: [] },
    { label: "hashed", writes: [] },
    { label: "adopted", writes: [] },
    { label: "ifExists", writes: [], kept: true },
    { label: "released", writes: [], kept: true },
    { label: "repeated", writes: ["CreateQueue"] },
    { label: "closed", writes: ["CreateQueue"] },
  ])("opens, resets a field that it held, and is deleted: $label", async ({ label, writes, kept = false }) => {
    const [queue, handle] = [queueOf(label), handles[label]];
    // A create after a refusal has a new token.
    await (label === "closed" ? handle.ready() : open(label));
    expect(queue.writes()).toEqual(writes);
    if (!kept)
      expect(await queue.owner()).toBe(golden(label).tags?.[OWNER_TAG] ?? `created:lab/default/${handle.name}`);
    await handle.edit({ visibilityTimeout: "60", delaySeconds: null });
    await handle.ready();
    expect(await queue.attributes()).toMatchObject({ VisibilityTimeout: "60", DelaySeconds: "0" });
    // The object of a repeated create outlasts its queue for as long as the earlier request could still land.
    await (label === "repeated" ? handle.delete() : handle.remove());
    await eventually(async () => expect(await queue.exists()).toBe(kept));
  });

  test.each([
    ["watched", "Synced"],
    ["lostTo", "OwnedByAnotherCluster"],
  ])("that is not its object's takes no edit, and stays: %s", async (label, reason) => {
    const [queue, handle] = [queueOf(label), handles[label]];
    await handle.edit({ visibilityTimeout: "60" });
    await handle.resync();
    await handle.because(reason);
    await handle.remove();
    expect([queue.writes(), await queue.owner()]).toEqual([[], golden(label).tags[OWNER_TAG]]);
    expect(await queue.attributes()).toMatchObject({ VisibilityTimeout: "45" });
  });
});

test.concurrent.each([
  { label: "unreadable", writes: [] },
  { label: "keeps", writes: [] },
  { label: "restoring", writes: ["EnableKey"] },
])("a key in format 1 opens, takes an edit and is deleted: $label", async ({ label, writes }) => {
  const [{ kms }, handle] = [world.aws, handles[label]];
  const KeyId = (await open(label)).status.keyID;
  const state = async () => (await kms.describeKey({ KeyId })).KeyMetadata.KeyState;
  expect([writesTo(KeyId).filter((action) => action !== "CancelKeyDeletion"), await state()]).toEqual([
    writes,
    "Enabled",
  ]);
  await handle.edit({ enableKeyRotation: true });
  await handle.ready();
  expect((await kms.getKeyRotationStatus({ KeyId })).KeyRotationEnabled).toBe(true);
  await handle.delete();
  if (label === "keeps") {
    await handle.because("NeededByKeptResource");
    expect(await state()).toBe("Enabled");
    await handle.annotate({ [KEEPS]: null });
  }
  await handle.gone();
  expect(await state()).toBe("PendingDeletion");
});

// The record of the second names a version that the input no longer has.
test.concurrent.each([
  ["sent", "rotated since"],
  ["recreated", "first"],
])("a secret in format 1 is sent its value only if its input has changed: %s", async (label, value) => {
  const [{ secretsManager }, handle, SecretId] = [world.aws, handles[label], label];
  await open(label);
  await handle.edit({ description: "second" });
  await handle.ready();
  expect((await secretsManager.describeSecret({ SecretId })).Description).toBe("second");
  expect((await secretsManager.getSecretValue({ SecretId })).SecretString).toBe(value);
  await handle.remove();
  expect((await secretsManager.describeSecret({ SecretId })).DeletedDate).toBeDefined();
});

test.concurrent("a value whose digest is in format 1 is sent again only once it is edited", async () => {
  const handle = handles.digests;
  await open("digests");
  expect(writesTo(handle.name)).toEqual([]);
  await handle.edit({ platformCredential: "second" });
  await handle.ready();
  expect(writesTo(handle.name)).toEqual(["SetPlatformApplicationAttributes"]);
  await handle.remove();
  expect((await clientOf(SNS, world.lab).listPlatformApplications({})).PlatformApplications).toEqual([]);
});

describe("an Azure object in format 1", () => {
  const idOf = (label: string) => golden(label).object.metadata.annotations[`${ASO}resource-id`];
  const live = (label: string) => world.lab.arm.resources.get(idOf(label));
  const putsTo = (label: string) =>
    world.lab.arm.calls.filter(({ action, path }) => action === "PUT" && path === idOf(label));

  function expectPolled(label: string) {
    const { operation, location } = golden(label).object.status.moorline.pending;
    expect(world.lab.arm.calls.map(({ path }) => path)).toContain(new URL(operation ?? location).pathname);
  }

  test("follows the deletion that it had begun, and finishes it", async () => {
    await handles.deleting.gone();
    expectPolled("deleting");
    expect(live("deleting")).toBeUndefined();
  });

  // The group comes last, since it holds the account.
  test.each(["creating", "answers", "inherited", "group"])(
    "opens with no PUT, takes an edit and is deleted: %s",
    async (label) => {
      const handle = handles[label];
      if (label === "inherited") await handle.annotate({ [PAUSED]: null }).then(() => handle.resync());
      const { metadata } = await (label === "inherited" ? handle.because("Succeeded") : open(label));
      if (label === "creating") expectPolled(label);
      expect(putsTo(label)).toEqual([]);
      for (const key of [`${ASO}resource-id`, "moorline.dev/owner-kinds"])
        expect(metadata.annotations[key]).toBe(golden(label).object.metadata.annotations[key]);
      await handle.edit({ tags: { team: "payments" } });
      await handle.ready();
      expect(live(label).tags).toMatchObject({ team: "payments" });
      await handle.remove();
      expect(live(label)).toBeUndefined();
    },
  );
});
