import { describe, expect, test } from "vitest";
import { Refusal } from "../../dev/arm/http.ts";
import { installCrds } from "../../dev/lab/operator.ts";
import { CLAIM } from "../support/annotations.ts";
import {
  ASO,
  ASO_FINALIZER,
  accountId,
  accountSpec,
  createGroup,
  existingGroup,
  groupId,
  LOCATION,
  plainName,
  readyOf,
  userTagsOf,
  watchArmWrites,
  writesOfResyncs,
} from "../support/azure.ts";
import { CRDS } from "../support/crds.ts";
import { conditionOf, eventually } from "../support/handle.ts";
import { uniqueName, useWorld } from "../support/world.ts";

const world = useWorld({
  services: [
    "resources",
    "storage/StorageAccount",
    "storage/StorageAccountsBlobService",
    "storage/StorageAccountsBlobServicesContainer",
    "network/VirtualNetwork",
    "network/VirtualNetworksSubnet",
    "arm",
  ],
  controllerManager: true,
  flags: ["--ignore-tag-prefixes", "org:"],
});

const POLICY = `${ASO}reconcile-policy`;
const IF_EXISTS = `${ASO}reconcile-policy-if-exists`;
const KEEPS = "moorline.dev/keeps";
const DETACH = { annotations: { [POLICY]: "detach-on-delete" } };

const resource = (id: string) => world.lab.arm.resources.get(id);
const networkId = (group: string, name: string) =>
  `${groupId(group)}/providers/Microsoft.Network/virtualNetworks/${name}`;
const networkSpec = (owner: object, rest: object = {}) => ({
  owner,
  location: LOCATION,
  addressSpace: { addressPrefixes: ["10.0.0.0/16"] },
  ...rest,
});

describe.concurrent("policies", () => {
  // What is sent after the apply and after the deletion, and the reason of Ready in between.
  test.each([
    [POLICY, "manage", false, ["PUT", "DELETE"], "Succeeded"],
    [POLICY, "manage", true, ["PUT", "DELETE"], "Succeeded"],
    [POLICY, "detach-on-delete", false, ["PUT", "TAG"], "Succeeded"],
    [POLICY, "detach-on-delete", true, ["PUT", "TAG"], "Succeeded"],
    [POLICY, "skip", false, [], "AzureResourceNotFound"],
    [POLICY, "skip", true, [], "Succeeded"],
    [IF_EXISTS, "manage", false, ["PUT", "DELETE"], "Succeeded"],
    [IF_EXISTS, "manage", true, ["PUT", "DELETE"], "Succeeded"],
    [IF_EXISTS, "detach-on-delete", false, ["PUT", "DELETE"], "Succeeded"],
    [IF_EXISTS, "detach-on-delete", true, ["PUT", "TAG"], "Succeeded"],
    [IF_EXISTS, "skip", false, ["PUT", "DELETE"], "Succeeded"],
    [IF_EXISTS, "skip", true, [], "Succeeded"],
    [IF_EXISTS, "refuse", false, ["PUT", "DELETE"], "Succeeded"],
    [IF_EXISTS, "refuse", true, [], "Failed"],
  ])("%s: %s, where a resource exists is %s, sends %j", async (annotation, value, exists, sent, reason) => {
    const name = uniqueName("rg");
    if (exists) existingGroup(world, name);
    const writes = watchArmWrites(world, name);
    const spec = { location: LOCATION, tags: { team: "shop" } };
    const group = await world.create("ResourceGroup", name, spec, { annotations: { [annotation]: value } });
    await group.because(reason);
    expect(userTagsOf(resource(groupId(name)))).toEqual(sent.includes("PUT") ? spec.tags : {});
    await group.remove();
    expect(writes()).toEqual(sent.map((method) => `${method} ${name}`));
    expect(resource(groupId(name)) !== undefined).toBe((exists || sent.includes("PUT")) && !sent.includes("DELETE"));
  });

  test("a misspelt policy stops a deletion, and lists the valid values", async () => {
    const group = await createGroup(world);
    await group.ready();
    await group.annotate({ [POLICY]: "detach-on-delte" });
    await group.delete();
    const ready = readyOf(await group.until((object) => readyOf(object).severity === "Error"));
    expect(ready.message).toContain("manage, detach-on-delete, skip");
    expect(resource(groupId(group.name))).toBeDefined();
  });

  test("the settings of an account that we created are applied, though if-exists is skip", async () => {
    const { name: namespace } = await world.namespace({ [IF_EXISTS]: "skip" });
    const [{ name: group, owner }, name] = [existingGroup(world), plainName()];
    await world.create("StorageAccount", name, accountSpec(owner), { namespace });
    const spec = { owner: { name }, isVersioningEnabled: true };
    await (await world.create("StorageAccountsBlobService", name, spec, { namespace })).ready();
    expect(resource(`${accountId(group, name)}/blobServices/default`).properties.isVersioningEnabled).toBe(true);
  });

  test("one group in many namespaces has one owner, and the others watch it until that lets go", async () => {
    const name = uniqueName("rg");
    const writes = watchArmWrites(world, name);
    const namespaces = await Promise.all([0, 1, 2].map(() => world.namespace()));
    const twins = await Promise.all(
      namespaces.map((each) => createGroup(world, { ...DETACH, namespace: each.name }, name)),
    );
    const objects = await Promise.all(twins.map((twin) => twin.ready()));
    const owners = twins.filter((_twin, index) => CLAIM in objects[index].metadata.annotations);
    expect(owners).toHaveLength(1);
    const rival = await createGroup(world, {}, name);
    expect(readyOf(await rival.because("Failed")).message).toContain(`owned by ResourceGroup ${owners[0].namespace}/`);
    await rival.remove();
    await owners[0].remove();
    await Promise.any(twins.map((twin) => twin.until(({ metadata }) => CLAIM in metadata.annotations, 5000)));
    expect(writes().filter((write) => !write.startsWith("TAG"))).toEqual([`PUT ${name}`]);
  });
});

