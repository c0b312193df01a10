import { beforeEach, describe, expect, test } from "vitest";
import { Refusal, type ResourceType } from "../../dev/cloud-control/resource-type.ts";
import { MINUTE } from "../../src/util/clock.ts";
import { changesOf, importAws, listOf, objectsIn } from "../support/commands.ts";
import { messageOf } from "../support/handle.ts";
import { useInProcessWorld } from "../support/in-process/world.ts";
import { manifest } from "../support/world.ts";

const world = useInProcessWorld({ services: ["cloudcontrol", "sqs", "kms"] });

const OWNER = "services.k8s.aws/owner";
const text = { type: "string" };
const object = (properties: object) => ({ type: "object", properties, additionalProperties: false });
const pointers = (...paths: string[]) => paths.map((path) => `/properties/${path}`);
const handlers = { create: {}, read: {}, update: {}, delete: {}, list: {} };

/** Named by its manifest, and tagged by a list. */
const STORE = {
  typeName: "Lab::Data::Store",
  ...object({
    Name: text,
    Arn: text,
    Engine: text,
    Size: { type: "integer" },
    Password: text,
    Seed: text,
    Peer: text,
    Zones: { type: "array", insertionOrder: false, items: text },
    Rules: { type: "array", items: object({ Port: { type: "integer" }, Protocol: text }) },
    Backup: { $ref: "#/definitions/Backup" },
    Policy: { type: ["object", "string"] },
    Tags: { type: "array", insertionOrder: false, items: object({ Key: text, Value: text }) },
  }),
  definitions: { Backup: object({ Days: { type: "integer" }, Window: text }) },
  primaryIdentifier: pointers("Name"),
  readOnlyProperties: pointers("Arn"),
  createOnlyProperties: pointers("Name", "Engine", "Seed"),
  writeOnlyProperties: pointers("Password", "Seed"),
  handlers,
};

/** Named by AWS, and tagged by a map. */
const LINK = {
  typeName: "Lab::Network::Link",
  ...object({ Id: text, Target: text, Tags: { type: "object" } }),
  primaryIdentifier: pointers("Id"),
  readOnlyProperties: pointers("Id"),
  handlers,
};

const UNTAGGED = { ...LINK, typeName: "Lab::Network::Note", tagging: { taggable: false } };

let stores: ResourceType;
let links: ResourceType;
let notes: ResourceType;
beforeEach(() => {
  const { cloudControl } = world.lab;
  cloudControl.paused = false;
  cloudControl.finishAll();
  [stores, links, notes] = [STORE, LINK, UNTAGGED].map((schema) => cloudControl.register(schema));
});

const storeSpec = (properties = {}, rest = {}) => ({
  type: STORE.typeName,
  properties: { Name: "orders", ...properties },
  ...rest,
});
const store = (properties = {}, rest = {}, annotations = {}) =>
  world.create("AwsResource", "orders", storeSpec(properties, rest), { annotations });
const link = (type = LINK.typeName) => world.create("AwsResource", "link", { type, properties: { Target: "a" } });
const live = () => stores.resources.get("orders");
const tagsOf = ({ Tags = [] }) => Object.fromEntries(Tags.map(({ Key, Value }) => [Key, Value]));
const password = (value: string) => ({ kind: "Secret", metadata: { name: "db" }, stringData: { key: value } });
const FROM_SECRET = { secrets: { Password: { name: "db", key: "key" } } };

function watchPatches() {
  const calls = world.watchCalls("PatchDocument");
  return () => calls().map(({ body }) => JSON.parse(JSON.parse(body).PatchDocument));
}

async function edited(handle, properties: object) {
  await handle.edit({ properties });
  return handle.ready();
}

