import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createTable } from "../../dev/lab/scalable-resources.ts";
import { APPLICATION, APPLICATION_SERVICES, expectApplication, expectNoApplication } from "../support/application.ts";
import { groupId, writesOfResyncs } from "../support/azure.ts";
import { plan } from "../support/commands.ts";
import { AKS, EXAMPLES, exampleObjects, kindNameOf, WEB_SERVICE } from "../support/example.ts";
import { conditionOf } from "../support/handle.ts";
import { DECLARED, NETWORK, NETWORK_SERVICES, networkCounts } from "../support/network.ts";
import { useWorld } from "../support/world.ts";

const world = useWorld({
  stockEmulator: true,
  services: [
    "applicationautoscaling",
    ...APPLICATION_SERVICES,
    ...NETWORK_SERVICES,
    "resources",
    "storage/StorageAccount",
  ],
});

/** Applies the file, and returns a handle for each of its objects. */
async function apply(file: string) {
  await world.lab.cluster.kubectl(["apply", "-f", EXAMPLES + file]);
  return exampleObjects(file)
    .filter(({ kind }) => kind !== "Secret")
    .map((object) => world.handle(kindNameOf(object), object.metadata.name));
}

async function settle(handles) {
  for (const handle of handles) await handle.ready();
  await Promise.all(handles.map((handle) => world.expectQuiet(handle)));
}

function remove(file: string) {
  return world.lab.cluster.kubectl(["delete", "--timeout=60s", "-f", EXAMPLES + file]);
}

function createQueue(name: string) {
  return world.aws.sqs.createQueue({ QueueName: `moorline-example-${name}`, Attributes: { VisibilityTimeout: "300" } });
}

async function queue(name: string) {
  const { QueueUrls: [QueueUrl] = [] } = await world.aws.sqs.listQueues({
    QueueNamePrefix: `moorline-example-${name}`,
  });
  return QueueUrl && (await world.aws.sqs.getQueueAttributes({ QueueUrl, AttributeNames: ["All"] })).Attributes;
}

const CHECKS = {
  async "1-upsert.yaml"(file: string) {
    await createQueue("orders");
    await settle(await apply(file));
    expect(await queue("orders")).toMatchObject({ VisibilityTimeout: "30" });
    await remove(file);
    expect(await queue("orders")).toBeUndefined();
  },

  async "2-server-defaults.yaml"(file: string) {
    const targets = async () =>
      (await world.aws.autoScaling.describeScalableTargets({ ServiceNamespace: "dynamodb" })).ScalableTargets;
    await createTable(world.lab.emulator.url, "moorline-example-sessions");
    await settle(await apply(file));
    expect(await targets()).toMatchObject([
      { ResourceId: "table/moorline-example-sessions", MinCapacity: 1, MaxCapacity: 5 },
    ]);
    await remove(file);
    expect(await targets()).toEqual([]);
  },

  async "3-already-there.yaml"(file: string) {
    const timeouts = () =>
      Promise.all(["billing", "audit", "archive"].map(async (name) => (await queue(name))?.VisibilityTimeout));
    await settle(await apply(file));
    expect(await timeouts()).toEqual(["60", "60", "60"]);
    await remove(file);
    expect(await timeouts()).toEqual([undefined, undefined, "60"]);

    await createQueue("billing");
    await createQueue("audit");
    const [billing, ...others] = await apply(file);
    await billing.because("AlreadyExists");
    await settle(others);
    await remove(file);
    expect(await timeouts()).toEqual(["300", "300", "60"]);
  },

  async "4-conditions.yaml"(file: string) {
    const [uploads] = await apply(file);
    const refused = await uploads.has("ACK.Terminal");
    expect(conditionOf(refused, "ACK.Terminal").message).toContain("InvalidAttributeValue");
    expect(conditionOf(refused, "ACK.ResourceSynced").status).toBe("False");
    expect(await queue("uploads")).toBeUndefined();

    await uploads.edit({ maximumMessageSize: 1024 });
    await settle([uploads]);
    expect(await queue("uploads")).toMatchObject({ MaximumMessageSize: "1024" });
    await remove(file);
    expect(await queue("uploads")).toBeUndefined();
  },

  async "5-references.yaml"(file: string) {
    const [payments, key] = await apply(file);
    await settle([payments, key]);
    const KeyId = (await key.get()).status.keyID;
    expect(await queue("payments")).toMatchObject({ KmsMasterKeyId: KeyId });
    expect(JSON.stringify((await payments.get()).spec)).not.toContain(KeyId);
    await remove(file);
    expect(await queue("payments")).toBeUndefined();
    expect((await world.aws.kms.describeKey({ KeyId })).KeyMetadata.KeyState).toBe("PendingDeletion");
  },

  async "7-plan.yaml"(file: string) {
    await createQueue("invoices");
    const { stdout } = await plan(world, readFileSync(EXAMPLES + file, "utf8"));
    expect(readFileSync("README.md", "utf8"), "The README shows this plan").toContain(`\`\`\`text\n${stdout}\`\`\``);
    await settle(await apply(file));
    expect(await queue("invoices")).toMatchObject({ VisibilityTimeout: "30", KmsMasterKeyId: expect.any(String) });
    await remove(file);
    expect(await queue("invoices")).toBeUndefined();
  },

  async "6-azure.yaml"(file: string) {
    const [account, group] = await apply(file);
    const id = (await account.ready()).status.id;
    expect(await writesOfResyncs(world, account)).toEqual([]);
    expect(world.lab.arm.resources.get(id).sku.name).toBe("Standard_LRS");
    await remove(file);
    expect(world.lab.arm.resources.get(groupId(group.name))).toBeUndefined();
  },

  async [APPLICATION](file: string) {
    await settle(await apply(file));
    await expectApplication(world);
    await remove(file);
    await expectNoApplication(world);
  },

  // Stock moto keeps a deleted subnet's associations, so the network cannot be deleted here. Its own test does that.
  async [NETWORK](file: string) {
    const handles = await apply(file);
    // Stock moto describes no parameter, so this one counts as static. The process that set it would delay the database.
    await world.handle("DBParameterGroup", "shop").ready();
    await world.restart();
    await settle(handles);
    expect(await networkCounts(world)).toEqual(DECLARED);
  },
};

// One at a time, so that "quiet" can mean no cloud write at all.
describe("on stock moto", () => {
  // AKS has a file of its own, whose lab has a database. So has the web service, since stock moto cannot delete its cache's subnet group.
  test.each(readdirSync(EXAMPLES).filter((file) => ![AKS, WEB_SERVICE].includes(file)))(
    "%s does what it says",
    async (file) => {
      expect(Object.keys(CHECKS), "Every example needs a check").toContain(file);
      await CHECKS[file](file);
    },
  );
});
