import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { Refusal } from "../../dev/arm/http.ts";
import { SUBSCRIPTION } from "../../dev/arm/sign-in.ts";
import { ASO, groupId, LOCATION, readyOf } from "../support/azure.ts";
import { useInProcessWorld } from "../support/in-process/world.ts";
import { plainArm, watchWrites } from "../support/plain-arm.ts";

const world = useInProcessWorld({
  services: [
    ...["resources", "apimanagement", "app", "authorization", "communication", "containerservice", "dataprotection"],
    ...["dbforpostgresql", "documentdb", "insights", "kusto", "network", "sql", "subscription", "arm", "compute"],
  ],
});

let bodies: ReturnType<typeof plainArm>;
beforeAll(() => {
  bodies = plainArm(world);
});
beforeEach(() => bodies.clear());

const GROUP = groupId("shop");
const inGroup = { owner: { armId: GROUP }, location: LOCATION };
const idOf = (path: string) => `${GROUP}/providers/Microsoft.${path}`;
const store = (id: string, body: object) => bodies.set(id.toLowerCase(), { id, ...body });
const live = (id: string) => bodies.get(id.toLowerCase());
const change = (id: string, properties: object) =>
  store(id, { ...live(id), properties: { ...live(id).properties, ...properties } });
const actionsOf = (calls) => calls.map(({ action, path }) => `${action} ${path.split("/").at(-1)}`);
const secret = (name: string, stringData: object) =>
  world.createInput({ kind: "Secret", metadata: { name }, stringData });
const rotate = (name: string, key: string, text: string) =>
  world.api(
    "PATCH",
    `/api/v1/namespaces/default/secrets/${name}`,
    { data: { [key]: btoa(text) } },
    "application/merge-patch+json",
  );

async function exported(kind: "secrets" | "configmaps", name: string) {
  const { data } = await world.api("GET", `/api/v1/namespaces/default/${kind}/${name}`);
  return kind === "secrets" ? Buffer.from(data.key, "base64").toString() : data.key;
}

describe("the api-version", () => {
  const server = (spec: object, version: string) =>
    world.create(
      "dbforpostgresql/FlexibleServer",
      "db",
      { ...inGroup, ...spec },
      {},
      `dbforpostgresql.azure.com/${version}`,
    );

  test.each([
    ["is that of the manifest's version", "v1api20210601", {}, "2021-06-01", "v1api20210601"],
    ["may be a preview", "v1api20220120preview", {}, "2022-01-20-preview", "v1api20220120preview"],
    [
      "is the first later one that has a declared field",
      "v1api20210601",
      { replicationRole: "None" },
      "2022-12-01",
      "v1api20221201",
    ],
    [
      "is that of originalVersion, if the manifest gives one",
      "v20250801",
      { originalVersion: "v1api20240801" },
      "2024-08-01",
      "v1api20240801",
    ],
  ])("%s", async (_name, version, spec, apiVersion, recorded) => {
    const from = world.lab.arm.calls.length;
    const handle = await server(spec, version);
    await handle.ready();
    expect((await handle.resync()).spec.originalVersion).toBe(recorded);
    await handle.remove();
    expect([...new Set(world.lab.arm.calls.slice(from).map(({ query }) => query["api-version"]))]).toEqual([
      apiVersion,
    ]);
  });

  test("has the field that counts, if ASO has stored the same value under a later version's name", async () => {
    const [kept, revoked] = ["kept", "revoked"].map((name) => idOf(`Synapse/workspaces/${name}`));
    const networkAclBypassResourceReferences = [{ armId: kept }, { armId: revoked }];
    const spec = {
      ...inGroup,
      databaseAccountOfferType: "Standard",
      locations: [],
      networkAclBypassResourceReferences,
    };
    const handle = await world.create("documentdb/DatabaseAccount", "shop", {
      ...spec,
      originalVersion: "v1api20210515",
    });
    await handle.ready();
    const writes = watchWrites(world);
    await handle.edit({ originalVersion: "v1api20210515", networkAclBypassResourceIds: [kept] });
    await handle.ready();
    expect(writes().map(({ json }) => json.properties.networkAclBypassResourceIds)).toEqual([[kept]]);
  });
});

