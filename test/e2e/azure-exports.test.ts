import { describe, expect, test } from "vitest";
import { conditionOf, eventually, Handle, messageOf } from "../support/handle.ts";
import { uniqueName, useWorld } from "../support/world.ts";

const world = useWorld({ services: ["resources", "storage/StorageAccount"] });

const FAILED = "FailedWritingAdditionalKubernetesObjects";
const location = "westus2";

function handleOf(plural: string, name: string) {
  return new Handle(world.api, `/api/v1/namespaces/default/${plural}/${name}`, "default", name);
}

const createGroup = (name: string, operatorSpec?: object, metadata?: object) =>
  world.create("ResourceGroup", name, { location, operatorSpec }, metadata);

async function createAccount(name: string, operatorSpec: object) {
  await createGroup(name);
  const spec = { owner: { name }, location, kind: "StorageV2", sku: { name: "Standard_LRS" }, operatorSpec };
  return world.create("StorageAccount", name, spec);
}

const accountName = () => uniqueName("st").replace("-", "");
const callsTo = (name: string) => world.lab.arm.calls.filter(({ path }) => path.includes(name));
const keyCalls = (name: string) => callsTo(name).filter(({ path }) => path.endsWith("/listKeys"));

async function writesTo(name: string) {
  return (await world.lab.cluster.requests())
    .filter((request) => request.name === name && ["secrets", "configmaps"].includes(request.resource))
    .filter(({ verb }) => verb !== "get")
    .map(({ verb, resource }) => `${verb} ${resource}`);
}

describe.concurrent("operatorSpec", () => {
  test("named values and expressions share a destination that the object owns, and a settled one writes nothing", async () => {
    const name = accountName();
    const account = await createAccount(name, {
      secrets: { key1: { name, key: "key", labels: { app: "shop" } } },
      configMaps: { blobEndpoint: { name, key: "blob" } },
      secretExpressions: [
        {
          name,
          key: "both",
          value: '"%s:%s".format([self.metadata.name, secret.key1])',
          annotations: { at: "self.spec.location" },
        },
      ],
      configMapExpressions: [{ name, value: '{"sku": self.spec.sku.name}' }],
    });
    const { metadata, status } = await account.ready();
    const secret = await handleOf("secrets", name).get();
    const key = atob(secret.data.key);
    expect(key).toMatch(/^\S{40,}$/);
    expect(atob(secret.data.both)).toBe(`${name}:${key}`);
    expect(secret.metadata).toMatchObject({
      labels: { app: "shop" },
      annotations: { at: location },
      ownerReferences: [
        { apiVersion: expect.stringMatching(/^storage.azure.com\/v/), kind: "StorageAccount", uid: metadata.uid },
      ],
    });
    expect((await handleOf("configmaps", name).get()).data).toEqual({
      blob: status.primaryEndpoints.blob,
      sku: "Standard_LRS",
    });
    await account.resync();
    await account.resync();
    expect(await writesTo(name)).toEqual(["create secrets", "create configmaps"]);
    // One for each reconcile: our own writes set off none.
    expect(keyCalls(name)).toHaveLength(3);
  });

  test("keys are not fetched until one is asked for, and a failing expression shows none", async () => {
    const name = accountName();
    const endpoint = { name, key: "blob", value: "secret.blobEndpoint" };
    const account = await createAccount(name, { secretExpressions: [endpoint] });
    await account.ready();
    expect(keyCalls(name)).toEqual([]);

    await account.edit({ operatorSpec: { secretExpressions: [{ name, key: "key", value: "secret.key2" }] } });
    await account.ready();
    const { data } = await handleOf("secrets", name).get();
    expect(Object.keys(data)).toEqual(["key"]);

    await account.edit({ operatorSpec: { secretExpressions: [{ ...endpoint, value: "self.spec[secret.key2]" }] } });
    const failed = await account.because(FAILED);
    expect(messageOf(failed)).toMatch(/secretExpressions\[0\].value fails/);
    expect(conditionOf(failed, "Ready").severity).toBe("Error");
    await account.event(FAILED);
    expect(JSON.stringify([failed, await account.events(), world.operator.log()])).not.toContain(atob(data.key));
  });

  test("under skip too, a destination that is edited or deleted is repaired at once", async () => {
    const name = uniqueName("rg");
    const configMapExpressions = [{ name, key: "location", value: "self.status.location" }];
    const group = await createGroup(name);
    await group.ready();
    await group.patch({
      metadata: { annotations: { "serviceoperator.azure.com/reconcile-policy": "skip" } },
      spec: { operatorSpec: { configMapExpressions } },
    });
    await group.ready();
    const map = handleOf("configmaps", name);
    const repaired = () => eventually(async () => expect((await map.get())?.data).toEqual({ location }));
    await map.patch({ data: { location: "elsewhere", stray: "1" }, metadata: { labels: { theirs: "1" } } });
    await repaired();
    expect((await map.get()).metadata.labels).toEqual({ theirs: "1" });
    await map.delete();
    await repaired();
  });

  test("another's Secret is left alone, and its deletion frees the name", async () => {
    const name = uniqueName("rg");
    await world.api("POST", "/api/v1/namespaces/default/secrets", { metadata: { name }, stringData: { mine: "1" } });
    const entry = { name, key: "id", value: "self.status.id" };
    const group = await createGroup(name, { secretExpressions: [entry], configMapExpressions: [entry] });
    expect(messageOf(await group.because(FAILED))).toContain("not owned by this object");
    expect(await writesTo(name)).toEqual(["create configmaps"]);
    await handleOf("secrets", name).delete();
    const { status } = await group.ready();
    expect((await handleOf("secrets", name).get()).data).toEqual({ id: btoa(status.id) });
  });

  test("a Secret that ASO wrote for the object is not written again", async () => {
    const name = uniqueName("rg");
    const group = await createGroup(name);
    const { uid } = (await group.ready()).metadata;
    const owner = { apiVersion: "resources.azure.com/v1api20200601storage", kind: "ResourceGroup", name, uid };
    await world.api("POST", "/api/v1/namespaces/default/secrets", {
      metadata: { name, ownerReferences: [owner], labels: { app: "shop" } },
      stringData: { location },
    });
    const entry = { name, key: "location", value: "self.spec.location", labels: { app: "'shop'" } };
    await group.edit({ operatorSpec: { secretExpressions: [entry] } });
    await group.ready();
    expect(await writesTo(name)).toEqual([]);
  });

  test("a refusal of the API server is reported without its text", async () => {
    const name = uniqueName("rg");
    const entry = { name, key: "a", value: "'1'", labels: { bad: "'not ' + 'a label'" } };
    const message = messageOf(await (await createGroup(name, { secretExpressions: [entry] })).because(FAILED));
    expect(message).toContain("HTTP 422");
    expect(message).not.toContain("not a label");
  });
});