describe.concurrent("owners", () => {
  test("a child waits for its owner, gets ASO's records, and is collected with it", async () => {
    const [group, name] = [uniqueName("rg"), plainName()];
    const account = await world.create("StorageAccount", name, accountSpec({ name: group }));
    expect(readyOf(await account.because("WaitingForOwner")).severity).toBe("Warning");
    const owner = await createGroup(world, {}, group);
    const { metadata, spec, status } = await account.ready();
    const { uid } = (await owner.get()).metadata;
    expect(metadata).toMatchObject({
      finalizers: [ASO_FINALIZER],
      annotations: { [`${ASO}resource-id`]: accountId(group, name) },
      labels: { [`${ASO}owner-name`]: group, [`${ASO}owner-uid`]: uid },
    });
    expect(metadata.ownerReferences).toEqual([
      { apiVersion: "resources.azure.com/v1api20200601", kind: "ResourceGroup", name: group, uid },
    ]);
    expect(spec).toMatchObject({ azureName: name, originalVersion: "v1api20230101" });
    expect(status).toMatchObject({
      id: accountId(group, name),
      primaryEndpoints: { blob: expect.stringContaining(name) },
    });
    await owner.remove();
    await account.gone(60_000);
    expect(world.lab.arm.resources.below(groupId(group))).toEqual([]);
  });

  test.each([
    [{ name: "a", armId: groupId("a") }, "exactly one of name, armId"],
    [{ armId: `${groupId("a")}/../b` }, "is not an ARM id"],
    [{ armId: "https://example.invalid/subscriptions/a" }, "must start with /"],
    [{ armId: "/subscriptions/other/resourceGroups/a" }, "the credential is for"],
  ])("the owner %j is terminal", async (owner, message) => {
    const name = plainName();
    const account = await world.create("StorageAccount", name, accountSpec(owner));
    expect(readyOf(await account.has("Ready", "False"))).toMatchObject({
      severity: "Error",
      message: expect.stringContaining(message),
    });
    expect(world.lab.arm.calls.filter(({ path }) => path.includes(name))).toEqual([]);
  });

  test("an account's settings stay until they go with the account", async () => {
    const [{ name: group, owner }, name] = [existingGroup(world), plainName()];
    const account = await world.create("StorageAccount", name, accountSpec(owner));
    const service = await world.create("StorageAccountsBlobService", name, { owner: { name } });
    await service.ready();
    await service.delete();
    expect(readyOf(await service.because("DeletionNotSupportedInAzure")).severity).toBe("Warning");
    await account.remove();
    await service.gone();
    expect(resource(accountId(group, name))).toBeUndefined();
  });
});