describe("a resource's life", () => {
  test("is one tagged create, no write when settled, and a delete", async () => {
    const writes = world.watchWrites();
    const handle = await store({ Size: 1, Tags: [{ Key: "team", Value: "shop" }] });
    const { status } = await handle.ready();
    expect(status).toMatchObject({
      identifier: "orders",
      properties: { Arn: live().Arn },
      ackResourceMetadata: { arn: live().Arn },
    });
    expect(tagsOf(live())).toMatchObject({ team: "shop", [OWNER]: "created:lab/default/AwsResource:orders" });
    await world.expectQuiet(handle);
    await handle.remove();
    expect([writes(), stores.resources.size]).toEqual([["CreateResource", "DeleteResource"], 0]);
  });

  test.each([LINK, UNTAGGED])("follows the identifier that AWS gives a $typeName", async ({ typeName }) => {
    const { resources } = world.lab.cloudControl.typeOf(typeName);
    const handle = await link(typeName);
    const { status } = await handle.ready();
    await edited(handle, { Target: "b" });
    expect([...resources]).toEqual([[status.identifier, expect.objectContaining({ Target: "b" })]]);
    await world.expectQuiet(handle);
    await handle.remove();
    expect(resources.size).toBe(0);
  });

  test("is not Ready while its create runs", async () => {
    world.lab.cloudControl.paused = true;
    const handle = await link();
    await handle.because("CloudBusy");
    world.lab.cloudControl.paused = false;
    await handle.ready();
    expect(links.resources.size).toBe(1);
  });

  test("ends with a released tag where it is retained", async () => {
    const handle = await store({}, {}, { "services.k8s.aws/deletion-policy": "retain" });
    await handle.ready();
    await handle.remove();
    world.lab.cloudControl.finishAll();
    expect(tagsOf(live())[OWNER]).toBe("released:lab/default/AwsResource:orders");
  });

  test("does not begin again when a store of data has gone", async () => {
    const handle = await store();
    await handle.ready();
    await handle.ageClaim();
    stores.resources.clear();
    await handle.resync();
    await handle.because("ResourceLost");
    expect(stores.resources.size).toBe(0);
  });
});

describe("an update", () => {
  test("patches only what differs, and keeps what is not declared", async () => {
    const handle = await store({ Size: 1, Backup: { Days: 7 } });
    await handle.ready();
    Object.assign(live(), { Peer: "theirs", Backup: { Days: 7, Window: "night" } });
    const patches = watchPatches();
    await edited(handle, { Backup: { Days: 14 } });
    expect(patches()).toEqual([[{ op: "replace", path: "/Backup/Days", value: 14 }]]);
    expect(live()).toMatchObject({ Peer: "theirs", Backup: { Days: 14, Window: "night" } });
  });

  test("repairs drift", async () => {
    const handle = await store({ Size: 1 });
    await handle.ready();
    live().Size = 9;
    await handle.resync();
    await handle.ready();
    expect(live().Size).toBe(1);
  });

  test("is not made for another order, added members, or another spelling of a document", async () => {
    const Policy = { Statement: [{ Effect: "Allow", Action: ["s3:GetObject"], Resource: "*" }] };
    stores.handler = (model) => ({
      ...model,
      Size: "1",
      Zones: model.Zones.toReversed(),
      Rules: model.Rules.map((rule) => ({ Protocol: "tcp", ...rule })),
      Policy: JSON.stringify({ Statement: [{ ...Policy.Statement[0], Action: "s3:GetObject" }] }),
    });
    const patches = watchPatches();
    const handle = await store({ Size: 1, Zones: ["a", "b"], Rules: [{ Port: 80 }], Policy });
    await handle.ready();
    await world.expectQuiet(handle);
    expect(patches()).toEqual([]);
  });

  test("is made for another order, where order matters", async () => {
    const handle = await store({ Rules: [{ Port: 80 }, { Port: 443 }] });
    await handle.ready();
    await edited(handle, { Rules: [{ Port: 443 }, { Port: 80 }] });
    expect(live().Rules).toEqual([{ Port: 443 }, { Port: 80 }]);
  });

  test("of a create-only property is refused before any write", async () => {
    const handle = await store({ Engine: "a" });
    await handle.ready();
    const writes = world.watchWrites();
    await handle.edit({ properties: { Engine: "b" } });
    expect(messageOf(await handle.has("ACK.Terminal"))).toContain("properties.Engine");
    expect(writes()).toEqual([]);
  });

  test("leaves the value of a property that is no longer declared", async () => {
    const handle = await store({ Backup: { Days: 7 }, Size: 1 });
    await handle.ready();
    await edited(handle, { Backup: null, Size: 2 });
    expect(live()).toMatchObject({ Backup: { Days: 7 }, Size: 2 });
  });

  test("removes a property that is declared as empty", async () => {
    const handle = await store({ Size: 1 });
    await handle.ready();
    await edited(handle, { Size: "" });
    expect(live()).not.toHaveProperty("Size");
  });

  test("of tags keeps the owner tag, and other people's", async () => {
    const handle = await store({ Tags: [{ Key: "old", Value: "1" }] });
    await handle.ready();
    live().Tags.push({ Key: "theirs", Value: "2" });
    await edited(handle, { Tags: [{ Key: "new", Value: "3" }] });
    const { old, ...rest } = tagsOf(live());
    expect([old, rest]).toMatchObject([undefined, { new: "3", [OWNER]: "created:lab/default/AwsResource:orders" }]);
  });

  test("that its handler fails shows the handler's message", async () => {
    const handle = await store({ Size: 1 });
    await handle.ready();
    stores.handler = () => {
      throw new Refusal("InvalidRequest", "Size is too large");
    };
    await handle.edit({ properties: { Size: 1000 } });
    expect(messageOf(await handle.has("ACK.Terminal"))).toContain("Size is too large");
  });

  test("leaves a property whose drift is ignored", async () => {
    const handle = await store({ Size: 1 }, {}, { "services.k8s.aws/ignore-field-drift": "spec.properties.Size" });
    await handle.ready();
    live().Size = 9;
    await world.expectQuiet(handle);
  });
});

