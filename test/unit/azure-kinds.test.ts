import { existsSync } from "node:fs";
import { validate } from "uuid";
import { describe, expect, test } from "vitest";
import type { ArmApi } from "../../src/clouds/azure/api.ts";
import { uidOf } from "../../src/clouds/azure/uid.ts";
import { recordsOf } from "../../src/dialects/aso/records.ts";
import type { Outcome } from "../../src/engine/status-input.ts";
import { sameMeaning } from "../../src/kind/compare.ts";
import { Terminal } from "../../src/kind/errors.ts";
import { isResettable, leavesOf } from "../../src/kind/field.ts";
import { azureKinds as allAzureKinds } from "../../src/registry/all-kinds.ts";
import { type JsonObject, withPath } from "../../src/util/json.ts";
import { exampleFile } from "../conformance/example.ts";

const GROUP = "/subscriptions/s/resourceGroups/g";

const azureKinds = allAzureKinds.filter(({ outsideArm }) => !outsideArm);

const kindCalled = (name: string) => azureKinds.findLast(({ kind }) => kind === name);

describe("comparing values", () => {
  const role = (subscription: string, guid: string) =>
    `/subscriptions/${subscription}/providers/Microsoft.Authorization/roleDefinitions/${guid}`;

  test.each([
    ["NamespacesQueue", "lockDuration", "PT60S", "PT1M", true],
    ["NamespacesQueue", "lockDuration", "PT1M", "P1M", false],
    ["NamespacesQueue", "defaultMessageTimeToLive", "P2W", "P14D", true],
    ["NamespacesQueue", "defaultMessageTimeToLive", "PT1.5S", "PT1S", false],
    ["NamespacesQueue", "forwardTo", "Orders", "sb://shop.servicebus.windows.net/orders", true],
    ["NamespacesQueue", "forwardTo", "orders", "sb://shop.servicebus.windows.net/old/orders", false],
    ["Namespace", "location", "westus2", "West US 2", true],
    ["Namespace", "identity.type", "SystemAssigned,UserAssigned", "SystemAssigned, UserAssigned", true],
    ["RoleAssignment", "roleDefinitionReference", role("0", "AB"), role("1", "ab"), true],
    ["RoleAssignment", "roleDefinitionReference", role("0", "ab"), role("0", "cd"), false],
    ["RoleAssignment", "description", "Reads", "reads", false],
    ["FederatedIdentityCredential", "subject", "repo:Shop", "repo:shop", false],
    ["StorageAccount", "networkAcls.bypass", "Metrics,Logging", "Logging, Metrics", true],
    ["StorageAccount", "sasPolicy.sasExpirationPeriod", "01.00:00:00", "1.00:00:00", true],
    ["StorageAccount", "sasPolicy.sasExpirationPeriod", "10.00:00:00", "1.00:00:00", false],
    ["StorageAccount", "allowBlobPublicAccess", false, undefined, false],
    ["StorageAccount", "allowCrossTenantReplication", false, undefined, false],
    ["StorageAccount", "encryption.services.queue.keyType", "Service", undefined, true],
    ["StorageAccount", "encryption.services.queue.keyType", "Account", undefined, false],
    ["Vault", "properties.networkAcls.ipRules", [{ value: "192.0.2.1" }], [{ value: "192.0.2.1/32" }], true],
    ["VirtualNetwork", "dhcpOptions.dnsServers", ["10.0.0.4", "10.0.0.5"], ["10.0.0.5", "10.0.0.4"], false],
  ])("%s %s: that %j means %j is %s", (kind, path, declared, observed, same) => {
    const { field } = leavesOf(kindCalled(kind).fields).find((leaf) => leaf.path === path);
    expect(sameMeaning(field, declared, observed)).toBe(same);
  });
});

