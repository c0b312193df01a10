import { describe, expect, test } from "vitest";
import { listContents } from "../../src/clouds/azure/contents.ts";
import { getPath, withPath } from "../../src/util/json.ts";
import { GROUP, having, kindCalled, read, reconcile } from "../support/azure-updates.ts";

const ID = `${GROUP}/providers/Microsoft.Network/things/t`;
const at = (path: string, value) => withPath({}, path, value);

describe("removing a field", () => {
  const allowed = [{ name: "office", action: "Allow", ipAddress: "192.0.2.0/24" }];

  // A row has the field's path in `properties` last, if that differs.
  test.each([
    ["apimanagement/Product", "subscriptionsLimit", 1],
    ["apimanagement/Service", "customProperties", { Tls10: "False" }],
    ["app/ContainerApp", "configuration.ingress.ipSecurityRestrictions", [{ name: "office", action: "Allow" }]],
    ["app/ContainerApp", "template.containers", [{ name: "web" }]],
    ["appconfiguration/KeyValue", "value", "30"],
    ["cdn/Route", "originPath", "/public"],
    ["devices/IotHub", "properties.eventHubEndpoints", { events: { retentionTimeInDays: 7 } }, "eventHubEndpoints"],
    ["eventgrid/Topic", "inboundIpRules", [{ ipMask: "192.0.2.0/24" }]],
    ["insights/Component", "workspaceResourceReference", ID, "WorkspaceResourceId"],
    ["insights/DiagnosticSetting", "workspaceReference", ID, "workspaceId"],
    ["insights/PricingPlan", "cap", 10],
    ["network.frontdoor/WebApplicationFirewallPolicy", "managedRules.managedRuleSets", [{ ruleSetType: "Default" }]],
    ["network/NetworkSecurityGroupsSecurityRule", "sourceAddressPrefix", "10.0.0.0/8"],
    ["network/PublicIPAddress", "dnsSettings.domainNameLabel", "shop"],
    ["network/VirtualNetworkGateway", "activeActive", true],
    ["network/VirtualNetworkGateway", "gatewayDefaultSite.reference", ID, "gatewayDefaultSite.id"],
    ["network/VirtualNetworksVirtualNetworkPeering", "allowVirtualNetworkAccess", false],
    ["network/WebApplicationFirewallPolicy", "customRules", [{ name: "block", action: "Block" }]],
    ["operationalinsights/Workspace", "features.clusterResourceReference", ID, "features.clusterResourceId"],
    ["web/Site", "siteConfig.ipSecurityRestrictions", allowed],
    ["web/SitesSourcecontrol", "branch", "stable"],
  ])("of %s leaves %s, with an advisory", async (kind, path, live, wire = path) => {
    const { differing, warnings } = await reconcile(kind, having(at(wire, live)), {}, [path]);
    expect([differing, warnings]).toEqual([[], [expect.stringContaining(`spec.${path} is left as it is`)]]);
  });

  test.each([
    ["apimanagement/Subscription", "allowTracing", true, false],
    ["app/AuthConfig", "globalValidation.excludedPaths", ["/admin"], []],
    ["app/AuthConfig", "identityProviders.gitHub", { registration: { clientId: "c" } }, undefined],
    ["app/ContainerApp", "configuration.ingress.corsPolicy", { allowedOrigins: ["*"] }, undefined],
    ["app/ContainerApp", "configuration.ingress.external", true, false],
    ["app/Job", "template.volumes", [{ name: "scratch" }], []],
    ["cdn/Route", "cacheConfiguration", { queryStringCachingBehavior: "UseQueryString" }, undefined],
    ["network/ApplicationGateway", "redirectConfigurations", [{ name: "https" }], []],
    ["network/AzureFirewall", "networkRuleCollections", [{ name: "out" }], []],
    ["network/BastionHost", "enableShareableLink", true, false],
    ["network/FirewallPolicy", "threatIntelWhitelist.fqdns", ["example.com"], []],
    ["network/VirtualNetworkGateway", "vpnClientConfiguration.vpnClientRootCertificates", [{ name: "ca" }], []],
    ["network/VirtualNetworksVirtualNetworkPeering", "allowForwardedTraffic", true, false],
    ["web/Site", "siteConfig.cors.allowedOrigins", ["*"], []],
  ])("of %s resets %s", async (kind, path, live, value) => {
    const { differing, warnings, body } = await reconcile(kind, having(at(path, live)), {}, [path]);
    expect([differing, warnings, getPath(body, `properties.${path}`)]).toEqual([[path], [], value]);
  });

  test("takes a site's last allow rule away if its default is to deny", async () => {
    const siteConfig = { ipSecurityRestrictionsDefaultAction: "Deny" };
    const reply = having({ siteConfig: { ...siteConfig, ipSecurityRestrictions: allowed } });
    const { body } = await reconcile("web/Site", reply, { siteConfig }, ["siteConfig.ipSecurityRestrictions"]);
    expect(body.properties.siteConfig).toEqual({ ...siteConfig, ipSecurityRestrictions: [] });
  });

  test("takes a container app's ingress away whole", async () => {
    const ingress = { targetPort: 80, fqdn: "shop.example", transport: "Auto" };
    const reply = having({ configuration: { activeRevisionsMode: "Single", ingress } });
    const { body } = await reconcile("app/ContainerApp", reply, {}, ["configuration.ingress.targetPort"]);
    expect(body.properties.configuration).toEqual({ activeRevisionsMode: "Single" });
  });
});