describe("a write-only property", () => {
  test("goes with every patch, unless it is create-only, and is sent again when it changes", async () => {
    const handle = await store({ Password: "one", Seed: "s", Size: 1 });
    await handle.ready();
    await world.expectQuiet(handle);
    await edited(handle, { Size: 2, Tags: [{ Key: "a", Value: "b" }] });
    expect(live()).toMatchObject({ Password: "one", Size: 2 });
    await edited(handle, { Password: "two" });
    expect(live().Password).toBe("two");
  });

  test("comes from a Secret, follows it, and is shown nowhere", async () => {
    await world.createInput(password("first-secret"));
    const handle = await store({ Size: 1 }, FROM_SECRET);
    await handle.ready();
    await world.expectQuiet(handle);
    await edited(handle, { Size: 2 });
    expect(live().Password).toBe("first-secret");
    await world.api("DELETE", "/api/v1/namespaces/default/secrets/db");
    await world.createInput(password("second-secret"));
    await handle.resync();
    const shown = JSON.stringify([await handle.ready(), await handle.events(), world.operator.log()]);
    expect(live().Password).toBe("second-secret");
    expect(shown).not.toMatch(/(first|second)-secret/);
  });

  test("from a Secret is not lost when its resource is retained", async () => {
    await world.createInput(password("first-secret"));
    const handle = await store({}, FROM_SECRET, { "services.k8s.aws/deletion-policy": "retain" });
    await handle.ready();
    await handle.remove();
    world.lab.cloudControl.finishAll();
    expect(live().Password).toBe("first-secret");
  });
});

describe("a list", () => {
  const Users = { type: "array", items: object({ Name: text, Id: text, Password: text }) };
  /** The operator keeps a schema that it has read, so each test has a type of its own. */
  const withUsers = (typeName: string, more: object) => {
    stores = world.lab.cloudControl.register({
      ...STORE,
      typeName,
      properties: { ...STORE.properties, Users },
      ...more,
    });
    return typeName;
  };

  async function expectCompared(handle) {
    const writes = world.watchWrites();
    expect((await handle.ready()).status.observed.properties.Users).toEqual([{ Name: "ann" }]);
    expect(writes()).not.toContain("UpdateResource");
  }

  test("is compared though its items have a read-only member", async () => {
    const type = withUsers("Lab::Data::Team", { readOnlyProperties: pointers("Arn", "Users/*/Id") });
    stores.handler = (model) => ({ ...model, Users: model.Users.map((user) => ({ ...user, Id: "1" })) });
    await expectCompared(await store({ Users: [{ Name: "ann" }] }, { type }));
  });

  test("is compared though an item has a member from a Secret", async () => {
    const type = withUsers("Lab::Data::Broker", { writeOnlyProperties: pointers("Users/*/Password") });
    await world.createInput(password("first-secret"));
    const secrets = { "Users.0.Password": { name: "db", key: "key" } };
    await expectCompared(await store({ Users: [{ Name: "ann" }] }, { type, secrets }));
    expect(live().Users).toEqual([{ Name: "ann", Password: "first-secret" }]);
  });
});