describe.concurrent("what is kept", () => {
  test("an account survives the deletion of the namespace that it shares with its managed group", async () => {
    const namespace = await world.namespace();
    const [metadata, name] = [{ namespace: namespace.name }, plainName()];
    const group = await createGroup(world, metadata);
    const account = await world.create("StorageAccount", name, accountSpec({ name: group.name }), {
      ...metadata,
      ...DETACH,
    });
    await account.ready();
    await namespace.delete();
    await account.gone(60_000);
    expect(readyOf(await group.because("ReconciliationBlocked", 60_000)).message).toContain(name);
    expect(resource(accountId(group.name, name))).toBeDefined();
    await group.annotate({ [KEEPS]: null });
    await group.until((object) => readyOf(object).message.includes("delete-contents"));
    await group.annotate({ "moorline.dev/delete-contents": "true" });
    await group.gone();
    expect(resource(groupId(group.name))).toBeUndefined();
  });

  test("an account's detached settings keep it, also once their object has gone", async () => {
    const [{ name: group, owner }, name] = [existingGroup(world), plainName()];
    const account = await world.create("StorageAccount", name, accountSpec(owner));
    const settings = await world.create("StorageAccountsBlobService", name, { owner: { name } }, DETACH);
    await settings.ready();
    await settings.remove();
    await account.delete();
    expect(readyOf(await account.because("ReconciliationBlocked")).message).toContain("StorageAccountsBlobService");
    expect(resource(`${accountId(group, name)}/blobServices/default`)).toBeDefined();
  });

  test("a container in another namespace blocks each owner above it, until it is no longer kept", async () => {
    const group = await createGroup(world);
    const account = await world.create("StorageAccount", plainName(), accountSpec({ name: group.name }));
    const armId = `${(await account.ready()).status.id}/blobServices/default`.toUpperCase();
    const { name: namespace } = await world.namespace();
    const container = await world.create(
      "StorageAccountsBlobServicesContainer",
      "data",
      { owner: { armId } },
      { namespace, ...DETACH },
    );
    await container.ready();
    for (const owner of [account, group]) {
      await owner.delete();
      expect(readyOf(await owner.because("ReconciliationBlocked")).message).toContain(`${namespace}/data`);
    }
    await container.annotate({ [POLICY]: null });
    await group.gone();
    expect(resource(groupId(group.name))).toBeUndefined();
  });

  test("a child that ASO serves marks its group, and supplies references", async () => {
    const [group, version, plural] = ["network.azure.com", "v1api20240301storage", "routetables"];
    const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
    await world.api("POST", CRDS, {
      metadata: { name: `${plural}.${group}` },
      spec: {
        group,
        scope: "Namespaced",
        names: { kind: "RouteTable", plural },
        versions: [{ name: version, served: true, storage: true, schema }],
      },
    });
    const owner = await createGroup(world);
    const network = await world.create("VirtualNetwork", uniqueName("net"), networkSpec({ name: owner.name }));
    const routeTable = { reference: { group, kind: "RouteTable", name: "routes" } };
    const subnet = await world.create("VirtualNetworksSubnet", uniqueName("sub"), {
      owner: { name: network.name },
      routeTable,
    });
    await subnet.because("ReferenceNotFound");
    const id = `${groupId(owner.name)}/providers/Microsoft.Network/routeTables/routes`;
    const tables = `/apis/${group}/${version}/namespaces/default/${plural}`;
    await world.api("POST", tables, {
      apiVersion: `${group}/${version}`,
      kind: "RouteTable",
      metadata: { name: "routes", annotations: { ...DETACH.annotations, [`${ASO}resource-id`]: id } },
      status: { id, conditions: [{ type: "Ready", status: "True" }] },
    });
    expect(resource((await subnet.ready()).status.id).properties.routeTable).toEqual({ id });
    await owner.until(({ metadata }) =>
      metadata.annotations[KEEPS]?.includes("RouteTable.network.azure.com/default/routes"),
    );
    await world.api("DELETE", `${tables}/routes`);
    await owner.delete();
    await owner.because("ReconciliationBlocked");
    expect(resource(groupId(owner.name))).toBeDefined();
  });
});

