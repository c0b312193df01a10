import { describe, expect, test } from "vitest";
import { uidOf } from "../../src/clouds/azure/uid.ts";
import { azureKinds } from "../../src/registry/all-kinds.ts";
import { getPath } from "../../src/util/json.ts";
import { GROUP, having, kindCalled, read, reconcile } from "../support/azure-updates.ts";

const IDENTITY = `${GROUP}/providers/Microsoft.ManagedIdentity/userAssignedIdentities/i`;
const POOL = `${GROUP}/providers/Microsoft.Sql/servers/n/elasticPools/p`;

describe("removing a field", () => {
  const assigned = { identity: { type: "UserAssigned", userAssignedIdentities: { [IDENTITY]: {} } } };
  const addresses = [{ ipAddressOrRange: "192.0.2.1" }];
  const firewall = having({ networkRuleSet: { ipRules: [{ value: "192.0.2.1" }] } });

  test.each([
    ["cache/Redis", "identity.type", having({}, { identity: { type: "SystemAssigned, UserAssigned" } })],
    ["cache/Redis", "staticIP", having({ staticIP: "10.0.0.4" })],
    ["cognitiveservices/Account", "properties.customSubDomainName", having({ customSubDomainName: "shop" })],
    ["compute/DiskEncryptionSet", "identity.type", having({}, assigned)],
    ["compute/VirtualMachine", "licenseType", having({ licenseType: "Windows_Server" })],
    ["containerservice/ManagedCluster", "supportPlan", having({ supportPlan: "AKSLongTermSupport" })],
    ["containerservice/ManagedCluster", "identity.userAssignedIdentities", having({}, assigned)],
    [
      "containerservice/ManagedCluster",
      "apiServerAccessProfile.authorizedIPRanges",
      having({ apiServerAccessProfile: { authorizedIPRanges: ["192.0.2.0/24"] } }),
    ],
    ["containerservice/ManagedClustersAgentPool", "minCount", having({ enableAutoScaling: true, minCount: 3 })],
    ["dbformysql/FlexibleServersConfiguration", "value", having({ value: "ON" })],
    ["documentdb/DatabaseAccount", "ipRules", having({ ipRules: addresses })],
    [
      "documentdb/DatabaseAccount",
      "identity.type",
      having({ keyVaultKeyUri: "https://v.vault.azure.net/keys/k" }, assigned),
    ],
    [
      "kubernetesconfiguration/FluxConfiguration",
      "kustomizations",
      having({ kustomizations: { apps: { prune: true } } }),
    ],
    ["machinelearningservices/Workspace", "hbiWorkspace", having({ hbiWorkspace: true })],
    [
      "machinelearningservices/Workspace",
      "allowPublicAccessWhenBehindVnet",
      having({ allowPublicAccessWhenBehindVnet: false }),
    ],
    ["redhatopenshift/HcpOpenShiftCluster", "properties.api.visibility", having({ api: { visibility: "Private" } })],
    ["search/SearchService", "networkRuleSet.ipRules", firewall],
    ["sql/Server", "identity.type", having({ primaryUserAssignedIdentityId: IDENTITY }, assigned)],
    ["sql/Server", "publicNetworkAccess", having({ publicNetworkAccess: "Disabled" })],
    ["sql/ServersDatabase", "autoPauseDelay", having({ autoPauseDelay: -1 })],
    ["sql/ServersDatabase", "elasticPoolReference", having({ elasticPoolId: POOL })],
    ["sql/ServersDatabasesBackupLongTermRetentionPolicy", "weekOfYear", having({ weekOfYear: 26 })],
    ["storage/StorageAccountsFileServicesShare", "provisionedIops", having({ provisionedIops: 9000 })],
    ["storage/StorageAccountsFileServicesShare", "rootSquash", having({ rootSquash: "RootSquash" })],
    [
      "synapse/Workspace",
      "managedVirtualNetworkSettings.preventDataExfiltration",
      having({ managedVirtualNetworkSettings: { preventDataExfiltration: true } }),
    ],
  ])("of %s leaves %s, with an advisory", async (kind, path, reply) => {
    const { differing, warnings } = await reconcile(kind, reply, {}, [path]);
    expect(differing).toEqual([]);
    expect(warnings).toEqual([expect.stringContaining(`spec.${path} is left as it is`)]);
  });

  const closed = { publicNetworkAccess: "Disabled" };
  test.each([
    [
      "batch/BatchAccount",
      "networkProfile.accountAccess.ipRules",
      having({ networkProfile: { accountAccess: { ipRules: [{ value: "192.0.2.1" }] } } }),
      {},
      [],
    ],
    ["cache/Redis", "enableNonSslPort", having({ enableNonSslPort: true }), {}, false],
    ["containerregistry/Registry", "adminUserEnabled", having({ adminUserEnabled: true }), {}, false],
    ["containerregistry/Registry", "networkRuleSet.ipRules", firewall, {}, []],
    [
      "containerservice/ManagedCluster",
      "aadProfile.adminGroupObjectIDs",
      having({ aadProfile: { adminGroupObjectIDs: ["g"] } }),
      {},
      [],
    ],
    ["containerservice/ManagedClustersAgentPool", "nodeLabels", having({ nodeLabels: { team: "a" } }), {}, {}],
    ["containerservice/ManagedClustersAgentPool", "nodeTaints", having({ nodeTaints: ["a=b:NoSchedule"] }), {}, []],
    ["documentdb/DatabaseAccount", "ipRules", having({ ipRules: addresses, ...closed }), closed, []],
    ["documentdb/SqlDatabaseContainer", "resource.defaultTtl", having({ resource: { defaultTtl: 60 } }), {}, undefined],
    ["kusto/Cluster", "trustedExternalTenants", having({ trustedExternalTenants: [{ value: "*" }] }), {}, []],
    [
      "machinelearningservices/Workspace",
      "allowPublicAccessWhenBehindVnet",
      having({ allowPublicAccessWhenBehindVnet: true }),
      {},
      undefined,
    ],
    ["sql/Server", "publicNetworkAccess", having({ publicNetworkAccess: "Enabled" }), {}, undefined],
    ["sql/ServersSecurityAlertPolicy", "disabledAlerts", having({ disabledAlerts: ["Sql_Injection"] }), {}, []],
  ])("of %s resets %s", async (kind, path, reply, spec, value) => {
    const { differing, warnings, body } = await reconcile(kind, reply, spec, [path]);
    expect([differing, warnings, getPath(body, `properties.${path}`)]).toEqual([[path], [], value]);
  });

  test("takes away a user-assigned identity that nothing needs", async () => {
    const removed = ["identity.type", "identity.userAssignedIdentities"];
    const { body } = await reconcile("compute/VirtualMachine", having({}, assigned), {}, removed);
    expect(body.identity).toEqual({ type: "None", userAssignedIdentities: null });
  });

  test("never drops a system-assigned identity", async () => {
    const kinds = azureKinds.filter(({ data, fields }) => data && fields.identity?.members?.type);
    const dropping = [];
    for (const name of kinds.map(({ service, kind }) => `${service}/${kind}`)) {
      const { differing } = await reconcile(name, { identity: { type: "SystemAssigned" } }, {}, ["identity.type"]);
      if (differing.includes("identity.type")) dropping.push(name);
    }
    expect(kinds.length).toBeGreaterThan(40);
    expect(dropping).toEqual([]);
  });

  test("names the default in the advisory", async () => {
    const reply = having({ backup: { backupRetentionDays: 35 } });
    const { warnings } = await reconcile("dbforpostgresql/FlexibleServer", reply, {}, ["backup.backupRetentionDays"]);
    expect(warnings).toEqual([expect.stringMatching(/declare it as 7$/)]);
  });
});