describe("an update leaves out what the edit contradicts", () => {
  const aRecords = [{ ipv4Address: "192.0.2.1" }];
  const [daily, schedule] = [{ cronExpression: "0 0 * * *" }, { triggerType: "Schedule" }];
  const scheduled = { configuration: { ...schedule, scheduleTriggerConfig: daily } };
  const image = { template: { containers: [{ name: "web", image: "web:2" }] } };

  test.each([
    ["apimanagement/NamedValue", { value: "v" }, { keyVault: { secretIdentifier: "https://v" } }],
    [
      "apimanagement/Product",
      { subscriptionRequired: true, approvalRequired: true, subscriptionsLimit: 1 },
      { subscriptionRequired: false },
    ],
    ["app/ContainerApp", { template: { revisionSuffix: "one", containers: [{ name: "web", image: "web:1" }] } }, image],
    ["app/Job", { configuration: { triggerType: "Manual", manualTriggerConfig: { parallelism: 1 } } }, scheduled],
    ["eventhub/Namespace", { isAutoInflateEnabled: true, maximumThroughputUnits: 9 }, { isAutoInflateEnabled: false }],
    ["network/ApplicationGateway", { sku: { capacity: 2 } }, { autoscaleConfiguration: { minCapacity: 2 } }],
    [
      "network/ApplicationGateway",
      { sslPolicy: { cipherSuites: ["A"], minProtocolVersion: "TLSv1_2" } },
      { sslPolicy: { policyName: "P" } },
    ],
    [
      "network/DnsZonesARecord",
      { ARecords: aRecords },
      { targetResource: { reference: ID } },
      { targetResource: { id: ID } },
    ],
    ["network/DnsZonesARecord", { targetResource: { id: ID } }, { ARecords: aRecords }],
    [
      "network/LoadBalancersInboundNatRule",
      { frontendPort: 22 },
      { frontendPortRangeStart: 1, frontendPortRangeEnd: 9 },
    ],
    [
      "network/NetworkSecurityGroupsSecurityRule",
      { sourceAddressPrefix: "*" },
      { sourceAddressPrefixes: ["10.0.0.0/8"] },
    ],
    [
      "network/NetworkSecurityGroupsSecurityRule",
      { destinationPortRanges: ["80", "443"] },
      { destinationPortRange: "443" },
    ],
    [
      "network/NetworkSecurityGroupsSecurityRule",
      { sourceApplicationSecurityGroups: [{ id: ID }] },
      { sourceAddressPrefix: "*" },
    ],
    [
      "network/RouteTablesRoute",
      { nextHopType: "VirtualAppliance", nextHopIpAddress: "10.0.0.4" },
      { nextHopType: "None" },
    ],
    [
      "network/TrafficManagerProfile",
      { monitorConfig: { protocol: "HTTP", path: "/" } },
      { monitorConfig: { protocol: "TCP" } },
    ],
  ])("%s: %j becomes %j", async (kind, live, spec, sent = spec) => {
    expect((await reconcile(kind, having(live), spec)).body.properties).toEqual(sent);
  });

  test.each([
    ["web/ServerFarm", { name: "B1", tier: "Basic", size: "B1", family: "B", capacity: 2 }, "P1v3"],
    ["signalrservice/SignalR", { name: "Standard_S1", tier: "Standard", size: "S1", capacity: 2 }, "Premium_P1"],
    ["eventhub/Namespace", { name: "Basic", tier: "Basic", capacity: 2 }, "Standard"],
  ])("%s: the rest of the old SKU, but for its capacity", async (kind, sku, name) => {
    expect((await reconcile(kind, { sku }, { sku: { name } })).body.sku).toEqual({ name, capacity: 2 });
  });

  test("but keeps the field through an unrelated edit", async () => {
    const live = { nextHopType: "VirtualAppliance", nextHopIpAddress: "10.0.0.4" };
    const spec = { nextHopType: "VirtualAppliance", addressPrefix: "0.0.0.0/0" };
    expect((await reconcile("network/RouteTablesRoute", having(live), spec)).body.properties).toEqual({
      ...live,
      ...spec,
    });
  });

  test("an event hub's hours follow an edit of its days", async () => {
    const retention = (days: number) => ({
      messageRetentionInDays: days,
      retentionDescription: { retentionTimeInHours: days * 24 },
    });
    const { body } = await reconcile("eventhub/NamespacesEventhub", having(retention(1)), {
      messageRetentionInDays: 7,
    });
    expect(body.properties).toEqual(retention(7));
  });

  test.each([
    ["displayName", undefined],
    ["value", "openapi: 3.0.0"],
  ])("an edit of an API's %s imports %s", (path, value) => {
    const { completeUpdate } = kindCalled("apimanagement/Api").data;
    const body = completeUpdate(having({ displayName: "new", value: "openapi: 3.0.0" }), { paths: [path] });
    expect(body.properties).toEqual({ displayName: "new", value });
  });
});

