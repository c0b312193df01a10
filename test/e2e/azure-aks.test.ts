import { beforeAll, expect, test } from "vitest";
import { merge } from "../../dev/arm/store.ts";
import { groupId, OWNER_TAG, watchArmWrites } from "../support/azure.ts";
import { watchStatements } from "../support/database-users.ts";
import { AKS, EXAMPLES, exampleObjects, kindNameOf, shuffled } from "../support/example.ts";
import { useWorld } from "../support/world.ts";

const OBJECTS = exampleObjects(AKS);
const GROUP = groupId("moorline-example-aks");

const world = useWorld({
  services: OBJECTS.filter(({ kind }) => kind !== "Secret").map(kindNameOf),
  manifests: OBJECTS,
  databases: ["postgresql"],
});

const passwordIn = (name: string) => OBJECTS.find(({ metadata }) => metadata.name === name).stringData.password;
const roles = () => world.lab.databases.postgresql.query("SELECT rolname FROM pg_roles WHERE rolname = 'shop'");

/** The lab's PostgreSQL stands behind the example's server. */
beforeAll(async () => {
  const { arm, databases } = world.lab;
  const properties = { fullyQualifiedDomainName: "localhost" };
  arm.resources.overrides.set("/flexibleServers/moorline-example-shop", (body) => merge(body, { properties }));
  await databases.postgresql.query(`CREATE ROLE shopadmin LOGIN CREATEROLE PASSWORD '${passwordIn("shop-db-admin")}'`);
});

/** Creates the objects in their own versions. Each has been reconciled before the next, so the operator sees this order. */
async function applyInTurn(objects) {
  const handles = [];
  for (const object of objects) {
    const { apiVersion, kind, metadata } = object;
    const handle = kind === "Secret" ? undefined : world.handle(kindNameOf(object), metadata.name);
    const collection = handle
      ? `/apis/${apiVersion}/namespaces/default/${handle.path.split("/").at(-2)}`
      : "/api/v1/namespaces/default/secrets";
    await world.api("POST", `${collection}?fieldValidation=Strict`, object);
    await handle?.until(({ status }) => status?.conditions);
    if (handle) handles.push(handle);
  }
  return handles;
}

async function expectExample(handles) {
  const { arm, databases } = world.lab;
  const at = (path: string) => arm.resources.get(`${GROUP}/providers/Microsoft.${path}`);
  const [network, server] = [
    at("Network/virtualNetworks/shop"),
    at("DBforPostgreSQL/flexibleServers/moorline-example-shop"),
  ];
  const zone = "Network/privateDnsZones/privatelink.postgres.database.azure.com";
  expect(at("ContainerService/managedClusters/shop").properties.agentPoolProfiles).toMatchObject([
    { vnetSubnetID: `${network.id}/subnets/nodes` },
  ]);
  expect(server).toMatchObject({
    tags: { [OWNER_TAG]: "created:lab/default/shop-db" },
    properties: { network: { publicNetworkAccess: "Disabled" } },
  });
  expect(arm.resources.get(`${server.id}/databases/orders`).properties.charset).toBe("UTF8");
  expect(at("Network/privateEndpoints/shop-db").properties).toMatchObject({
    subnet: { id: `${network.id}/subnets/endpoints` },
    privateLinkServiceConnections: [{ properties: { privateLinkServiceId: server.id } }],
  });
  expect(at("Network/privateEndpoints/shop-db/privateDnsZoneGroups/postgres").properties).toMatchObject({
    privateDnsZoneConfigs: [{ properties: { privateDnsZoneId: at(zone).id } }],
  });
  expect(at(`${zone}/virtualNetworkLinks/shop`).properties.virtualNetwork.id).toBe(network.id);
  const login = { user: "shop", password: passwordIn("shop-db-user") };
  expect(await databases.postgresql.query("SELECT current_user", login)).toEqual([{ current_user: "shop" }]);

  const [writes, statements] = [watchArmWrites(world, GROUP), watchStatements(databases.postgresql)];
  await Promise.all(handles.map((handle) => handle.resync()));
  expect([...writes(), ...statements()]).toEqual([]);
}

async function removeExample() {
  await world.lab.cluster.kubectl(["delete", "--ignore-not-found", "--timeout=90s", "-f", EXAMPLES + AKS]);
  expect([world.lab.arm.resources.get(GROUP), ...world.lab.arm.resources.below(GROUP)]).toEqual([undefined]);
}

test.each([
  ["reverse", OBJECTS.toReversed()],
  ["shuffled", shuffled(OBJECTS, Number(process.env.SEED ?? 1))],
])("the example with AKS and PostgreSQL converges in %s order, and leaves nothing", async (_order, objects) => {
  const handles = await applyInTurn(objects);
  for (const handle of handles) await handle.ready();
  await expectExample(handles);
  // The lab's PostgreSQL outlives the server, and would keep a user that was left to go with it.
  await world.handle("dbforpostgresql/User", "shop").remove();
  expect(await roles()).toEqual([]);
  await removeExample();
});