describe("an update", () => {
  const autoscaled = { enableAutoScaling: true, minCount: 1, maxCount: 9, count: 7 };
  const cores = { name: "GP_Gen5", tier: "GeneralPurpose", family: "Gen5", capacity: 8 };
  const pooled = having({ elasticPoolId: POOL }, { sku: { name: "ElasticPool", tier: "Standard", capacity: 0 } });
  const disk = { storageSizeGB: 128, tier: "P10", iops: 500, autoGrow: "Enabled" };
  const tags = { team: "a" };

  const updates = [
    {
      does: "drops a pool's limits with its autoscaler",
      kind: "containerservice/ManagedClustersAgentPool",
      reply: having(autoscaled),
      spec: { enableAutoScaling: false, count: 3 },
      removed: ["minCount", "maxCount"],
      body: having({ enableAutoScaling: false, count: 3 }),
    },
    {
      does: "keeps the autoscaler's count and an upgraded version",
      kind: "containerservice/ManagedClustersAgentPool",
      reply: having({ ...autoscaled, orchestratorVersion: "1.34.2" }),
      spec: { ...autoscaled, count: 1, maxCount: 12, orchestratorVersion: "1.33.10" },
      body: having({ ...autoscaled, maxCount: 12, orchestratorVersion: "1.34.2" }),
    },
    {
      does: "upgrades a cluster",
      kind: "containerservice/ManagedCluster",
      reply: having({ kubernetesVersion: "1.33.9" }),
      spec: { kubernetesVersion: "1.33.10" },
      body: having({ kubernetesVersion: "1.33.10" }),
    },
    {
      does: "keeps what a cluster's pool omits, but for its taints",
      kind: "containerservice/ManagedCluster",
      reply: having({
        agentPoolProfiles: [
          { name: "a", ...autoscaled, enableFIPS: true, nodeTaints: ["a=b:NoSchedule"] },
          { name: "b", nodeLabels: tags },
        ],
      }),
      spec: { agentPoolProfiles: [{ name: "a", ...autoscaled, count: 1, maxCount: 12 }] },
      body: having({
        agentPoolProfiles: [
          { name: "a", ...autoscaled, maxCount: 12, enableFIPS: true, nodeTaints: [] },
          { name: "b", nodeLabels: tags },
        ],
      }),
    },
    {
      does: "drops the limits of a cluster's pool with its autoscaler",
      kind: "containerservice/ManagedCluster",
      reply: having({ agentPoolProfiles: [{ name: "a", ...autoscaled }] }),
      spec: { agentPoolProfiles: [{ name: "a", enableAutoScaling: false }] },
      body: having({ agentPoolProfiles: [{ name: "a", enableAutoScaling: false, count: 7 }] }),
    },
    {
      does: "keeps a cluster's policy add-on",
      kind: "containerservice/ManagedCluster",
      reply: having({ addonProfiles: { azurepolicy: { enabled: true } } }),
      spec: { addonProfiles: { gitops: { enabled: true } } },
      body: having({ addonProfiles: { azurepolicy: { enabled: true }, gitops: { enabled: true } } }),
    },
    {
      does: "sends one maintenance schedule",
      kind: "containerservice/MaintenanceConfiguration",
      reply: having({
        maintenanceWindow: { schedule: { relativeMonthly: { weekIndex: "First", intervalMonths: 1 } } },
      }),
      spec: { maintenanceWindow: { schedule: { daily: { intervalDays: 2 } } } },
      removed: ["maintenanceWindow.schedule.relativeMonthly.weekIndex"],
      body: having({ maintenanceWindow: { schedule: { daily: { intervalDays: 2 } } } }),
    },
    {
      does: "moves a database into a pool",
      kind: "sql/ServersDatabase",
      reply: having({ licenseType: "BasePrice" }, { sku: cores }),
      spec: { elasticPoolReference: POOL },
      removed: ["sku.name"],
      body: having({ elasticPoolId: POOL }),
    },
    {
      does: "moves a database out of its pool",
      kind: "sql/ServersDatabase",
      reply: pooled,
      spec: { sku: { name: "S0" } },
      removed: ["elasticPoolReference"],
      body: { sku: { name: "S0" } },
    },
    {
      does: "keeps a database's cores in another tier",
      kind: "sql/ServersDatabase",
      reply: having({ autoPauseDelay: 60, minCapacity: 1 }, { sku: { ...cores, name: "GP_S_Gen5" } }),
      spec: { sku: { name: "BC_Gen5" } },
      body: { sku: { name: "BC_Gen5", capacity: 8 } },
    },
    {
      does: "does not copy a database again",
      kind: "sql/ServersDatabase",
      reply: pooled,
      spec: { createMode: "Copy", sourceDatabaseReference: `${GROUP}/source`, tags },
      body: having({ elasticPoolId: POOL }, { tags }),
    },
    {
      does: "repeats the source of a create that has failed",
      kind: "documentdb/MongoCluster",
      reply: having({ provisioningState: "Failed" }),
      spec: { properties: { createMode: "PointInTimeRestore" } },
      body: having({ createMode: "PointInTimeRestore" }),
    },
    {
      does: "repeats neither a server's administrator nor its unset retention",
      kind: "sql/Server",
      reply: having({ administrators: { login: "ops" }, retentionDays: -1, version: "12.0" }),
      spec: { administrators: { login: "ops" }, tags },
      body: having({ version: "12.0" }, { tags }),
    },
    {
      does: "drops the grace period of a failover that becomes manual",
      kind: "sql/ServersFailoverGroup",
      reply: having({ readWriteEndpoint: { failoverPolicy: "Automatic", failoverWithDataLossGracePeriodMinutes: 60 } }),
      spec: { readWriteEndpoint: { failoverPolicy: "Manual" } },
      body: having({ readWriteEndpoint: { failoverPolicy: "Manual" } }),
    },
    {
      does: "overrides a parameter that was never set",
      kind: "dbformysql/FlexibleServersConfiguration",
      reply: having({ value: "10", currentValue: "10", source: "system-default" }),
      spec: { value: "20" },
      body: having({ value: "20", source: "user-override" }),
    },
    {
      does: "undoes neither a failover nor the growth of a replica's storage",
      kind: "dbformysql/FlexibleServer",
      reply: having({
        availabilityZone: "2",
        highAvailability: { standbyAvailabilityZone: "1" },
        storage: { storageSizeGB: 64, autoGrow: "Enabled" },
      }),
      spec: {
        createMode: "Replica",
        availabilityZone: "1",
        highAvailability: { standbyAvailabilityZone: "2" },
        storage: { storageSizeGB: 32 },
        tags,
      },
      body: having(
        {
          availabilityZone: "2",
          highAvailability: { standbyAvailabilityZone: "1" },
          storage: { storageSizeGB: 64, autoGrow: "Enabled" },
        },
        { tags },
      ),
    },
    {
      does: "drops a performance tier that the disk outgrows",
      kind: "dbforpostgresql/FlexibleServer",
      reply: having({ storage: disk }),
      spec: { storage: { storageSizeGB: 256 } },
      body: having({ storage: { storageSizeGB: 256, autoGrow: "Enabled" } }),
    },
    {
      does: "keeps a higher performance tier",
      kind: "dbforpostgresql/FlexibleServer",
      reply: having({ storage: { ...disk, tier: "P30" } }),
      spec: { createMode: "Update", storage: { storageSizeGB: 256 } },
      body: having({ createMode: "Update", storage: { storageSizeGB: 256, tier: "P30", autoGrow: "Enabled" } }),
    },
    {
      does: "sends autoscale without the throughput of the moment",
      kind: "documentdb/SqlDatabaseThroughputSetting",
      reply: having({ resource: { throughput: 400, autoscaleSettings: { maxThroughput: 4000 } } }),
      spec: { resource: { autoscaleSettings: { maxThroughput: 5000 } } },
      body: having({ resource: { autoscaleSettings: { maxThroughput: 5000 } } }),
    },
    {
      does: "does not repeat a container's first throughput",
      kind: "documentdb/SqlDatabaseContainer",
      reply: having({ resource: { id: "n" } }),
      spec: { options: { throughput: 400 }, resource: { defaultTtl: 60 } },
      body: having({ options: {}, resource: { id: "n", defaultTtl: 60 } }),
    },
    {
      does: "keeps a region's zone redundancy when another is added",
      kind: "documentdb/DatabaseAccount",
      reply: having({ locations: [{ locationName: "West US 2", isZoneRedundant: true }] }),
      spec: { locations: [{ locationName: "westus2" }, { locationName: "eastus" }] },
      body: having({ locations: [{ locationName: "westus2", isZoneRedundant: true }, { locationName: "eastus" }] }),
    },
    {
      does: "sends a cache neither a masked key nor what it derives from its size",
      kind: "cache/Redis",
      reply: having({
        sku: { capacity: 1 },
        redisConfiguration: {
          maxclients: "7500",
          "maxmemory-reserved": "642",
          "rdb-storage-connection-string": "AccountKey=[key hidden]",
        },
      }),
      spec: { sku: { capacity: 2 } },
      body: having({ sku: { capacity: 2 } }),
    },
    {
      does: "sends a machine no extensions, and keeps the disk that it made",
      kind: "compute/VirtualMachine",
      reply: having(
        {
          storageProfile: {
            dataDisks: [
              { lun: 0, name: "d", managedDisk: { id: "/d" } },
              { lun: 1, name: "e", deleteOption: "Delete", managedDisk: { id: "/e" } },
            ],
          },
        },
        { resources: [{ name: "agent" }] },
      ),
      spec: {
        storageProfile: {
          dataDisks: [
            { lun: 0, diskSizeGB: 64 },
            { lun: 1, managedDisk: { reference: "/other" } },
          ],
        },
      },
      body: having({
        storageProfile: {
          dataDisks: [
            { lun: 0, name: "d", diskSizeGB: 64, managedDisk: { id: "/d" } },
            { lun: 1, managedDisk: { id: "/other" } },
          ],
        },
      }),
    },
    {
      does: "takes away all of a container group's address",
      kind: "containerinstance/ContainerGroup",
      reply: having({ sku: "Standard", ipAddress: { type: "Public", ip: "192.0.2.1", ports: [{ port: 80 }] } }),
      spec: {},
      removed: ["ipAddress.type", "ipAddress.ports"],
      body: having({ sku: "Standard" }),
    },
    {
      does: "sends one source to Flux, and no blanked secrets",
      kind: "kubernetesconfiguration/FluxConfiguration",
      reply: having({
        sourceKind: "GitRepository",
        gitRepository: { url: "https://git.test", localAuthRef: "git" },
        configurationProtectedSettings: { key: "" },
      }),
      spec: { sourceKind: "Bucket", bucket: { url: "https://s3.test" } },
      removed: ["gitRepository.url", "gitRepository.localAuthRef"],
      body: having({ sourceKind: "Bucket", bucket: { url: "https://s3.test" } }),
    },
    {
      does: "drops a search service's key options with its keys",
      kind: "search/SearchService",
      reply: having({ authOptions: { apiKeyOnly: {} } }),
      spec: { disableLocalAuth: true },
      body: having({ disableLocalAuth: true }),
    },
    {
      does: "drops an idle rule set from a registry that stops being premium",
      kind: "containerregistry/Registry",
      reply: having({ networkRuleSet: { defaultAction: "Allow", ipRules: [] } }, { sku: { name: "Premium" } }),
      spec: { sku: { name: "Basic" } },
      body: { sku: { name: "Basic" } },
    },
  ];

  test.each(updates.map((update) => [update.does, update]))(
    "%s",
    async (_does, { kind, reply, spec, removed, body }) => {
      expect((await reconcile(kind, reply, spec, removed)).body).toEqual(body);
    },
  );

  const [manual, autoscale] = [{ throughput: 400 }, { autoscaleSettings: { maxThroughput: 4000 } }];
  test.each([
    ["migrateToAutoscale", manual, autoscale, "resource.throughput"],
    ["migrateToManualThroughput", { ...manual, ...autoscale }, manual, "resource.autoscaleSettings.maxThroughput"],
  ])("switches the sort of throughput with %s", async (expected, live, resource, removed) => {
    const kind = "documentdb/SqlDatabaseContainerThroughputSetting";
    const { action, body } = await reconcile(kind, having({ resource: live }), { resource }, [removed]);
    expect([action, body]).toEqual([expected, undefined]);
  });
});