describe.concurrent("writes", () => {
  test("an edit of a network keeps its subnets, its peerings, and what others have set", async () => {
    const [{ name: group, owner }, name] = [existingGroup(world), uniqueName("net")];
    const network = await world.create("VirtualNetwork", name, networkSpec(owner, { tags: { team: "shop" } }));
    const subnets = await Promise.all(
      ["a", "b", "c"].map((each, index) =>
        world.create("VirtualNetworksSubnet", `${name}-${each}`, {
          owner: { name },
          addressPrefix: `10.0.${index}.0/24`,
        }),
      ),
    );
    await Promise.all(subnets.map((subnet) => subnet.ready()));
    const id = networkId(group, name);
    world.lab.arm.resources.put(`${id}/virtualNetworkPeerings/hub`, { properties: { allowGatewayTransit: true } });
    world.lab.arm.resources.edit(id, {
      tags: { "org:cost": "7", stray: "x" },
      properties: { flowTimeoutInMinutes: 9 },
    });
    await network.edit({ tags: { team: "web" } });
    const { status } = await network.ready();
    const { properties } = resource(id);
    expect(userTagsOf(resource(id))).toEqual({ team: "web", "org:cost": "7" });
    expect(properties).toMatchObject({
      flowTimeoutInMinutes: 9,
      subnets: [{}, {}, {}],
      virtualNetworkPeerings: [{ name: "hub" }],
    });
    expect(status).not.toHaveProperty("subnets");
    expect(await writesOfResyncs(world, network)).toEqual([]);
  });

  test("a subnet keeps its security group when the line is removed, and loses it when none is declared", async () => {
    const [{ name: group }, name] = [existingGroup(world), uniqueName("sub")];
    world.lab.arm.resources.put(networkId(group, name), { location: LOCATION });
    const armId = `${groupId(group)}/providers/Microsoft.Network/networkSecurityGroups/rules`;
    const none = { reference: { armId: "none" } };
    const subnet = await world.create("VirtualNetworksSubnet", name, {
      owner: { armId: networkId(group, name) },
      networkSecurityGroup: { reference: { armId } },
      routeTable: none,
    });
    const { id } = (await subnet.ready()).status;
    expect(resource(id).properties).not.toHaveProperty("routeTable");
    await subnet.edit({ networkSecurityGroup: null, addressPrefix: "10.0.1.0/24" });
    expect(conditionOf(await subnet.ready(), "Advisory").message).toContain("declare it as {armId: none}");
    expect(resource(id).properties).toMatchObject({
      addressPrefix: "10.0.1.0/24",
      networkSecurityGroup: { id: armId },
    });
    await subnet.edit({ networkSecurityGroup: none });
    expect(conditionOf(await subnet.ready(), "Advisory")).toBeUndefined();
    expect(resource(id).properties).not.toHaveProperty("networkSecurityGroup");
  });

  test("a subnet that is added between the read and the PUT survives", async () => {
    const [{ name: group, owner }, name] = [existingGroup(world), uniqueName("net")];
    const network = await world.create("VirtualNetwork", name, networkSpec(owner));
    await network.ready();
    const id = networkId(group, name);
    const addSubnetFirst = () => {
      if (!resource(`${id}/subnets/late`)) world.lab.arm.resources.put(`${id}/subnets/late`, {});
      return false;
    };
    // No call matches, so none is dropped: the condition is only there to act just before the PUT.
    world.lab.arm.inject({ action: "PUT", body: name, when: addSubnetFirst }, "drop-request");
    await network.edit({ tags: { team: "web" } });
    await network.ready();
    expect(resource(id)).toMatchObject({ tags: { team: "web" }, properties: { subnets: [{ name: "late" }] } });
  });

  test("a value that Azure overrides is named and then left, and real drift is still repaired", async () => {
    const name = uniqueName("rg");
    const { resources } = world.lab.arm;
    resources.overrides.set(name, (body) => ({ ...body, tags: { ...body.tags, policy: "added" } }));
    const writes = watchArmWrites(world, name);
    const group = await world.create("ResourceGroup", name, { location: "West US 2", tags: { team: "shop" } });
    expect(conditionOf(await group.ready(), "Advisory").message).toContain("spec.tags");
    expect(await writesOfResyncs(world, group)).toEqual([]);
    expect(writes()).toHaveLength(2);
    resources.edit(groupId(name), { tags: { ...resource(groupId(name)).tags, team: "other" } });
    await group.resync();
    await group.ready();
    expect([userTagsOf(resource(groupId(name))), writes().length]).toEqual([{ team: "shop", policy: "added" }, 3]);
  });

  test("an edit from outside that comes before our read is repaired, and not taken for Azure's answer", async () => {
    const name = uniqueName("rg");
    const { overrides } = world.lab.arm.resources;
    overrides.set(name, (body) => overrides.delete(name) && { ...body, tags: { ...body.tags, team: "other" } });
    const group = await world.create("ResourceGroup", name, { location: LOCATION, tags: { team: "shop" } });
    expect(conditionOf(await group.ready(), "Advisory")).toBeUndefined();
    expect(userTagsOf(resource(groupId(name)))).toEqual({ team: "shop" });
  });

  test("a value is taken for Azure's answer once it has followed two writes in a row, or after the fourth", async () => {
    const writesUntilBelieved = async (teams: string[]) => {
      const name = uniqueName("rg");
      const writes = watchArmWrites(world, name);
      world.lab.arm.resources.overrides.set(name, (body) => ({ ...body, tags: { ...body.tags, team: teams.shift() } }));
      await (await world.create("ResourceGroup", name, { location: LOCATION, tags: { team: "shop" } })).ready(90_000);
      return writes().length;
    };
    const counts = [
      ["a", "b", "b"],
      ["a", "b", "c", "d"],
    ].map(writesUntilBelieved);
    expect(await Promise.all(counts)).toEqual([3, 4]);
  });

  test("a namesake that is being deleted is not adopted, and the create follows its end", async () => {
    const [{ name: group, owner }, name] = [existingGroup(world), plainName()];
    const { resources } = world.lab.arm;
    const id = accountId(group, name);
    resources.put(id, accountSpec(undefined));
    resources.setState(id, "Deleting");
    const account = await world.create("StorageAccount", name, accountSpec(owner));
    await account.until((object) => readyOf(object)?.message.includes("an earlier resource"));
    resources.delete(id);
    expect((await account.ready()).status.moorline.claim.state).toBe("created");
  });

  test("an unmanaged resource that has the name of a failed create is not taken for ours", async () => {
    const [{ name: group, owner }, name] = [existingGroup(world), plainName()];
    const hold = world.lab.arm.operations.hold(name);
    const annotations = { [`${ASO}reconcile-policy-if-exists`]: "refuse" };
    const account = await world.create("StorageAccount", name, accountSpec(owner), { annotations });
    await account.until(({ status }) => status?.moorline?.pending);
    hold.release({ code: "InvalidValuesForRequestParameters", message: "No." });
    world.lab.arm.resources.delete(accountId(group, name));
    await account.because("InvalidValuesForRequestParameters");
    world.lab.arm.resources.put(accountId(group, name), accountSpec(undefined));
    expect(readyOf(await account.resync()).message).toContain("Resource already exists");
    await account.remove();
    expect(resource(accountId(group, name))).toBeDefined();
  });

  test("a create whose operation fails shows Azure's code, and is no loss once the spec is fixed", async () => {
    const [{ name: group, owner }, name] = [existingGroup(world), plainName()];
    const hold = world.lab.arm.operations.hold(name);
    const account = await world.create("StorageAccount", name, accountSpec(owner));
    expect(readyOf(await account.because("Reconciling")).severity).toBe("Info");
    hold.release({ code: "InvalidValuesForRequestParameters", message: "No such tier." });
    expect(readyOf(await account.because("InvalidValuesForRequestParameters")).severity).toBe("Error");
    await account.edit({ accessTier: "Cool" });
    await account.ready();
    expect(resource(accountId(group, name)).properties.accessTier).toBe("Cool");
  });

  test("a resource that an operation left failed is written again", async () => {
    const [{ name: group, owner }, name] = [existingGroup(world), uniqueName("net")];
    const hold = world.lab.arm.operations.hold(name);
    const network = await world.create("VirtualNetwork", name, networkSpec(owner));
    await network.because("Reconciling");
    hold.release({ code: "InternalServerError", message: "Try again." });
    await network.ready();
    expect(resource(networkId(group, name)).properties.provisioningState).toBe("Succeeded");
  });

  test("an account that is deleted behind our back is not made anew, empty", async () => {
    const [{ name: group, owner }, name] = [existingGroup(world), plainName()];
    const account = await world.create("StorageAccount", name, accountSpec(owner));
    await account.ready();
    await account.ageClaim();
    world.lab.arm.resources.delete(accountId(group, name));
    expect(readyOf(await account.resync())).toMatchObject({ reason: "AzureResourceNotFound", severity: "Error" });
    expect(resource(accountId(group, name))).toBeUndefined();
  });

  test("a refusal that passes is a warning, and is retried", async () => {
    const name = uniqueName("rg");
    const fault = world.lab.arm.inject(
      { action: "PUT", body: name },
      new Refusal(400, "PrincipalNotFound", "Not yet."),
    );
    const group = await createGroup(world, {}, name);
    expect(readyOf(await group.because("PrincipalNotFound")).severity).toBe("Warning");
    fault.remove();
    await group.ready();
  });
});