describe("a role assignment", () => {
  const { defaultName, resolveNames } = kindCalled("RoleAssignment");
  const nameOf = (metadata: object, spec: object, version = "v1api20220401") =>
    defaultName(
      { metadata: { name: "reader", namespace: "shop", uid: "1", resourceVersion: "1", ...metadata }, spec },
      version,
    );

  test("gets the name that ASO gave it", () => {
    const namespace = "aso-test-samples-creationanddeletion-test-authorization-v-57fde";
    const owner = { group: "resources.azure.com", kind: "ResourceGroup", name: "asotest-rg-yomsyg" };
    expect(nameOf({ namespace, name: "aso-sample-contributor" }, { owner })).toBe(
      "ba0996d4-366e-50f8-b729-29e0171d18f4",
    );
  });

  test.each([
    ["v1api20220401", "249ac2be-1efd-55de-8fb2-50643d8d472b"],
    ["v20220401", "393a2461-0017-56ab-88cc-1be975d7d0f2"],
  ])("with an owner's id, in %s, gets ASO's name for that spelling", (version, name) => {
    const owner = { armId: "/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shop" };
    expect(nameOf({ namespace: "default" }, { owner }, version)).toBe(name);
  });

  test.each(["0f0f0f0f-1111-0222-0333-444444444444", "0f0f0f0f111102220333444444444444"])("keeps the name %s", (name) =>
    expect(nameOf({ name }, {})).toBe(name),
  );

  test("has one random name for as long as the object lasts", () => {
    const [first, again, other] = ["1", "1", "2"].map((uid) =>
      nameOf({ uid }, { operatorSpec: { namingConvention: "Random" } }),
    );
    expect([validate(first), first === again, first === other]).toEqual([true, true, false]);
  });

  test("finds a role by its name in any case, or says that there is none", async () => {
    const api = {
      async *list() {
        yield { id: "/reader", properties: { roleName: "Reader" } };
      },
    } as unknown as ArmApi;
    expect(await resolveNames(api, { roleDefinitionReference: "reader" })).toEqual({
      roleDefinitionReference: "/reader",
    });
    await expect(resolveNames(api, { roleDefinitionReference: "Raeder" })).rejects.toThrow(/no role called "Raeder"/);
  });
});

describe("a vault's create", () => {
  const id = `${GROUP}/providers/Microsoft.KeyVault/vaults/safe`;
  const deletedPath = "/subscriptions/s/providers/Microsoft.KeyVault/locations/westus2/deletedVaults/safe";

  /** Resolves to the writes: a PUT's `member`, or a POST's path. `former` is the id of a deleted vault of the same name. */
  async function create(createMode: string, former?: string, member = "createMode") {
    const writes = [];
    const api = {
      subscription: "s",
      get: async ({ path }) => (former && path === deletedPath ? { properties: { vaultId: former } } : undefined),
      put: async (_address, body) => void writes.push(body.properties[member]),
      post: async ({ path }) => ({ pending: { location: "later" }, body: { count: writes.push(path) } }),
    } as unknown as ArmApi;
    const spec = { owner: GROUP, azureName: "safe", location: "West US 2", properties: { createMode } };
    await kindCalled("Vault").create(api, { spec, tags: {}, token: "" });
    return writes;
  }

  test.each([
    ["createOrRecover", undefined, "default"],
    ["createOrRecover", id.toLowerCase(), "recover"],
    ["purgeThenCreate", undefined, "default"],
    ["purgeThenCreate", id, `${deletedPath}/purge`],
    ["default", id, "default"],
    ["recover", id, "recover"],
  ])("by %s, with %s deleted, makes one write: %s", async (mode, former, write) => {
    expect(await create(mode, former)).toEqual([write]);
  });

  test("asks for access policies, but leaves a recovered vault its own access model", async () => {
    expect(await create("createOrRecover", undefined, "enableRbacAuthorization")).toEqual([false]);
    expect(await create("createOrRecover", id, "enableRbacAuthorization")).toEqual([undefined]);
  });

  test.each(["createOrRecover", "purgeThenCreate"])("by %s leaves another group's deleted vault alone", (mode) =>
    expect(create(mode, id.replace("/g/", "/other/"))).rejects.toThrow(Terminal),
  );
});