describe("a PUT waits", () => {
  const cluster = idOf("ContainerService/managedClusters/shop");
  const postgres = idOf("DBforPostgreSQL/flexibleServers/db");

  test.each([
    ["containerservice/ManagedClustersAgentPool", cluster, "provisioningState", "Upgrading", "Failed"],
    ["dbforpostgresql/FlexibleServersDatabase", postgres, "state", "Stopped", "Ready"],
    ["dbforpostgresql/FlexibleServersFirewallRule", postgres, "state", "Updating", "Ready"],
    [
      "documentdb/CassandraDataCenter",
      idOf("DocumentDB/cassandraClusters/c"),
      "provisioningState",
      "Failed",
      "Succeeded",
    ],
  ])("while the owner of a %s is not settled", async (kind, owner, at, blocking, settled) => {
    store(owner, { properties: { [at]: blocking } });
    const writes = watchWrites(world);
    const spec = kind.endsWith("Rule") ? { startIpAddress: "192.0.2.1", endIpAddress: "192.0.2.1" } : {};
    const handle = await world.create(kind, "child", { owner: { armId: owner }, ...spec });
    expect(readyOf(await handle.because("ReconciliationBlocked"))).toMatchObject({
      severity: "Warning",
      message: expect.stringContaining(blocking),
    });
    expect(writes()).toEqual([]);
    change(owner, { [at]: settled });
    await handle.ready();
    expect(actionsOf(writes())).toEqual(["PUT child"]);
  });

  test("while a PostgreSQL server is stopped, though its deletion does not", async () => {
    const handle = await world.create("dbforpostgresql/FlexibleServer", "db", inGroup);
    await handle.ready();
    change(postgres, { state: "Stopped" });
    const writes = watchWrites(world);
    await handle.edit({ version: "17" });
    await handle.because("ReconciliationBlocked");
    await handle.remove();
    expect(actionsOf(writes())).toEqual(["DELETE db"]);
  });

  test("and so does the read of a database, while its Kusto cluster is stopping", async () => {
    const owner = idOf("Kusto/clusters/logs");
    store(owner, { properties: { provisioningState: "Running" } });
    const from = world.lab.arm.calls.length;
    const handle = await world.create("kusto/Database", "events", {
      owner: { armId: owner },
      readWriteDatabase: { kind: "ReadWrite" },
    });
    await handle.because("ReconciliationBlocked");
    expect(world.lab.arm.calls.slice(from).filter(({ path }) => path !== owner)).toEqual([]);
  });
});

describe("a provisioned resource", () => {
  test.each(["Ready", "Completed", "succeeded"])("is ready in the state %s", async (provisioningState) => {
    const owner = idOf("Sql/servers/shop");
    store(`${owner}/outboundFirewallRules/rule`, { properties: { provisioningState } });
    await (await world.create("sql/ServersOutboundFirewallRule", "rule", { owner: { armId: owner } })).ready();
  });

  test("is not ready while a manual connection awaits approval, but takes edits", async () => {
    const id = idOf("Network/privateEndpoints/db");
    const manualPrivateLinkServiceConnections = [{ name: "to-db" }];
    const handle = await world.create("network/PrivateEndpoint", "db", {
      ...inGroup,
      manualPrivateLinkServiceConnections,
    });
    expect(readyOf(await handle.because("PostReconciliationFailure")).message).toContain("to-db is Pending");
    await handle.edit({ tags: { team: "shop" } });
    await handle.resync();
    expect(live(id).tags.team).toBe("shop");
    const properties = { privateLinkServiceConnectionState: { status: "Approved" } };
    change(id, { manualPrivateLinkServiceConnections: [{ name: "to-db", properties }] });
    await handle.ready();
  });

  test("is synced if it is a backup instance that a user error has stopped", async () => {
    const owner = idOf("DataProtection/backupVaults/safe");
    const id = `${owner}/backupInstances/db`;
    store(id, {
      properties: { protectionStatus: { status: "ProtectionError", errorDetails: { code: "UserErrorNoRole" } } },
    });
    store(`${id}/sync`, {});
    const writes = watchWrites(world);
    const handle = await world.create("dataprotection/BackupVaultsBackupInstance", "db", { owner: { armId: owner } });
    expect(readyOf(await handle.has("Ready", "False")).message).toContain("UserErrorNoRole");
    expect(writes()[0]).toMatchObject({ action: "POST", path: `${id}/sync`, json: { syncType: "Default" } });
    change(id, { protectionStatus: { status: "ProtectionConfigured" } });
    await handle.ready();
  });
});