describe.concurrent("an ArmResource", () => {
  const TABLES = "Microsoft.Network/routeTables";

  test("is quiet where Azure adds, respells or hides values, and follows what is emptied in its body", async () => {
    const group = await createGroup(world);
    const name = uniqueName("table");
    const id = `${groupId(group.name)}/providers/${TABLES}/${name}`;
    world.lab.arm.resources.overrides.set(name, ({ properties: { password: _, mode, routes, ...rest }, ...body }) => ({
      ...body,
      properties: {
        ...rest,
        mode: mode?.toUpperCase(),
        routes: routes.map((route) => ({ ...route, state: "on" })).reverse(),
      },
    }));
    const routes = [{ name: "a", weight: 1 }, { name: "b" }];
    const body = {
      location: "West US 2",
      properties: { mode: "fast", password: "hidden", routes, extra: { on: true } },
    };
    const writes = watchArmWrites(world, name);
    const table = await world.create("ArmResource", name, {
      type: TABLES,
      apiVersion: "2024-03-01",
      owner: { name: group.name },
      body,
    });
    await table.ready();
    await table.resync();
    expect(writes()).toHaveLength(1);
    await table.edit({ body: { properties: { routes: [{ name: "a" }, { name: "b" }], extra: "" } } });
    await table.ready();
    expect(resource(id).properties).toEqual({
      mode: "FAST",
      provisioningState: "Succeeded",
      resourceGuid: expect.any(String),
      routes: ["b", "a"].map((each) => ({ name: each, state: "on" })),
    });
    expect(world.lab.arm.calls.findLast(({ write, path }) => write && path === id).json.properties.password).toBe(
      "hidden",
    );
    expect(await writesOfResyncs(world, table)).toEqual([]);
    await table.remove();
    expect(resource(id)).toBeUndefined();
  });

  test("keeps what is removed from its body, but for a grant, and shows no secret that Azure returns", async () => {
    const [{ owner }, name] = [existingGroup(world), uniqueName("app")];
    const containers = (value: string) => [{ name: "web", env: [{ name: "TOKEN", value }] }];
    const networkAcls = { defaultAction: "Deny", ipRules: [{ value: "192.0.2.1" }] };
    const properties = { publicNetworkAccess: "Disabled", networkAcls, containers: containers("declared"), source: {} };
    const spec = {
      type: "Microsoft.App/jobs",
      apiVersion: "2024-03-01",
      owner,
      body: { location: LOCATION, properties },
    };
    const job = await world.create("ArmResource", name, spec);
    const { id } = (await job.ready()).status;
    await job.edit({ body: { properties: { publicNetworkAccess: null, networkAcls: null } } });
    expect(conditionOf(await job.ready(), "Advisory").message).toContain("spec.body.properties.publicNetworkAccess");
    expect(resource(id).properties.publicNetworkAccess).toBe("Disabled");
    expect(resource(id).properties.networkAcls).toEqual({ defaultAction: "Deny" });
    await job.annotate({ [POLICY]: "skip" });
    await job.resync();
    const secrets = { adminPassword: "rotated", source: { connectionString: "rotated" } };
    world.lab.arm.resources.edit(id, { properties: { containers: containers("rotated"), ...secrets } });
    const watching = await job.resync();
    expect(conditionOf(watching, "Advisory").message).toContain("spec.body.properties.containers");
    expect(JSON.stringify(watching)).not.toContain("rotated");
  });

  test("exports a secret that Azure returns to a Secret, and not to a ConfigMap", async () => {
    const [{ owner }, name] = [existingGroup(world), uniqueName("app")];
    const type = "Microsoft.App/jobs";
    const properties = { connectionString: "Key=hunter2" };
    world.lab.arm.resources.put(`${owner.armId}/providers/${type}/${name}`, { location: LOCATION, properties });
    const expressions = (value: string) => [{ name, key: "url", value }];
    const operatorSpec = {
      secretExpressions: expressions("self.status.properties.connectionString + ''"),
      configMapExpressions: expressions("has(self.status.properties.connectionString) ? 'shown' : 'hidden'"),
    };
    const spec = { type, apiVersion: "2024-03-01", owner, body: { location: LOCATION }, operatorSpec };
    expect(JSON.stringify(await (await world.create("ArmResource", name, spec)).ready())).not.toContain("hunter2");
    const exported = async (plural: string) =>
      (await world.api("GET", `/api/v1/namespaces/default/${plural}/${name}`)).data.url;
    expect([atob(await exported("secrets")), await exported("configmaps")]).toEqual(["Key=hunter2", "hidden"]);
  });

  test("cannot take the resource of another kind's object, and can lie within it", async () => {
    const [{ name: group, owner }, name] = [existingGroup(world), plainName()];
    await (await world.create("StorageAccount", name, accountSpec(owner))).ready();
    const common = { type: "Microsoft.Storage/storageAccounts", apiVersion: "2023-01-01", body: {} };
    const rival = await world.create("ArmResource", name, { ...common, owner, azureName: name.toUpperCase() });
    expect(readyOf(await rival.because("Failed")).message).toContain(`owned by StorageAccount default/${name}`);
    await rival.remove();
    const child = await world.create("ArmResource", `${name}-users`, {
      ...common,
      type: `${common.type}/localUsers`,
      azureName: "ann",
      owner: { group: "storage.azure.com", kind: "StorageAccount", name },
    });
    expect((await child.ready()).status.id).toBe(`${accountId(group, name)}/localUsers/ann`);
  });
});