describe("comparing", () => {
  const pools = (count: number, enableAutoScaling: boolean) => ({
    agentPoolProfiles: [{ name: "a", count, enableAutoScaling }],
  });
  const index = (...keys: string[]) => ({ resource: { indexes: [{ key: { keys } }] } });

  test.each([
    ["containerservice/ManagedCluster", pools(1, true), pools(7, true), false],
    ["containerservice/ManagedCluster", pools(1, false), pools(7, false), true],
    [
      "containerservice/ManagedClustersAgentPool",
      { nodeTaints: [] },
      { nodeTaints: ["kubernetes.azure.com/scalesetpriority=spot:NoSchedule"] },
      false,
    ],
    [
      "containerinstance/ContainerGroup",
      { initContainers: [{ name: "a" }, { name: "b" }] },
      { initContainers: [{ name: "b" }, { name: "a" }] },
      true,
    ],
    ["documentdb/MongodbDatabaseCollection", index("a", "b"), index("b", "a"), true],
    ["kusto/Cluster", { enableAutoStop: false }, {}, true],
    ["sql/ServersSecurityAlertPolicy", { emailAddresses: [] }, { emailAddresses: [""] }, false],
  ])("%s: that %j differs from %j is %s", async (kind, spec, live, differs) => {
    expect((await reconcile(kind, having(live), spec)).differing.length > 0).toBe(differs);
  });
});

test.each([
  ["cache/Redis", { redisConfiguration: { "aof-storage-connection-string-0": "AccountKey=hunter2" } }],
  ["containerinstance/ContainerGroup", { volumes: [{ name: "v", secret: { file: "hunter2" } }] }],
  ["containerservice/ManagedCluster", { httpProxyConfig: { httpProxy: "http://me:hunter2@proxy.test" } }],
  ["synapse/WorkspacesBigDataPool", { sparkConfigProperties: { content: "fs.azure.account.key hunter2" } }],
])("the status of %s hides the secret in %j", async (kind, properties) => {
  const { observedState } = await read(kindCalled(kind), having(properties));
  expect(JSON.stringify(observedState.status)).not.toContain("hunter2");
});

test("a Cosmos DB container is told from a later one of its name", () => {
  const { type } = kindCalled("documentdb/SqlDatabaseContainer").data;
  const [first, second] = ["j993AJWHOrk=", "j993AKxx1pQ="].map((_rid) => uidOf(type, having({ resource: { _rid } })));
  expect(first).not.toEqual(second);
});