describe("an update keeps", () => {
  const vaulted = { name: "tls", keyVaultUrl: "https://v" };
  const webhook = (properties: object) => ({ destination: { endpointType: "WebHook", properties } });
  const policy = { keyName: "service", rights: "ServiceConnect" };

  test.each([
    [
      "app/ContainerApp",
      { configuration: { secrets: [{ name: "db" }, vaulted] } },
      { workloadProfileName: "big" },
      { listSecrets: { value: [{ name: "db", value: "s" }] } },
      "configuration.secrets",
      [{ name: "db", value: "s" }, vaulted],
    ],
    ["apimanagement/NamedValue", { secret: true }, { displayName: "new" }, { listValue: { value: "s" } }, "value", "s"],
    [
      "devices/IotHub",
      {},
      { properties: { comments: "new", authorizationPolicies: [policy] } },
      { listkeys: { value: [{ ...policy, primaryKey: "s" }] } },
      "authorizationPolicies",
      [{ ...policy, primaryKey: "s" }],
    ],
    [
      "eventgrid/EventSubscription",
      webhook({ endpointBaseUrl: "https://h" }),
      { labels: ["new"] },
      { getFullUrl: { endpointUrl: "https://h?code=s" } },
      "destination.properties.endpointUrl",
      "https://h?code=s",
    ],
    [
      "notificationhubs/NotificationHub",
      { apnsCredential: null },
      { properties: { registrationTtl: "1.00:00:00" } },
      { pnsCredentials: having({ apnsCredential: having({ token: "s" }) }) },
      "apnsCredential.properties.token",
      "s",
    ],
  ])("the secrets that the reply of %s lacks", async (kind, live, spec, answers, path, value) => {
    const { body } = await reconcile(kind, having(live), spec, [], answers);
    expect(getPath(body, `properties.${path}`)).toEqual(value);
  });

  const item = (properties: object) => [{ name: "a", properties }];
  const addresses = { loadBalancerBackendAddresses: item({ ipAddress: "10.0.0.4" }) };

  test.each([
    ["network/ApplicationGateway", "httpListeners", { firewallPolicy: { id: ID } }, { hostName: "shop.example" }],
    ["network/ApplicationGateway", "backendAddressPools", { backendAddresses: [{ fqdn: "a.example" }] }, {}],
    ["network/LoadBalancer", "backendAddressPools", addresses, { drainPeriodInSeconds: 9 }],
    [
      "network/NetworkInterface",
      "ipConfigurations",
      { loadBalancerBackendAddressPools: [{ id: ID }] },
      { primary: true },
    ],
  ])("in %s what an item of %s omits: %j", async (kind, list, live, edit) => {
    const { body } = await reconcile(kind, having({ [list]: item(live) }), {
      [list]: [{ name: "a", ...edit }, { name: "b" }],
    });
    expect(body.properties[list][0]).toEqual(item({ ...live, ...edit })[0]);
  });

  test.each([
    ["network/TrafficManagerProfile", "endpoints", { maxReturn: 2 }],
    ["network/RouteTable", "routes", { disableBgpRoutePropagation: true }],
    ["network/LoadBalancer", "inboundNatRules", { inboundNatRules: [{ name: "own" }] }],
  ])("the children of %s in %s", async (kind, list, spec) => {
    const children = item({ priority: 1 });
    expect((await reconcile(kind, having({ [list]: children }), spec)).body.properties[list]).toContainEqual(
      children[0],
    );
  });

  test("the ciphers that an API Management service has turned off", async () => {
    const live = { customProperties: { Cipher: "False", Http2: "False" } };
    const { body } = await reconcile("apimanagement/Service", having(live), { customProperties: { Http2: "true" } });
    expect(body.properties.customProperties).toEqual({ Cipher: "False", Http2: "true" });
  });

  test("the retention of an IoT hub's endpoint", async () => {
    const eventHubEndpoints = { events: { retentionTimeInDays: 7, partitionCount: 4 } };
    const spec = { properties: { eventHubEndpoints: { events: { partitionCount: 8 } } } };
    const { body } = await reconcile("devices/IotHub", having({ eventHubEndpoints }), spec);
    expect(body.properties.eventHubEndpoints.events).toEqual({ retentionTimeInDays: 7, partitionCount: 8 });
  });
});