describe("a deletion that destroys more than the resource", () => {
  test("cancels an alias's subscription only with consent", async () => {
    const [id, subscription] = ["/providers/Microsoft.Subscription/aliases/shop", `/subscriptions/${SUBSCRIPTION}`];
    store(`${subscription}/providers/Microsoft.Subscription/cancel`, {});
    const handle = await world.create("subscription/Alias", "shop", { properties: { subscriptionId: SUBSCRIPTION } });
    const { metadata } = await handle.ready();
    expect(metadata.annotations).toMatchObject({
      [`${ASO}resource-id`]: id,
      [`${ASO}child-resource-id-override`]: subscription,
    });
    const writes = watchWrites(world);
    await handle.delete();
    expect(readyOf(await handle.because("ReconciliationBlocked")).message).toContain("cancel-subscription");
    expect(writes()).toEqual([]);
    await handle.annotate({ "subscription.azure.com/cancel-subscription": "true" });
    await handle.gone();
    expect(actionsOf(writes())).toEqual(["POST cancel", "DELETE shop"]);
  });

  test.each([
    [{}, "false"],
    [{ "apimanagement.azure.com/delete-subscriptions": "true" }, "true"],
  ])(
    "with the annotations %j, sends a product's deleteSubscriptions as %s",
    async (annotations, deleteSubscriptions) => {
      const spec = { owner: { armId: idOf("ApiManagement/service/shop") }, displayName: "Free" };
      const handle = await world.create("apimanagement/Product", "free", spec, { annotations });
      await handle.ready();
      const writes = watchWrites(world);
      await handle.remove();
      expect(writes()).toMatchObject([{ action: "DELETE", etag: "*", query: { deleteSubscriptions } }]);
    },
  );
});

