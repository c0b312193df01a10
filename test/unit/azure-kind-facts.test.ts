import { describe, expect, test, vi } from "vitest";
import { kindDataOf } from "../../scripts/aso/kind.ts";
import { asoKinds } from "../../src/clouds/azure/aso/kinds.ts";
import { CloudError, Unavailable } from "../../src/kind/errors.ts";
import { azureKinds } from "../../src/registry/all-kinds.ts";
import { appliedVersion } from "../../src/util/applied.ts";
import { ARM, answering } from "../support/arm-client.ts";
import { ownerIdFor } from "../support/plain-arm.ts";

const kindCalled = (name: string) => azureKinds.find(({ service, kind }) => `${service}/${kind}` === name);
const statusOf = ({ data: { type } }) => ({
  id: `${ownerIdFor(type, "/subscriptions/sub/resourceGroups/g")}/${type.split("/").length > 2 ? type.split("/").at(-1) : `providers/${type}`}/it`,
});

describe("the secrets of an action", () => {
  const base64 = Buffer.from("k").toString("base64");
  const passwords = [
    { name: "password", value: "x" },
    { name: "password2", value: "k" },
  ];

  test.each([
    ["apimanagement/ServiceGateway", "secondaryKey", "listKeys", { secondary: "k" }],
    ["apimanagement/Subscription", "primaryKey", "listSecrets", { primaryKey: "k" }],
    [
      "appconfiguration/ConfigurationStore",
      "primaryReadOnlyKeyID",
      "listKeys",
      {
        value: [
          { name: "Primary", id: "x" },
          { name: "Primary Read Only", id: "k" },
        ],
      },
    ],
    ["cache/Redis", "primaryKey", "listKeys", { primaryKey: "k" }],
    ["cache/RedisEnterpriseDatabase", "secondaryKey", "listKeys", { secondaryKey: "k" }],
    ["cognitiveservices/Account", "key2", "listKeys", { key2: "k" }],
    ["communication/CommunicationService", "primaryConnectionString", "listKeys", { primaryConnectionString: "k" }],
    ["containerservice/Fleet", "userCredentials", "listCredentials", { kubeconfigs: [{ value: base64 }] }],
    [
      "containerservice/ManagedCluster",
      "adminCredentials",
      "listClusterAdminCredential",
      { kubeconfigs: [{ value: base64 }] },
    ],
    [
      "devices/IotHub",
      "iotHubOwnerSecondaryKey",
      "listkeys",
      { value: [{ keyName: "iothubowner", secondaryKey: "k" }] },
    ],
    ["documentdb/DatabaseAccount", "primaryReadonlyMasterKey", "listKeys", { primaryReadonlyMasterKey: "k" }],
    ["eventgrid/Topic", "key1", "listKeys", { key1: "k" }],
    ["eventhub/Namespace", "primaryKey", "authorizationRules/RootManageSharedAccessKey/listKeys", { primaryKey: "k" }],
    ["eventhub/NamespacesEventhubsAuthorizationRule", "primaryKey", "listKeys", { primaryKey: "k" }],
    [
      "machinelearningservices/Workspace",
      "containerRegistryPassword2",
      "listKeys",
      { notebookAccessKeys: null, containerRegistryCredentials: { passwords } },
    ],
    [
      "machinelearningservices/Workspace",
      "primaryNotebookAccessKey",
      "listKeys",
      { notebookAccessKeys: { primaryAccessKey: "k" }, containerRegistryCredentials: null },
    ],
    [
      "notificationhubs/NotificationHub",
      "primaryKey",
      "authorizationRules/DefaultFullSharedAccessSignature/listKeys",
      { primaryKey: "k" },
    ],
    ["operationalinsights/Workspace", "primarySharedKey", "sharedKeys", { primarySharedKey: "k" }],
    ["redhatopenshift/OpenShiftCluster", "adminCredentials", "listAdminCredentials", { kubeconfig: "k" }],
    ["redhatopenshift/OpenShiftCluster", "password", "listCredentials", { kubeadminPassword: "k" }],
    ["search/SearchService", "adminPrimaryKey", "listAdminKeys", { primaryKey: "k" }],
    [
      "search/SearchService",
      "queryKey",
      "listQueryKeys",
      {
        value: [
          { name: "mine", key: "x" },
          { name: null, key: "k" },
        ],
      },
    ],
    ["servicebus/TopicAuthorizationRule", "secondaryConnectionString", "listKeys", { secondaryConnectionString: "k" }],
    ["signalrservice/SignalR", "primaryKey", "listKeys", { primaryKey: "k" }],
  ])("%s has %s from %s", async (name, secret, action, body) => {
    const [kind, api] = [kindCalled(name), answering({ body })];
    const status = statusOf(kind);
    const values = await kind.exports.keys.find(({ names }) => names.includes(secret)).read(api, status);
    const calls = api.sent().map(({ method, url }) => `${method} ${new URL(url).pathname}`);
    expect([values[secret], calls]).toEqual(["k", [`POST ${status.id}/${action}`]]);
  });

  test("are read from every page", async () => {
    const kind = kindCalled("search/SearchService");
    const api = answering({ body: { value: [{ key: "k" }] } });
    api.send.mockResolvedValueOnce({ status: 200, headers: {}, body: { value: [], nextLink: `${ARM}/next` } });
    expect(await kind.exports.keys[1].read(api, statusOf(kind))).toEqual({ queryKey: "k" });
    expect(api.sent()[1]).toEqual({ method: "POST", url: `${ARM}/next` });
  });

  test("are issued once for half of their life, where each call would issue new ones", async () => {
    const kind = kindCalled("redhatopenshift/HcpOpenShiftCluster");
    const now = Date.now();
    const api = answering({
      status: 202,
      headers: { "azure-asyncoperation": `${ARM}/status`, location: `${ARM}/result` },
    });
    const read = () => kind.exports.keys[0].read(api, statusOf(kind));
    await expect(read()).rejects.toThrow(Unavailable);
    await expect(read()).rejects.toThrow(Unavailable);
    const body = { kubeconfig: "k", expirationTimestamp: new Date(now + 100_000).toISOString() };
    api.send.mockResolvedValueOnce({ status: 200, headers: {}, body });
    expect([await read(), await read()]).toEqual([{ adminCredentials: "k" }, { adminCredentials: "k" }]);
    const later = vi.spyOn(Date, "now").mockReturnValue(now + 90_000);
    await expect(read().finally(() => later.mockRestore())).rejects.toThrow(Unavailable);
    expect(api.sent().map(({ method, url }) => (method === "GET" ? url : method))).toEqual([
      "POST",
      `${ARM}/result`,
      `${ARM}/result`,
      "POST",
    ]);
  });

  test("beside them, a port from status is exported as text", () => {
    expect(kindCalled("cache/Redis").exports.secrets.sslPort({ sslPort: 6380 })).toBe("6380");
  });
});