test("a long operation goes on after a crash, with no second PUT", async () => {
  const [{ owner }, name] = [existingGroup(world), plainName()];
  const hold = world.lab.arm.operations.hold(name);
  const writes = watchArmWrites(world, name);
  const account = await world.create("StorageAccount", name, accountSpec(owner));
  await account.until(({ status }) => status?.moorline?.pending);
  await world.operator.stop("SIGKILL");
  const from = world.lab.arm.calls.length;
  await world.start({ flags: ["--enable-leader-election=false"] });
  await eventually(() =>
    expect(world.lab.arm.calls.slice(from).some(({ path }) => path.includes("/operationresults/"))).toBe(true),
  );
  hold.release();
  await account.ready();
  expect(writes()).toEqual([`PUT ${name}`]);
});

test("a kept child that was deleted with its group before either was taken over from ASO survives", async () => {
  const [{ name: group }, name] = [existingGroup(world), plainName()];
  world.lab.arm.resources.put(accountId(group, name), accountSpec(undefined));
  const leftByAso = (id: string, annotations = {}) => ({
    finalizers: [ASO_FINALIZER],
    annotations: { [`${ASO}resource-id`]: id, ...annotations },
  });
  await world.operator.stop();
  const owner = await createGroup(world, leftByAso(groupId(group)), group);
  const metadata = leftByAso(accountId(group, name), DETACH.annotations);
  const account = await world.create("StorageAccount", name, accountSpec({ name: group }), metadata);
  await Promise.all([owner.delete(), account.delete()]);
  await world.start({ flags: ["--enable-leader-election=false"] });
  await account.gone();
  expect(readyOf(await owner.resync()).reason).toBe("ReconciliationBlocked");
  expect(resource(accountId(group, name))).toBeDefined();
});