describe("an update keeps", () => {
  test("the routes of a route table, which status leaves out", async () => {
    const [id, routes] = [idOf("Network/routeTables/egress"), [{ name: "default" }]];
    store(id, { location: LOCATION, properties: { routes } });
    const handle = await world.create("network/RouteTable", "egress", { ...inGroup, disableBgpRoutePropagation: true });
    expect((await handle.ready()).status.routes).toBeUndefined();
    expect(live(id).properties).toEqual({ routes, disableBgpRoutePropagation: true });
  });

  test("the NAT rules of a load balancer that other objects have made", async () => {
    const [id, other] = [idOf("Network/loadBalancers/web"), { name: "ssh", properties: { frontendPort: 22 } }];
    store(id, { location: LOCATION, properties: { inboundNatRules: [other] } });
    await (
      await world.create("network/LoadBalancer", "web", { ...inGroup, inboundNatRules: [{ name: "rdp" }] })
    ).ready();
    expect(live(id).properties.inboundNatRules).toEqual([{ name: "rdp" }, other]);
  });

  test("the members that the items of an unchanged list leave to Azure", async () => {
    const [id, pool] = [idOf("ContainerService/managedClusters/shop"), { name: "system", count: 7 }];
    store(id, { location: LOCATION, properties: { agentPoolProfiles: [pool] } });
    const spec = { ...inGroup, agentPoolProfiles: [{ name: "system" }], supportPlan: "AKSLongTermSupport" };
    await (await world.create("containerservice/ManagedCluster", "shop", spec)).ready();
    expect(live(id).properties).toEqual({ agentPoolProfiles: [pool], supportPlan: "AKSLongTermSupport" });
  });

  test("Azure's hidden tags", async () => {
    const id = idOf("Network/applicationSecurityGroups/web");
    store(id, { location: LOCATION, tags: { "hidden-title": "Web", old: "a" } });
    await (
      await world.create("network/ApplicationSecurityGroup", "web", { ...inGroup, tags: { team: "shop" } })
    ).ready();
    expect(Object.keys(live(id).tags).sort()).toEqual(["hidden-title", "moorline-owner", "team"]);
  });

  test("nothing of an alternative that another replaces", async () => {
    const id = idOf("DocumentDB/databaseAccounts/shop");
    const periodic = { type: "Periodic", periodicModeProperties: { backupIntervalInMinutes: 60 } };
    const spec = { ...inGroup, databaseAccountOfferType: "Standard", locations: [], backupPolicy: { periodic } };
    const handle = await world.create("documentdb/DatabaseAccount", "shop", spec);
    await handle.ready();
    await handle.edit({ backupPolicy: { periodic: null, continuous: { type: "Continuous" } } });
    expect((await handle.ready()).status.backupPolicy).toEqual({ continuous: { type: "Continuous" } });
    expect(live(id).properties.backupPolicy).toEqual({ type: "Continuous" });
  });
});

describe("a value that Azure does not show", () => {
  const account = idOf("DocumentDB/databaseAccounts/shop");
  const id = `${account}/sqlDatabases/orders`;
  const spec = { owner: { armId: account }, location: LOCATION, resource: { id: "orders" } };
  const forget = () => store(id, { properties: { resource: { id: "orders" } } });

  test("is no difference, even if it is the location, and is sent when it is added or changed", async () => {
    forget();
    const writes = watchWrites(world);
    const handle = await world.create("documentdb/SqlDatabase", "orders", spec);
    await handle.ready();
    for (const throughput of [400, 800]) {
      await handle.edit({ options: { throughput } });
      await handle.ready();
      forget();
      await handle.resync();
    }
    expect(writes().map(({ json }) => json.properties.options.throughput)).toEqual([400, 800]);
  });

  test("is no difference when it is added, if it cannot change", async () => {
    store(idOf("Network/applicationSecurityGroups/web"), {});
    const handle = await world.create("network/ApplicationSecurityGroup", "web", { owner: inGroup.owner });
    await handle.ready();
    const writes = watchWrites(world);
    await handle.edit({ location: LOCATION });
    await handle.ready();
    expect(writes()).toEqual([]);
  });
});

describe("a secret within a list", () => {
  const id = idOf("App/containerApps/web");
  const secrets = (...names: string[]) => ({
    configuration: { secrets: names.map((name) => ({ name, value: { name: "input", key: name } })) },
  });

  test("goes with every PUT, and causes one only when it changes", async () => {
    await secret("input", { a: "hunter1", b: "hunter2" });
    const writes = watchWrites(world);
    const handle = await world.create("app/ContainerApp", "web", { ...inGroup, ...secrets("a", "b") });
    for (const edit of [{ tags: { team: "shop" } }, secrets("b"), secrets()]) {
      await handle.ready();
      const shown = live(id).properties.configuration.secrets.map(({ name }) => ({ name }));
      change(id, { configuration: { secrets: shown } });
      await handle.resync();
      await handle.edit(edit);
    }
    await handle.ready();
    await handle.resync();
    const sent = writes().map(({ json }) => json.properties.configuration.secrets.map(({ value }) => value));
    expect(sent).toEqual([["hunter1", "hunter2"], ["hunter1", "hunter2"], ["hunter2"], []]);
  });

  test("is not overwritten when the list is removed from the spec, and stays as a protection", async () => {
    await secret("input", { a: "hunter1" });
    const handle = await world.create("app/ContainerApp", "web", { ...inGroup, ...secrets("a") });
    await handle.ready();
    change(id, { configuration: { secrets: [{ name: "a" }] } });
    const writes = watchWrites(world);
    await handle.edit({ configuration: null });
    await handle.ready();
    expect(writes()).toEqual([]);
  });

  test("that Azure shows reaches status neither as text nor in a digest", async () => {
    await secret("hook", { uri: "https://example.com/hunter1" });
    const webhookReceivers = [{ name: "chat", serviceUriFromSecret: { name: "hook", key: "uri" } }];
    const spec = { ...inGroup, enabled: true, groupShortName: "team", webhookReceivers };
    const handle = await world.create("insights/ActionGroup", "team", spec);
    const before = await handle.ready();
    expect(JSON.stringify(before)).not.toContain("hunter1");
    await rotate("hook", "uri", "https://example.com/hunter2");
    await handle.resync();
    expect(JSON.stringify(live(idOf("Insights/actionGroups/team")))).toContain("hunter2");
    expect((await handle.ready()).status.moorline.answers).toEqual(before.status.moorline.answers);
  });
});

