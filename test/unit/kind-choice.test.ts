import { describe, expect, test } from "vitest";
import { chosenKinds, isUnforeseen, servedKinds } from "../../src/cli/flags/kinds.ts";
import { runCommand } from "../../src/cli/run/command.ts";
import { kindsAround } from "../../src/providers/azure/kinds-around.ts";
import { findKind, listKinds, registerPluginKind } from "../../src/registry/registry.ts";
import { mapValues } from "../../src/util/json.ts";
import { describeKindName } from "../../src/util/kind-name.ts";

function flagsOf(line: string) {
  const command = runCommand()
    .exitOverride()
    .configureOutput({ writeErr: () => {} });
  command.parseOptions(["--aws-region=us-west-2", ...line.split(" ").filter(Boolean)]);
  return command.opts();
}

const namesOf = (kinds) => kinds.map(({ service, kind }) => `${service}/${kind}`).sort();

describe("--crd-pattern", () => {
  test.each([
    ["--crd-pattern=CACHE.azure.com/redis;resources.azure.com/*;", ["cache/Redis", "resources/ResourceGroup"]],
    ["--crd-pattern=*/Flexible?erver", ["dbformysql/FlexibleServer", "dbforpostgresql/FlexibleServer"]],
    ["--crd-pattern=network.azure.com/WebApp*", ["network/WebApplicationFirewallPolicy"]],
    ["--crd-pattern=network.frontdoor.azure.com/*", ["network.frontdoor/WebApplicationFirewallPolicy"]],
    ["--services=sqs --crd-pattern=keyvault*", ["keyvault/Vault", "sqs/Queue"]],
    ["--services=dbformysql --crd-pattern=*/FlexibleServer", ["dbformysql/FlexibleServer"]],
  ])("%s", (line, kinds) => expect(namesOf(chosenKinds(flagsOf(line)))).toEqual(kinds));

  test.each([
    ["--crd-pattern=resources.azure.com/*;cach.azure.com/*", /matches none.*Did you mean "cache.azure.com\/\*"/],
    ["--crd-pattern=Redis", /matches none.*GROUP\/Kind/],
    ["--crd-pattern=sqs.services.k8s.aws/*", /matches none of Azure's kinds/],
    ["--services=storage --crd-pattern=cache.azure.com/*", /matches no kind of --services/],
  ])("%s is refused", (line, message) => expect(() => chosenKinds(flagsOf(line))).toThrow(message));

  test.each([
    ["--crd-pattern=cache.azure.com/Redis", ["cache/Redis"]],
    ["--crd-pattern=", []],
  ])("with %s the operator also serves every other Azure kind whose CRD is installed", (line, matched) => {
    const { required, optional } = servedKinds(flagsOf(line));
    expect(namesOf(required)).toEqual(matched);
    expect(namesOf([...required, ...optional])).toEqual(namesOf(listKinds(["azure"])));
  });
});

describe("the operator requires the CRD of an added kind only if it was asked for", () => {
  test.each([
    ["", false],
    ["--services=azure", false],
    ["--services=network,keyvault", false],
    ["--services=network,cache", true],
    ["--reconcile-resources=Redis,VirtualNetwork", true],
  ])("%j", (line, requiresRedis) => {
    const required = namesOf(servedKinds(flagsOf(line)).required);
    expect(required).toContain("network/VirtualNetwork");
    expect(required).not.toContain("network/PrivateEndpoint");
    expect(required.includes("cache/Redis")).toBe(requiresRedis);
  });
});

describe("a name that several kinds have", () => {
  const served = (line: string) => namesOf(servedKinds(flagsOf(line)).required);

  test.each([
    ["--reconcile-resources=Topic,Namespace", ["servicebus/Namespace", "sns/Topic"]],
    ["--services=azure --reconcile-resources=Topic", ["eventgrid/Topic"]],
    ["--services=sns,eventgrid --reconcile-resources=Topic", ["eventgrid/Topic", "sns/Topic"]],
    ["--reconcile-resources=eventhub/namespace,cdn.azure.com/Rule", ["cdn/Rule", "eventhub/Namespace"]],
  ])("%s", (line, kinds) => expect(served(line)).toEqual(kinds));

  test("is refused where nothing tells which is meant", () => {
    expect(() => served("--reconcile-resources=FlexibleServer")).toThrow(
      "Write one of: dbformysql/FlexibleServer, dbforpostgresql/FlexibleServer",
    );
  });

  test("is printed so that no other kind has the same", () => {
    const printed = listKinds().map(describeKindName);
    // Scripts may match how KMS's and Lambda's aliases are printed.
    expect(printed.filter((name, index) => printed.indexOf(name) !== index)).toEqual(["Alias"]);
    expect(printed).toEqual(
      expect.arrayContaining(["StorageAccount", "cdn/Secret", "Cluster", "ecs/Cluster", "docdb/DBCluster"]),
    );
  });
});

describe("the kinds that a deletion lists", () => {
  const group = "/subscriptions/s/resourcegroups/g";
  const service = `${group}/providers/microsoft.storage/storageaccounts/a/blobservices/default`;
  const listed = (...ids) => listKinds(["azure"]).filter(kindsAround(ids));

  test("are those above, at and within its resource, and those that can lie anywhere", () => {
    expect(namesOf(listed(service).filter(({ arm }) => arm && !arm.isExtension))).toEqual([
      "resources/ResourceGroup",
      "storage/StorageAccount",
      "storage/StorageAccountsBlobService",
      "storage/StorageAccountsBlobServicesContainer",
    ]);
    expect(namesOf(listed(service))).toEqual(
      expect.arrayContaining(["arm/ArmResource", "authorization/RoleAssignment"]),
    );
  });

  test.each([group, "/providers/microsoft.subscription/aliases/a", undefined])("are all, beside one of %s", (id) => {
    expect(listed(service, id)).toEqual(listKinds(["azure"]));
  });
});

// This goes last, since it changes the registry.
describe("a pattern asks for none of AWS's added kinds", () => {
  const PATTERN = "--crd-pattern=cache.azure.com/Redis";

  test("so their CRDs are neither required nor taken from ACK by their service's name", () => {
    const flags = flagsOf(`--services=ec2 ${PATTERN}`);
    const { required, optional } = servedKinds(flags);
    const unforeseen = namesOf(chosenKinds(flags).filter((kind) => isUnforeseen(flags, kind)));
    for (const names of [namesOf(optional), unforeseen]) expect(names).toContain("ec2/Instance");
    for (const name of ["ec2/VPC", "cache/Redis"]) {
      expect(namesOf(required)).toContain(name);
      expect(unforeseen).not.toContain(name);
    }
  });

  test("so a shared name keeps its meaning", () => {
    const { required } = servedKinds(flagsOf(`--services=aws ${PATTERN} --reconcile-resources=Cluster`));
    expect(namesOf(required)).toEqual(["eks/Cluster"]);
  });
});

test("a plugin's kind replaces an added kind of the same name, and no other", () => {
  const asPlugin = (group: string, kind: string) => ({ ...findKind({ group, kind }), module: undefined });
  const redis = asPlugin("cache.azure.com", "Redis");
  registerPluginKind(redis, {});
  expect(findKind(redis)).toBe(redis);
  for (const info of [redis, asPlugin("keyvault.azure.com", "Vault")])
    expect(() => registerPluginKind(info, {})).toThrow("There already is");
});

describe("of AWS's kinds", () => {
  const served = (line: string) => mapValues({ ...servedKinds(flagsOf(line)) }, namesOf);

  test.each(["", "--services=aws"])(
    "those that were checked against the API model only are not served with '%s'",
    (line) => {
      const all = Object.values(served(line)).flat();
      expect(all).toContain("sqs/Queue");
      expect(all.filter((name) => /^(recyclebin|cloudcontrol)\//.test(name))).toEqual([]);
    },
  );

  test.each(["--services=aws,recyclebin", "--reconcile-resources=recyclebin/Rule"])(
    "such a kind is served with %s",
    (line) => {
      expect(served(line).required).toContain("recyclebin/Rule");
    },
  );

  test.each(["--services=aws", "--services=ec2"])("with %s an added one may stay ACK's", (line) => {
    expect(served(line)).toMatchObject({
      required: expect.arrayContaining(["ec2/VPC"]),
      optional: expect.arrayContaining(["ec2/Instance"]),
    });
  });

  test("a name that an added one shares still stands for the earlier kind", () => {
    expect(served("--reconcile-resources=Cluster,Rule").required).toEqual(["eks/Cluster", "eventbridge/Rule"]);
  });
});