test("a child that went with the CRD of groups is kept, though that CRD is back before its reconcile", async () => {
  const [group, name] = [await createGroup(world), plainName()];
  const account = await world.create("StorageAccount", name, accountSpec({ name: group.name }));
  const { metadata } = await account.ready();
  await world.operator.stop();
  // Kubernetes' times are whole seconds.
  await eventually(() => expect(Date.now()).toBeGreaterThan(Date.parse(metadata.creationTimestamp) + 1000));
  const groups = "/apis/resources.azure.com/v1api20200601";
  for (const { metadata: each } of (await world.api("GET", `${groups}/resourcegroups`)).items)
    await world.handle("ResourceGroup", each.name, each.namespace).patch({ metadata: { finalizers: null } });
  await world.api("DELETE", `${CRDS}/resourcegroups.resources.azure.com`);
  await eventually(async () =>
    expect(await world.api("GET", `${CRDS}/resourcegroups.resources.azure.com`)).toBeUndefined(),
  );
  await installCrds(world.lab, ["--services", "resources"]);
  await account.delete();
  await world.start({ flags: ["--enable-leader-election=false"] });
  await account.gone();
  expect(resource(accountId(group.name, name))).toBeDefined();
});

test("deleting the CRD of groups deletes nothing below them, at any depth", async () => {
  const group = await createGroup(world);
  const [managed, kept] = [plainName(), plainName()];
  const children = await Promise.all([
    world.create("StorageAccount", kept, accountSpec({ name: group.name }), DETACH),
    world.create("StorageAccount", managed, accountSpec({ name: group.name })),
    world.create("StorageAccountsBlobService", managed, { owner: { name: managed } }),
    world.create("StorageAccountsBlobServicesContainer", managed, { owner: { name: managed } }),
  ]);
  await Promise.all(children.map((child) => child.ready()));
  const writes = watchArmWrites(world, group.name);
  await world.api("DELETE", `${CRDS}/resourcegroups.resources.azure.com`);
  await Promise.all(children.map((child) => child.gone(90_000)));
  expect(writes().filter((write) => !write.startsWith("TAG"))).toEqual([]);
  expect(resource(`${accountId(group.name, managed)}/blobServices/default/containers/${managed}`)).toBeDefined();
  expect(resource(accountId(group.name, kept))).toBeDefined();
});