test("a Service Bus namespace's tier follows a new name", async () => {
  const bodies = [];
  const api = { subscription: "s", put: async (_address, body) => void bodies.push(body) } as unknown as ArmApi;
  const observed = { sku: { name: "Basic", tier: "Basic" } };
  const whole = { sku: { name: "Standard", tier: "Basic" } };
  const id = { id: `${GROUP}/providers/Microsoft.ServiceBus/namespaces/shop` };
  await kindCalled("Namespace").updateGroups[0].write(api, id, {
    changed: whole,
    declared: {},
    whole,
    observed,
    reply: observed,
  });
  expect(bodies).toEqual([{ sku: { name: "Standard", tier: "Standard" } }]);
});

test("a subnet manages its gateways under one name, however the manifest spells it", () => {
  const names = ["applicationGatewayIpConfigurations", "applicationGatewayIPConfigurations"];
  const managedIn = (version: string, name: string) => {
    const { fields } = kindCalled("VirtualNetworksSubnet").specialize({ [name]: [] }, names, [], version);
    return names.filter((each) => each in fields);
  };
  expect([managedIn("v1api20201101", names[0]), managedIn("v1api20240301", names[1])]).toEqual([
    [names[0]],
    [names[1]],
  ]);
});

describe.each([
  ["NamespacesQueue", "queues"],
  ["NamespacesTopic", "topics"],
])("an update of a %s", (kind, collection) => {
  /** Resolves to the properties that an edit of another field sends for these. */
  async function repeated(observed: JsonObject) {
    const bodies = [];
    const api = { subscription: "s", put: async (_address, body) => void bodies.push(body) } as unknown as ArmApi;
    const id = { id: `${GROUP}/providers/Microsoft.ServiceBus/namespaces/shop/${collection}/orders` };
    const changed = { enableExpress: true };
    const change = { changed, declared: changed, whole: { ...observed, ...changed }, observed };
    await kindCalled(kind).updateGroups[0].write(api, id, { ...change, reply: { properties: observed } });
    expect(bodies).toEqual([{ properties: expect.objectContaining(changed) }]);
    const { enableExpress: _edited, ...others } = bodies[0].properties;
    return others;
  }

  test.each([
    [true, 256, 32_768, 2048],
    [true, 1024, 81_920, 81_920],
    [true, undefined, 81_920, 81_920],
    [false, 256, 81_920, 81_920],
  ])(
    "with partitioning %s, messages of %s KB and a size shown as %i sends %i",
    async (enablePartitioning, maxMessageSizeInKilobytes, shown, sent) => {
      const same = { enablePartitioning, maxMessageSizeInKilobytes };
      expect(await repeated({ ...same, maxSizeInMegabytes: shown })).toEqual({ ...same, maxSizeInMegabytes: sent });
    },
  );

  test("repeats an idle time only if one was set, since the Basic tier refuses any", async () => {
    expect(await repeated({ autoDeleteOnIdle: "P10675199DT2H48M5.4775807S" })).toEqual({});
    expect(await repeated({ autoDeleteOnIdle: "P7D" })).toEqual({ autoDeleteOnIdle: "P7D" });
  });
});

test("an ArmResource of a known type does not repeat what Azure would misread", async () => {
  const bodies = [];
  const api = { subscription: "s", put: async (_address, body) => void bodies.push(body) } as unknown as ArmApi;
  const id = { id: `${GROUP}/providers/Microsoft.ServiceBus/namespaces/shop/queues/orders` };
  const whole = { body: { properties: { maxDeliveryCount: 5 } } };
  const spec = { type: "Microsoft.ServiceBus/namespaces/queues", apiVersion: "2024-01-01", ...whole };
  const same = { enablePartitioning: true, maxMessageSizeInKilobytes: 256 };
  const reply = { properties: { ...same, maxSizeInMegabytes: 16_384 } };
  const { updateGroups } = kindCalled("ArmResource").specialize(spec, [], []);
  await updateGroups[0].write(api, id, { changed: whole, declared: spec, whole, observed: {}, reply });
  expect(bodies).toEqual([{ properties: { ...same, maxSizeInMegabytes: 1024, maxDeliveryCount: 5 } }]);
});