describe("a site", () => {
  const reply = having({ siteConfig: { minTlsVersion: null, functionAppScaleLimit: 100 } });
  const rule = { ipAddress: "192.0.2.0/24", action: "Allow" };
  const config = { minTlsVersion: "1.2", ipSecurityRestrictions: [rule, { ipAddress: "Any", action: "Deny" }] };
  const answers = { "config/web": having(config) };

  test("is compared with its configuration, without the rule that Azure adds", async () => {
    const siteConfig = { minTlsVersion: "1.2", ipSecurityRestrictions: [rule] };
    expect((await reconcile("web/Site", reply, { siteConfig }, [], answers)).differing).toEqual([]);
  });

  test("is sent only the settings that it declares", async () => {
    const siteConfig = { minTlsVersion: "1.3" };
    expect((await reconcile("web/Site", reply, { siteConfig }, [], answers)).body.properties).toEqual({ siteConfig });
  });
});

describe("comparing", () => {
  const category = (name: string, enabled: boolean) => ({ category: name, enabled });
  const audit = [category("Audit", true)];
  const text = (...value: string[]) => [{ value }];

  test.each([
    ["apimanagement/Api", "subscriptionRequired", false, undefined, true],
    ["apimanagement/Backend", "tls.validateCertificateChain", false, undefined, true],
    ["apimanagement/NamedValue", "value", "secret", undefined, false],
    ["apimanagement/Policy", "format", "rawxml", "xml", false],
    ["apimanagement/Policy", "value", '<a b="@("c")" />', '<a b="@(&quot;c&quot;)"/>', false],
    ["apimanagement/Policy", "value", "<a />", "<b />", true],
    ["apimanagement/Service", "customProperties", { Tls10: "false" }, { Tls10: "False", Tls11: "False" }, false],
    ["apimanagement/Service", "customProperties", { Tls10: "false" }, { Tls10: "True" }, true],
    ["app/AuthConfig", "identityProviders.azureActiveDirectory.enabled", false, undefined, true],
    ["app/Job", "template.initContainers", [{ name: "a" }, { name: "b" }], [{ name: "b" }, { name: "a" }], true],
    ["insights/DiagnosticSetting", "logs", audit, [...audit, category("Other", false)], false],
    ["insights/DiagnosticSetting", "logs", audit, [...audit, category("Other", true)], true],
    ["insights/DiagnosticSetting", "logs", audit, [category("Audit", false)], true],
    ["network/DnsZonesTXTRecord", "TXTRecords", text("a", "b"), text("b", "a"), true],
    ["network/PrivateDnsZone", "etag", "old", "new", false],
  ])("%s %s: that %j differs from %j is %s", async (kind, path, declared, live, differs) => {
    const { differing } = await reconcile(kind, having(at(path, live)), at(path, declared));
    expect(differing).toEqual(differs ? [path] : []);
  });
});

test.each([
  ["apimanagement/Backend", { credentials: { header: { key: ["hunter2"] }, authorization: { parameter: "hunter2" } } }],
  ["apimanagement/NamedValue", { value: "hunter2" }],
  ["appconfiguration/KeyValue", { value: "hunter2" }],
  ["insights/ActionGroup", { logicAppReceivers: [{ callbackUrl: "https://h?sig=hunter2" }] }],
  ["signalrservice/SignalR", { upstream: { templates: [{ urlTemplate: "https://h?code=hunter2" }] } }],
])("the status of %s lacks the secrets in %j", async (kind, properties) => {
  const { observedState } = await read(kindCalled(kind), having(properties));
  expect(JSON.stringify(observedState.status)).not.toContain("hunter2");
});

test.each([
  ["@", true],
  ["dev", false],
])("that the NS records named %s stay until their zone goes is %s", async (name, stays) => {
  const { observedState } = await read(kindCalled("network/DnsZonesNSRecord"), { name });
  expect(observedState.undeletable !== undefined).toBe(stays);
});

test("a private endpoint's interface is no stranger in its group, and any other interface is", async () => {
  const names = ["db.nic.0a1b2c3d-0000-4000-8000-000000000000", "vm-nic"];
  const items = names.map((name) => ({ id: `${GROUP}/providers/Microsoft.Network/networkInterfaces/${name}` }));
  const contents = await listContents({ list: () => items }, GROUP);
  expect(contents.map(({ id }) => id)).toEqual([items[1]]);
});
