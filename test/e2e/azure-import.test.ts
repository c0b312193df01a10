import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { Refusal } from "../../dev/arm/http.ts";
import { startArm } from "../../dev/arm/server.ts";
import { MOORLINE, SHORT_LIVED } from "../../dev/lab/operator.ts";
import { groupId } from "../support/azure.ts";

const arm = await startArm();
const folder = mkdtempSync(join(tmpdir(), "moorline-import-"));
writeFileSync(join(folder, "arm.pem"), arm.certificate);

afterAll(async () => {
  await arm.stop();
  rmSync(folder, { recursive: true });
});

async function moorline(args: string[], input = "") {
  const env = { ...arm.environment, NODE_EXTRA_CA_CERTS: join(folder, "arm.pem") };
  const running = promisify(execFile)(process.execPath, [...SHORT_LIVED, MOORLINE, ...args], { env });
  running.child.stdin.end(input);
  const { code = 0, stdout, stderr } = await running.catch((failure) => failure);
  return {
    code,
    stdout,
    stderr,
    objects: args[0] === "import" ? parseAllDocuments(stdout).map((each) => each.toJS()) : [],
  };
}

const GROUP = groupId("shop");
const inGroup = (path: string) => `${GROUP}/providers/Microsoft.${path}`;
const [SERVER, WORKFLOW, CACHE, GATEWAY, ADDRESS, APIS] = [
  "DBforPostgreSQL/flexibleServers/db",
  "Logic/workflows/flow",
  "Cache/redis/cache",
  "Network/natGateways/nat",
  "Network/publicIPAddresses/ip",
  "ApiManagement/service/apis",
].map(inGroup);
const location = "westus2";

/** Stores a resource as it is, without the lab's defaults. */
function put(id: string, properties: object = {}, rest: object = {}) {
  arm.resources.store.set(id, { id, name: id.split("/").at(-1), properties, ...rest });
}

let imported: Awaited<ReturnType<typeof moorline>>;
let paths: string[];

const specOf = (kind: string) => imported.objects.find((object) => object.kind === kind)?.spec;
const namesOf = (kind: string) => imported.objects.flatMap((each) => (each.kind === kind ? [each.spec.azureName] : []));

beforeAll(async () => {
  arm.resources.put(GROUP, { location });
  put(SERVER, { version: "16" }, { location });
  for (const name of ["postgres", "azure_sys", "orders"]) put(`${SERVER}/databases/${name}`);
  put(`${SERVER}/configurations/changed`, { source: "user-override", value: "2", defaultValue: "1" });
  put(`${SERVER}/configurations/reset`, { source: "user-override", value: "1", defaultValue: "1" });
  put(`${SERVER}/configurations/untouched`, { source: "system-default", value: "2" });
  put(`${SERVER}/configurations/fixed`, { source: "user-override", value: "2", isReadOnly: true });
  put(`${SERVER}/advancedThreatProtectionSettings/Default`, { state: "Enabled" });
  put(CACHE, { sku: { name: "Basic", family: "C", capacity: 0 } }, { location });
  put(GATEWAY, { publicIpAddresses: [{ id: ADDRESS }] }, { location });
  put(ADDRESS, { natGateway: { id: GATEWAY } }, { location });
  put(APIS, { publisherEmail: "a@example.com", publisherName: "a" }, { location, sku: { name: "Basic", capacity: 1 } });
  put(`${APIS}/products/free`, { displayName: "Free" });
  put(`${APIS}/products/free/apis/echo`, {}, { id: `${APIS}/apis/echo` });
  put(
    WORKFLOW,
    {
      provisioningState: "Succeeded",
      createdTime: "2026-01-01T00:00:00Z",
      definition: { triggers: {}, contentVersion: "1.0", status: "kept", unset: null },
      parameters: { region: "west", apiKey: "hunter2", hooks: [{ url: "https://example.com/?sig=hunter2" }] },
    },
    { location, etag: "1", tags: { team: "a" }, identity: { type: "SystemAssigned", principalId: "p" } },
  );
  put(`${WORKFLOW}/providers/Microsoft.Insights/diagnosticSettings/logs`, {
    logs: [{ category: "All", enabled: true }],
  });
  const role = { principalId: "p", roleDefinitionId: "/providers/Microsoft.Authorization/roleDefinitions/r" };
  put(`${GROUP}/providers/Microsoft.Authorization/roleAssignments/own`, role);
  put(`${GROUP}/providers/Microsoft.Authorization/roleAssignments/above`, role, {
    id: "/providers/Microsoft.Authorization/roleAssignments/above",
  });
  arm.inject({ body: "cache/linkedServers" }, new Refusal(400, "BadRequest", "This needs the Premium SKU."));
  arm.inject(
    { body: "db/firewallRules", times: 1 },
    new Refusal(429, "TooManyRequests", "Wait.", { "retry-after": "0.1" }),
  );
  imported = await moorline(["import", "--resource-group", "shop"]);
  paths = arm.calls.filter(({ query }) => !query.page).map(({ path }) => path);
});