test("a child records the kinds above it, though a template has left an empty armId beside its owner's name", () => {
  const metadata = { name: "shop", uid: "1", resourceVersion: "1" };
  const owner = {
    type: kindCalled("ResourceGroup"),
    object: { metadata },
    ancestorKinds: ["ResourceGroup.resources.azure.com"],
  };
  const child = { metadata: { ...metadata, uid: "2" }, spec: { owner: { name: "shop", armId: "" } } };
  expect(recordsOf(kindCalled("Vault"), child, { privateState: {} } as Outcome, owner)).toMatchObject({
    metadata: { annotations: { "moorline.dev/owner-kinds": "ResourceGroup.resources.azure.com" } },
  });
});

describe("removing a field", () => {
  /** The fields whose default neither opens access, nor discards data, nor lifts a guard, by the end of their paths. */
  const HARMLESS: Record<string, string[]> = {
    "it only describes": ["tags", "metadata", "description"],
    "it is a grant, or a firewall's rule": [
      ...["accessPolicies", "enabledForDeployment", "enabledForDiskEncryption", "enabledForTemplateDeployment"],
      ...["ipRules", "ipv6Rules", "virtualNetworkRules", "resourceAccessRules", "corsRules", "serviceEndpoints"],
      ...["audiences", "delegatedManagedIdentityResourceReference", "delegations"],
    ],
    "its default is the strictest": [
      ...["allowCrossTenantDelegationSas", "supportsHttpsTrafficOnly", "publicAccess", "allowPermanentDelete"],
      ...["allowProtectedAppendWrites", "defaultSharePermission", "directoryServiceOptions", "isSmbOAuthEnabled"],
      ...["isSftpEnabled", "enableExtendedGroups", "publishIpv6Endpoint", "publishInternetEndpoints"],
      ...["publishMicrosoftEndpoints", "staticWebsite.enabled", "privateLinkServiceNetworkPolicies", "enableExpress"],
      "deadLetteringOnFilterEvaluationExceptions",
    ],
    "its default keeps data the longest": ["autoDeleteOnIdle", "defaultMessageTimeToLive", "retentionInDays"],
    "its default still encrypts": ["keySource", "keyversion", "keyVaultProperties"],
    "Azure decides it, or refuses a value that would lose something": [
      ...["zoneRedundant", "zones", "addressPrefix", "addressPrefixes", "ipamPoolPrefixAllocations", "ipAllocations"],
      ...["applicationGatewayIPConfigurations", "applicationGatewayIpConfigurations", "blobType"],
    ],
    "a sender is refused, and nothing stored is dropped": ["maxMessageSizeInKilobytes", "maxSizeInMegabytes"],
    "it tunes or routes": [
      ...["virtualNetworkCommunity", "dnsServers", "flowTimeoutInMinutes", "privateEndpointVNetPolicies"],
      ...["natGateway.reference", "flushConnection", "customDomain.name", "routingChoice", "action"],
      ...["defaultIndexDocumentPath", "errorDocument404Path", "indexDocument", "enableBatchedOperations"],
      ...["forwardTo", "forwardDeadLetteredMessagesTo", "lockDuration", "maxDeliveryCount", "supportOrdering"],
    ],
  };
  const endings = Object.values(HARMLESS).flat();
  const endsIn = (path: string, ending: string) => `.${path}`.endsWith(`.${ending}`);

  test("is decided for every field that has a default: it protects, or its reset is harmless", () => {
    const studied = azureKinds.filter(({ service, kind }) => existsSync(exampleFile(service, kind)));
    const unprotected = studied.flatMap(({ kind, fields }) =>
      leavesOf(fields).flatMap(({ path, field }) => (isResettable(field) && !field.protects ? `${kind}.${path}` : [])),
    );
    expect(unprotected.filter((path) => !endings.some((ending) => endsIn(path, ending)))).toEqual([]);
    expect(endings.filter((ending) => !unprotected.some((path) => endsIn(path, ending)))).toEqual([]);
  });

  const on = { deleteRetentionPolicy: { enabled: true } };
  test.each([
    ["Namespace", "minimumTlsVersion", "1.3", {}, true],
    ["Namespace", "minimumTlsVersion", "1.0", {}, false],
    ["NamespacesQueue", "duplicateDetectionHistoryTimeWindow", "P1D", {}, true],
    ["StorageAccount", "networkAcls.bypass", "Logging, AzureServices", {}, false],
    ["StorageAccount", "identity.type", "SystemAssigned", {}, true],
    ["StorageAccount", "identity.type", "UserAssigned", {}, false],
    ["StorageAccountsBlobService", "deleteRetentionPolicy.days", 30, on, true],
    [
      "StorageAccountsBlobService",
      "deleteRetentionPolicy.days",
      30,
      { deleteRetentionPolicy: { enabled: false } },
      false,
    ],
    ["VirtualNetwork", "encryption.enforcement", "DropUnencrypted", {}, true],
    ["NamespacesTopicsSubscriptionsRule", "sqlFilter", { sqlExpression: "1=1" }, {}, false],
    ["NamespacesTopicsSubscriptionsRule", "sqlFilter", { sqlExpression: "a=1" }, { correlationFilter: {} }, false],
  ])("%s %s: that %j stays beside %j is %s", (kind, path, live, declared, stays) => {
    const { protects } = leavesOf(kindCalled(kind).fields).find((leaf) => leaf.path === path).field;
    expect(typeof protects === "function" && protects(live, declared, withPath({}, path, live))).toBe(stays);
  });
});