test.each([
  ["cdn/AfdCustomDomain", "BadRequest", "The domain is still associated with a route.", "retry"],
  [
    "cdn/Route",
    "BadRequest",
    "Make sure that the originGroup is created successfully and at least one enabled origin is created.",
    "retry",
  ],
  ["cdn/Route", "BadRequest", "The pattern is invalid.", "ambiguous"],
  ["compute/Disk", "BadRequest", "DiskAccess /a/b not found.", "retry"],
  ["compute/VirtualMachine", "OperationNotAllowed", "The quota is exceeded.", "retry"],
  ["containerservice/ManagedClustersAgentPool", "NodePoolMcVersionIncompatible", "", "retry"],
  ["documentdb/SqlDatabase", "BadRequest", "", "retry"],
  [
    "documentdb/DatabaseAccount",
    "ServiceUnavailable",
    "We are currently experiencing high demand in this region.",
    "terminal",
  ],
  ["documentdb/DatabaseAccount", "ServiceUnavailable", "Try again.", "retry"],
  ["network/DnsForwardingRuleset", "Any", "The endpoint was not found.", "retry"],
  ["network/DnsZonesARecord", "BadRequest", "The referenced resource /a/b was not found.", "retry"],
  ["network/VirtualNetworksSubnet", "NetcfgSubnetRangeOutsideVnet", "", "retry"],
  ["sql/Server", "PasswordNotComplex", "", "terminal"],
])("for a %s, %s with the message %j is classed as %s", (name, code, message, expected) => {
  expect(kindCalled(name).classify(new CloudError({ code, message, status: 400, refused: true }), {})).toBe(expected);
});

test.each([
  [{ Vaults: {} }, "no kind Vaults"],
  [{ Vault: { fields: { "properties.skew": { default: 1 } } } }, "no field Vault.properties.skew"],
])("facts about %j are refused", (facts, message) => {
  expect(() => asoKinds("keyvault", facts)).toThrow(message);
});

test("new data keeps a version that ASO has dropped, with its fields", () => {
  const shapes = {
    Old: { fields: { gone: "string", kept: "integer" } },
    New: { fields: { added: "string", kept: "number" } },
  };
  const described = (api: string, spec: string) => ({
    ...{
      plural: "things",
      type: "A.B/things",
      scope: "resourceGroup",
      owner: "any",
      verbs: ["GET", "DELETE"],
      storageVersion: "v20250101storage",
    },
    versions: [{ names: [`v${api.replaceAll("-", "")}`], api, spec, status: spec }],
  });
  const earlier = kindDataOf("Thing", described("2020-01-01", "#Old"), shapes);
  expect(kindDataOf("Thing", described("2025-01-01", "#New"), shapes, earlier)).toMatchObject({
    versions: ["v20200101", "v20250101"],
    fields: { added: { since: "2025-01-01" }, gone: { missingFrom: ["2025-01-01"] }, kept: { type: "number" } },
  });
});

describe("the version of a manifest", () => {
  const entry = (manager: string, version: string, time: number, ...names: string[]) => ({
    manager,
    operation: manager === "flux" ? "Apply" : "Update",
    apiVersion: `a.azure.com/${version}`,
    time: `2026-01-0${time}T00:00:00Z`,
    fieldsV1: names.length > 0 ? { "f:spec": Object.fromEntries(names.map((name) => [`f:${name}`, {}])) } : {},
  });

  test.each([
    ["is that of its last apply", [entry("kubectl", "v2", 2), entry("kubectl", "v1", 1, "a")], "v2"],
    ["is not that of an edit by hand", [entry("helm", "v1", 1, "a", "b"), entry("kubectl-edit", "v3", 2, "c")], "v1"],
    ["is not that of an operator", [entry("helm", "v1", 1, "a"), entry("moorline", "v3", 2, "b", "c")], "v1"],
    [
      "is that of a server-side apply before any other",
      [entry("kubectl", "v1", 2, "a", "b"), entry("flux", "v2", 1, "a")],
      "v2",
    ],
    ["is unknown after a restore", [entry("velero", "v3", 1, "a", "originalVersion")], undefined],
    ["is unknown without managed fields", [], undefined],
  ])("%s", (_name, managedFields, version) => {
    expect(appliedVersion({ metadata: { managedFields } })).toBe(version);
  });
});
