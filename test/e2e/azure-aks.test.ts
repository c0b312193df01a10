import { beforeAll, expect, test } from "vitest";
import { merge } from "../../dev/arm/store.ts";
import { groupId, OWNER_TAG, watchArmWrites } from "../support/azure.ts";
import { listOf } from "../support/commands.ts";
import { AKS, exampleObjects, kindNameOf, shuffled } from "../support/example.ts";
import { useWorld } from "../support/world.ts";

const OBJECTS = exampleObjects(AKS);

const world = useWorld({
  services: OBJECTS.filter(({ kind }) => kind !== "Secret").map(kindNameOf),
  manifests: OBJECTS,
  databases: ["postgresql"],
});

const passwordIn = (name: string) => OBJECTS.find(({ metadata }) => metadata.name === name).stringData.password;

/** The orders run side by side, so each has a namespace, a group and a user of its name. */
function copyFor(order: string, objects) {
  return objects.map((object) => ({
    ...object,
    metadata: { ...object.metadata, namespace: order },
    ...(["ResourceGroup", "User"].includes(object.kind) && { spec: { ...object.spec, azureName: order } }),
  }));
}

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
    const handle = kind === "Secret" ? undefined : world.handle(kindNameOf(object), metadata.name, metadata.namespace);
    const collection = handle
      ? `/apis/${apiVersion}/namespaces/${metadata.namespace}/${handle.path.split("/").at(-2)}`
      : `/api/v1/namespaces/${metadata.namespace}/secrets`;
    await world.api("POST", `${collection}?fieldValidation=Strict`, object);
    await handle?.until(({ status }) => status?.conditions);
    if (handle) handles.push(handle);
  }
  return handles;
}

async function expectExample(order: string) {
  const { arm, databases } = world.lab;
  const at = (path: string) => arm.resources.get(`${groupId(order)}/providers/Microsoft.${path}`);
  const [network, server] = [
    at("Network/virtualNetworks/shop"),
    at("DBforPostgreSQL/flexibleServers/moorline-example-shop"),
  ];
  const zone = "Network/privateDnsZones/privatelink.postgres.database.azure.com";
  expect(at("ContainerService/managedClusters/shop").properties.agentPoolProfiles).toMatchObject([
    { vnetSubnetID: `${network.id}/subnets/nodes` },
  ]);
  expect(server).toMatchObject({
    tags: { [OWNER_TAG]: `created:lab/${order}/shop-db` },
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
  const login = { user: order, password: passwordIn("shop-db-user") };
  expect(await databases.postgresql.query("SELECT current_user", login)).toEqual([{ current_user: order }]);
}

test.concurrent.each([
  ["reverse", OBJECTS.toReversed()],
  ["shuffled", shuffled(OBJECTS, Number(process.env.SEED ?? 1))],
])("the example with AKS and PostgreSQL converges in %s order, and leaves nothing", async (order, ordered) => {
  const { arm, cluster, databases } = world.lab;
  const [objects, group] = [copyFor(order, ordered), groupId(order)];
  await world.namespace({}, order);
  const handles = await applyInTurn(objects);
  for (const handle of handles) await handle.ready();
  await expectExample(order);

  const writes = watchArmWrites(world, group);
  await Promise.all(handles.map((handle) => handle.resync()));
  expect(writes()).toEqual([]);
  expect(databases.postgresql.statements().match(new RegExp(`\\w+ ROLE "${order}"`, "g"))).toHaveLength(1);

  // The lab's PostgreSQL outlives the server, and would keep a user that was left to go with it.
  await world.handle("dbforpostgresql/User", "shop", order).remove();
  expect(await databases.postgresql.query(`SELECT FROM pg_roles WHERE rolname = '${order}'`)).toEqual([]);
  await cluster.kubectl(["delete", "--ignore-not-found", "--timeout=90s", "-f", "-"], listOf(...objects));
  expect([arm.resources.get(group), ...arm.resources.below(group)]).toEqual([undefined]);
});