test("a password that changes while the outcome of a create is unknown is sent again, and has no digest in status", async () => {
  await secret("admin", { password: "hunter1" });
  const failing = world.lab.arm.inject({ when: ({ action }) => action === "PUT" }, new Refusal(500, "Failed", "No."));
  const spec = { ...inGroup, administratorLoginPassword: { name: "admin", key: "password" } };
  const handle = await world.create("sql/Server", "db", spec);
  await handle.has("Ready", "False");
  await rotate("admin", "password", "hunter2");
  await handle.resync();
  failing.remove();
  const writes = watchWrites(world);
  const { status } = await handle.ready();
  expect(Object.keys(status.moorline.answers ?? {})).not.toContain("administratorLoginPassword");
  expect(writes().map(({ json }) => json.properties.administratorLoginPassword)).toEqual(["hunter2", "hunter2"]);
});

test("an object that takes a whole Secret passes its resource to a renamed one", async () => {
  await secret("settings", { command: "hunter1" });
  const owner = { armId: idOf("Compute/virtualMachines/web") };
  const spec = { owner, location: LOCATION, azureName: "setup", protectedSettings: { name: "settings" } };
  const handle = await world.create("compute/VirtualMachinesExtension", "setup", spec);
  await handle.ready();
  const renamed = await world.create("compute/VirtualMachinesExtension", "renamed", spec);
  await renamed.has("Ready", "False");
  const writes = watchWrites(world);
  await handle.remove();
  await renamed.ready();
  expect(actionsOf(writes())).toEqual(["PATCH default"]);
});

test("a list of references takes objects and ids together, and waits for the objects", async () => {
  const scopesReferences = [{ armId: GROUP }, { group: "resources.azure.com", kind: "ResourceGroup", name: "other" }];
  const spec = { ...inGroup, scopesReferences, actions: {}, condition: {} };
  const handle = await world.create("insights/ActivityLogAlert", "alert", spec);
  expect(readyOf(await handle.because("ReferenceNotFound")).message).toContain("scopesReferences: ");
  await world.create("ResourceGroup", "other", { location: LOCATION });
  await handle.ready();
  expect(live(idOf("Insights/activityLogAlerts/alert")).properties.scopes).toEqual([GROUP, groupId("other")]);
});