test("what import writes for a group is adopted without a change", async () => {
  expect(imported, imported.stderr).toMatchObject({ code: 0 });
  const { stdout, stderr } = await moorline(["plan", "--no-cluster", "-o", "json", "-f", "-"], imported.stdout);
  expect(stdout, stderr).not.toBe("");
  expect(JSON.parse(stdout).changes).toEqual(
    imported.objects.map(() => expect.objectContaining({ action: "adopt", fields: [] })),
  );
});

test("a type without a kind becomes an ArmResource, without what is read-only or secret", () => {
  expect(specOf("ArmResource")).toEqual({
    type: "Microsoft.Logic/workflows",
    apiVersion: "2024-01-01",
    azureName: "flow",
    owner: { group: "resources.azure.com", kind: "ResourceGroup", name: "shop" },
    body: {
      location,
      tags: { team: "a" },
      identity: { type: "SystemAssigned" },
      properties: {
        definition: { triggers: {}, contentVersion: "1.0", status: "kept" },
        parameters: { region: "west" },
      },
    },
  });
  expect(imported.stderr).toContain("spec.body.properties.parameters.apiKey of ArmResource flow: it may hold secrets");
});

test("children with a fixed name or without a GET are found, and so are extension resources", () => {
  expect(specOf("FlexibleServersAdvancedThreatProtectionSettings")).toMatchObject({ owner: { name: "db" } });
  expect(specOf("ProductApi")).toEqual({ owner: { name: "free" }, azureName: "echo" });
  expect(specOf("DiagnosticSetting").owner).toEqual({ group: "azure.moorline.dev", kind: "ArmResource", name: "flow" });
});

test("defaults, Azure's own databases and inherited role assignments are left out", () => {
  expect(["FlexibleServersConfiguration", "FlexibleServersDatabase", "RoleAssignment"].map(namesOf)).toEqual([
    ["changed"],
    ["orders"],
    ["own"],
  ]);
  expect(imported.stderr).toContain("db/configurations: 3 of 4, as defaults or read-only");
});

test("a list that Azure refuses for this SKU gets a note, and a throttled one is made again", () => {
  expect(imported.stderr).toMatch(/cache\/linkedServers: Azure does not list them here.*Premium/);
  expect(paths.filter((path) => path.endsWith("db/firewallRules"))).toHaveLength(2);
});

test("of two resources that name each other, one keeps the id, so that both can become ready", () => {
  const links = [specOf("NatGateway").publicIpAddresses[0].reference, specOf("PublicIPAddress").natGateway.reference];
  expect(links.map((link) => "armId" in link).sort()).toEqual([false, true]);
});

test("an extension type is listed only where it can be, and no default is read singly", () => {
  const scopesOf = (type: string) => paths.flatMap((path) => (path.endsWith(type) ? [path.split("/").at(-4)] : []));
  expect(["/roleAssignments", "/fluxConfigurations", "/quotas"].map(scopesOf)).toEqual([["shop"], [], []]);
  expect(scopesOf("/diagnosticSettings").sort()).toEqual(["apis", "cache", "db", "flow", "ip", "nat"]);
  expect(paths.filter((path) => path.includes("/configurations/"))).toEqual([`${SERVER}/configurations/changed`]);
});

test("a list that a missing role hides fails the command, which still writes the rest", async () => {
  arm.inject({ body: "db/databases" }, new Refusal(403, "AuthorizationFailed", "No role."));
  const from = arm.calls.length;
  const { code, stderr, objects } = await moorline([
    ...[
      "import",
      "--id",
      SERVER,
      "--crd-pattern",
      "dbforpostgresql.azure.com/FlexibleServer;*/FlexibleServersDatabase",
    ],
  ]);
  expect([code, objects.map(({ kind }) => kind)]).toEqual([1, ["FlexibleServer"]]);
  expect(stderr).toMatch(/Cannot list .*db\/databases: AuthorizationFailed/);
  expect(new Set(arm.calls.slice(from).map(({ path }) => path))).toEqual(new Set([SERVER, `${SERVER}/databases`]));
});