test.each([
  ["2024-05-06T07:08:09.1234567Z", "2024-05-06T07:08:09"],
  ["2024-05-06T07:08:09.12", "2024-05-06T07:08:09"],
  ["0001-01-01T00:00:00Z", undefined],
  [undefined, undefined],
])("the creation time %s identifies a resource as %s", (createdAt, uid) => {
  expect(uidOf("Microsoft.ServiceBus/Namespaces", { properties: { createdAt } })).toBe(uid);
});

describe("an ArmResource", () => {
  const kindFor = (type: string, body: JsonObject) => kindCalled("ArmResource").specialize({ type, body }, [], []);

  test.each([
    ["Microsoft.Cache/redis", true],
    ["Microsoft.Sql/servers/databases", true],
    ["Microsoft.DocumentDB/databaseAccounts/sqlDatabases", false],
    ["Microsoft.Authorization/policyAssignments", false],
    ["Microsoft.ServiceBus/namespaces/queues", false],
  ])("of type %s, with a location, gets an owner tag: %s", (type, tagged) => {
    expect(kindFor(type, { location: "westus2" }).tagging !== undefined).toBe(tagged);
  });

  test("that takes no tags has the owner of the nearest resource above that does", async () => {
    const server = `${GROUP}/providers/Microsoft.Sql/servers/shop`;
    const get = async ({ path }) =>
      path === `${server}/databases/orders/providers/Microsoft.Resources/tags/default`
        ? { properties: { tags: { "MOORLINE-OWNER": "theirs" } } }
        : undefined;
    const { readParentOwner } = kindFor("Microsoft.Sql/servers/databases/auditingSettings", {});
    const id = { id: `${server}/databases/orders/auditingSettings/default` };
    expect(
      await readParentOwner({ subscription: "s", get, apiVersionOf: () => undefined }, id, { reply: {} } as never),
    ).toBe("theirs");
  });

  test("of a type that takes fifteen tags is created without an owner tag where the manifest has as many", async () => {
    const bodies = [];
    const api = { subscription: "s", put: async (_address, body) => void bodies.push(body) };
    const tags = Object.fromEntries(Array.from({ length: 15 }, (_none, index) => [`t${index}`, "x"]));
    const kind = kindFor("Microsoft.Network/dnsZones", { location: "global", tags });
    const spec = { owner: GROUP, azureName: "shop.example", body: { location: "global" } };
    await kind.create(api, { spec, tags: { ...tags, "moorline-owner": "ours" }, token: "" });
    expect([bodies[0].tags, kind.tagging.afterCreate]).toEqual([tags, true]);
  });
});