test.each([
  ["StreamKey", "Value", ["Id", "Value"]],
  ["ApiKey", "Value", ["Id"]],
  ["Channel", "IngestToken", ["Id", "IngestToken"]],
])("status does not show a %s's %s", async (name, property, readOnly) => {
  const typeName = `Lab::Network::${name}`;
  const properties = { ...LINK.properties, [property]: text };
  const schema = { ...LINK, typeName, properties, readOnlyProperties: pointers(...readOnly) };
  world.lab.cloudControl.register(schema).handler = (model) => ({ ...model, [property]: "issued-secret" });
  expect(JSON.stringify(await (await link(typeName)).ready())).not.toContain("issued-secret");
});

test("a create whose request AWS has forgotten blocks, and says what to do", async () => {
  world.lab.cloudControl.paused = true;
  const handle = await link();
  await handle.because("CloudBusy");
  const writes = world.watchWrites();
  const forgotten = world.lab.proxy.inject(
    { service: "cloudcontrolapi", action: "GetResourceRequestStatus" },
    { code: "RequestTokenNotFoundException", status: 404 },
  );
  expect(messageOf(await handle.because("CreateUnknown"))).toContain("adoption-fields");
  await handle.annotate({ "services.k8s.aws/deletion-policy": "retain" });
  await handle.remove();
  forgotten.remove();
  expect(writes()).toEqual([]);
});

describe("a reference", () => {
  const from = (target: object) => ({ references: { Peer: { from: target } } });

  test("waits for another AwsResource, and then has its identifier", async () => {
    const handle = await store({}, from({ group: "aws.moorline.dev", kind: "AwsResource", name: "link" }));
    await handle.because("ReferenceNotReady");
    const target = await link();
    await handle.ready();
    expect(live().Peer).toBe((await target.get()).status.identifier);
    await world.expectQuiet(handle);
    const deletes = world.watchCalls("Identifier");
    await Promise.all([handle.remove(), target.remove()]);
    const deleted = deletes().filter(({ action }) => action === "DeleteResource");
    expect(deleted.map(({ body }) => JSON.parse(body).TypeName)).toEqual([STORE.typeName, LINK.typeName]);
  });

  test("reads a path of one of ACK's kinds", async () => {
    const path = "status.ackResourceMetadata.arn";
    const handle = await store({}, from({ group: "sqs.services.k8s.aws", kind: "Queue", name: "jobs", path }));
    await world.create("Queue", "jobs", { queueName: "jobs" });
    await handle.ready();
    expect(live().Peer).toBe("arn:aws:sqs:us-west-2:123456789012:jobs");
  });
});

test("a KMS key is not deleted while a resource uses it, even a retained one", async () => {
  const key = await world.create("Key", "data", {});
  const { arn } = (await key.ready()).status.ackResourceMetadata;
  const handle = await store({ Peer: arn });
  await handle.ready();
  await key.delete();
  await key.because("InUse");
  await handle.annotate({ "services.k8s.aws/deletion-policy": "retain" });
  await handle.remove();
  await key.because("NeededByKeptResource");
  expect((await world.aws.kms.describeKey({ KeyId: arn })).KeyMetadata.KeyState).toBe("Enabled");
});

describe("a resource that exists", () => {
  const ADOPT = {
    "services.k8s.aws/adoption-policy": "adopt",
    "services.k8s.aws/adoption-fields": '{"identifier": "orders"}',
  };

  test("is neither changed nor deleted by an object that does not adopt it", async () => {
    stores.resources.set("orders", { Name: "orders", Size: 5 });
    const writes = world.watchWrites();
    const handle = await store({ Size: 1 });
    await handle.because("AlreadyExists");
    await handle.remove();
    expect([writes(), live()]).toEqual([[], { Name: "orders", Size: 5 }]);
  });

  test("is not deleted by an object whose create it came before", async () => {
    world.lab.cloudControl.paused = true;
    const handle = await store();
    await handle.because("CloudBusy");
    stores.resources.set("orders", { Name: "orders", Size: 5 });
    world.lab.cloudControl.paused = false;
    await handle.has("ACK.Terminal");
    await handle.remove();
    expect(live()).toEqual({ Name: "orders", Size: 5 });
  });

  test("is not adopted from an object of another kind, even of the same name", async () => {
    stores.resources.set("orders", { Name: "orders", Tags: [{ Key: OWNER, Value: "created:lab/default/orders" }] });
    const writes = world.watchWrites();
    const handle = await store({}, {}, ADOPT);
    expect(messageOf(await handle.because("OwnedByAnotherObject"))).toContain("AnotherKind:orders");
    await handle.remove();
    expect(writes()).toEqual([]);
  });

  test("is not adopted by one of ACK's kinds from an AwsResource", async () => {
    const tags = { [OWNER]: "created:lab/default/AwsResource:theirs" };
    await world.aws.sqs.createQueue({ QueueName: "theirs", tags });
    const annotations = { "services.k8s.aws/adoption-policy": "adopt-or-create" };
    const queue = await world.create("Queue", "theirs", { queueName: "theirs" }, { annotations });
    expect(messageOf(await queue.because("OwnedByAnotherObject"))).toContain("AwsResource:theirs");
  });

  test("is imported without its secrets, and adopted with no write but the tag", async () => {
    for (const Name of ["orders", "b", "c"])
      stores.resources.set(Name, { Name, Arn: "arn:a", Size: 5, Password: "hidden", Backup: { Days: 7 } });
    const { code, stdout } = await importAws(world, "--aws-types", STORE.typeName);
    const objects = objectsIn(stdout);
    const { spec, metadata } = objects.find(({ metadata }) => metadata.name === "orders");
    expect([code, objects.length, spec]).toEqual([0, 3, storeSpec({ Size: 5, Backup: { Days: 7 } })]);
    const patches = watchPatches();
    await (await world.create("AwsResource", "orders", spec, metadata)).ready();
    expect(patches().flat()).toEqual([expect.objectContaining({ op: "add", path: "/Tags" })]);
  });
});