test("a name from a ConfigMap is recorded, and cannot change", async () => {
  const owner = idOf("DBforPostgreSQL/flexibleServers/db");
  const spec = { owner: { armId: owner }, azureNameFromConfig: { name: "admin", key: "id" } };
  const handle = await world.create("dbforpostgresql/FlexibleServersAdministrator", "admin", spec);
  await handle.because("ConfigMapNotFound");
  await world.createInput({ kind: "ConfigMap", metadata: { name: "admin" }, data: { id: "first" } });
  const object = await handle.ready();
  expect([object.metadata.annotations[`${ASO}azure-name-from-config`], object.spec.azureName]).toEqual([
    "first",
    undefined,
  ]);
  await world.api(
    "PATCH",
    "/api/v1/namespaces/default/configmaps/admin",
    { data: { id: "second" } },
    "application/merge-patch+json",
  );
  expect(readyOf(await handle.has("Ready", "False")).severity).toBe("Error");
  expect([...bodies.keys()]).toEqual([`${owner}/administrators/first`.toLowerCase()]);
});

test("a sender whose name is not its username is refused before any write", async () => {
  const spec = { owner: { armId: idOf("Communication/emailServices/mail/domains/shop") }, username: "sales" };
  const writes = watchWrites(world);
  const handle = await world.create("communication/SenderUsername", "support", spec);
  expect(readyOf(await handle.has("Ready", "False"))).toMatchObject({
    severity: "Error",
    message: expect.stringContaining("azureName"),
  });
  expect(writes()).toEqual([]);
  await handle.edit({ azureName: "Sales" });
  await handle.ready();
});

test.each([
  ["ManagedEnvironmentNotProvisioned", "Warning"],
  ["SomethingElse", "Error"],
])("a container app that is refused with %s for ten minutes has the severity %s", async (code, severity) => {
  const refusing = world.lab.arm.inject({ when: ({ action }) => action === "PUT" }, new Refusal(400, code, "No."));
  const handle = await world.create("app/ContainerApp", "web", inGroup);
  await handle.ready(600_000).catch(() => undefined);
  refusing.remove();
  expect(readyOf(await handle.get())).toMatchObject({ reason: code, severity });
});

test("an ArmResource can lie at the level of the tenant", async () => {
  const spec = {
    type: "Microsoft.Management/managementGroups",
    apiVersion: "2023-04-01",
    owner: { armId: "/" },
    body: {},
  };
  const handle = await world.create("ArmResource", "platform", spec);
  expect((await handle.ready()).status.id).toBe("/providers/Microsoft.Management/managementGroups/platform");
  await handle.remove();
  expect([...bodies.keys()]).toEqual([]);
});

describe("an export", () => {
  const to = { name: "out", key: "key" };

  test("of a private endpoint's address reads its interface", async () => {
    const [id, nic] = [idOf("Network/privateEndpoints/db"), idOf("Network/networkInterfaces/db")];
    const configuration = (privateIPAddress: string, primary: boolean) => ({
      properties: { privateIPAddress, primary },
    });
    store(nic, {
      properties: { ipConfigurations: [configuration("10.0.0.4", false), configuration("10.0.0.5", true)] },
    });
    store(id, { location: LOCATION, properties: { networkInterfaces: [{ id: nic }] } });
    const operatorSpec = { configMaps: { primaryNicPrivateIpAddress: to } };
    await (await world.create("network/PrivateEndpoint", "db", { ...inGroup, operatorSpec })).ready();
    expect(await exported("configmaps", "out")).toBe("10.0.0.5");
  });

  test("calls only the action that has the value, at the manifest's api-version", async () => {
    const id = idOf("ContainerService/managedClusters/shop");
    store(`${id}/listClusterUserCredential`, {
      kubeconfigs: [{ value: Buffer.from("kind: Config").toString("base64") }],
    });
    const writes = watchWrites(world);
    const spec = { ...inGroup, operatorSpec: { secrets: { userCredentials: to } } };
    await (
      await world.create(
        "containerservice/ManagedCluster",
        "shop",
        spec,
        {},
        "containerservice.azure.com/v1api20240901",
      )
    ).ready();
    expect(await exported("secrets", "out")).toBe("kind: Config");
    const posts = writes().filter(({ action }) => action === "POST");
    expect([...new Set(posts.map(({ path, query }) => `${path} ${query["api-version"]}`))]).toEqual([
      `${id}/listClusterUserCredential 2024-09-01`,
    ]);
  });
});