describe("a create whose reply is lost", () => {
  const loseReplies = () =>
    world.lab.proxy.inject({ service: "cloudcontrolapi", action: "CreateResource" }, "drop-reply");

  test.each([STORE, LINK, UNTAGGED])("makes one $typeName, which its object deletes", async ({ typeName }) => {
    const { resources } = world.lab.cloudControl.typeOf(typeName);
    const lost = loseReplies();
    const handle = await (typeName === STORE.typeName ? store() : link(typeName));
    await handle.has("ACK.Recoverable");
    lost.remove();
    await handle.ready();
    world.lab.cloudControl.finishAll();
    expect(resources.size).toBe(1);
    await handle.remove();
    expect(resources.size).toBe(0);
  });

  test("is not repeated once its token has expired", async () => {
    const lost = loseReplies();
    const handle = await link(UNTAGGED.typeName);
    await handle.has("ACK.Recoverable");
    await handle.annotate({ "moorline.dev/paused": "true" });
    await expect(handle.ready(37 * 60 * MINUTE)).rejects.toThrow("Paused");
    lost.remove();
    await handle.annotate({ "moorline.dev/paused": null });
    await handle.because("CreateUnknown");
    world.lab.cloudControl.finishAll();
    expect(notes.resources.size).toBe(1);
  });

  test("is found by its tag when its object is deleted", async () => {
    const lost = loseReplies();
    const handle = await link();
    await handle.has("ACK.Recoverable");
    world.lab.cloudControl.finishAll();
    await handle.remove(10 * MINUTE);
    lost.remove();
    expect(links.resources.size).toBe(0);
  });
});

describe("a manifest is refused before any write", () => {
  test.each([
    ["for a type that AWS lacks", { type: "Lab::Data::store" }, "AWS has no type Lab::Data::store"],
    ["for a misspelt property", storeSpec({ Backup: { days: 7 } }), "no writable property Backup.days"],
    ["for a read-only property", storeSpec({ Arn: "arn:a" }), "no writable property Arn"],
  ])("%s", async (_name, spec, message) => {
    const writes = world.watchWrites();
    const handle = await world.create("AwsResource", "orders", spec);
    expect(messageOf(await handle.has("ACK.Terminal"))).toContain(message);
    await handle.remove();
    expect(writes()).toEqual([]);
  });
});

test("a plan names the properties that differ, and writes nothing", async () => {
  await (await store({ Size: 1 })).ready();
  const writes = world.watchWrites();
  const planned = (properties: object) =>
    changesOf(world, listOf(manifest("AwsResource", "orders", storeSpec(properties))), "--no-cluster");
  expect(await planned({ Size: 1 })).toMatchObject([{ action: "none" }]);
  expect(await planned({ Size: 2 })).toMatchObject([
    { action: "update", fields: [{ path: "spec.properties.Size", from: 1, to: 2 }] },
  ]);
  expect(await planned({ Name: "other" })).toMatchObject([{ action: "create" }]);
  expect(writes()).toEqual([]);
});
