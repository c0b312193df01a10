import fc from "fast-check";
import { beforeAll, expect, test, vi } from "vitest";
import { SHORT_LIVED } from "../../dev/lab/operator.ts";
import { changesOf, importAws, listOf, objectsIn } from "../support/commands.ts";
import { applyAll, exampleObjects, shuffled } from "../support/example.ts";
import { gate } from "../support/gate.ts";
import {
  DECLARED,
  FINAL_SNAPSHOT,
  NETWORK,
  NETWORK_SERVICES,
  networkCounts,
  networkIds,
  networkRemains,
} from "../support/network.ts";
import { useWorld } from "../support/world.ts";

/* The example network, through its life. Each test goes on from the one before. `SEED` chooses the order and the kills. */

const SEED = Number(process.env.SEED ?? 1);
const KILLS = 6;
const NAMESPACE = "shop";

vi.setConfig({ testTimeout: 400_000 });

const world = useWorld({ services: NETWORK_SERVICES, controllerManager: true, flags: false });
const objects = shuffled(exampleObjects(NETWORK), SEED);
let handles = [];
let starts = 0;

beforeAll(() => world.namespace({}, NAMESPACE));

/** Each start is six minutes later by the operator's clock, or a create that was never sent would be awaited for five. */
function start() {
  const shift = `data:text/javascript,const{now}=Date;Date.now=()=>now()+${starts++ * 360_000}`;
  return world.start({ flags: ["--enable-leader-election=false"], nodeFlags: [...SHORT_LIVED, "--import", shift] });
}

/** Runs an operator until one of its writes has reached the cloud, and kills it before the reply. */
async function runUntilWrite(count: number) {
  const [reached, killed] = [gate(), gate()];
  let seen = 0;
  const when = ({ write }) => {
    if (write && ++seen === count) reached.open();
    return write && seen >= count;
  };
  const hold = world.lab.proxy.inject({ when }, { holdReply: killed.opened });
  const [operator] = await Promise.all([start(), reached.opened]);
  await operator.stop("SIGKILL");
  hold.remove();
  killed.open();
}

test("converges from any order with no duplicate, though the operator is killed again and again", async () => {
  handles = await applyAll(world, objects, NAMESPACE);
  for (const count of fc.sample(fc.integer({ min: 1, max: 4 }), { seed: SEED, numRuns: KILLS }))
    await runUntilWrite(count);
  await start();
  for (const handle of handles) await handle.ready(240_000);
  expect(await networkCounts(world)).toEqual(DECLARED);

  const writes = world.watchWrites();
  await Promise.all(handles.map((handle) => handle.resync()));
  expect(writes()).toEqual([]);
});

test("is imported as manifests that are joined by references, and whose plan changes no field", async () => {
  const flags = ["--take-over-from", "lab"];
  const { code, stdout, stderr } = await importAws(world, ...world.servicesFlag(), ...flags);
  expect(code, stderr).toBe(0);
  const imported = objectsIn(stdout);
  const kindsOf = (all) => all.flatMap(({ kind }) => (kind === "Secret" ? [] : kind)).sort();
  expect(kindsOf(imported)).toEqual(kindsOf(objects));
  const plainValues = JSON.stringify(
    imported.map(({ spec }) => spec),
    (key, value) => (key === "from" ? undefined : value),
  );
  expect(plainValues).not.toMatch(/"[a-z]+-[0-9a-f]{8,}"/);
  const changes = await changesOf(world, listOf(...imported), "--no-cluster", ...flags);
  expect(changes).toMatchObject(imported.map(() => ({ action: "adopt", fields: [] })));
});

test("is found again by an empty cluster of the same name, with no write", async () => {
  const before = await networkIds(world);
  await world.operator.stop("SIGKILL");
  for (const handle of handles) {
    await handle.patch({ metadata: { finalizers: null } });
    await handle.remove();
  }
  const writes = world.watchWrites();
  handles = await applyAll(
    world,
    objects.filter(({ kind }) => kind !== "Secret"),
    NAMESPACE,
  );
  await start();
  for (const handle of handles) await handle.ready();
  expect({ writes: writes(), ids: await networkIds(world) }).toEqual({ writes: [], ids: before });
});

test("leaves nothing but the database's final snapshot when its namespace is deleted", async () => {
  await world.api("DELETE", `/api/v1/namespaces/${NAMESPACE}`);
  for (const handle of handles) await handle.gone(240_000);
  expect(await networkRemains(world)).toEqual([FINAL_SNAPSHOT]);
});

// An object that waits for a reference has no timer but its hourly resync.
test("wakes a route table and a subnet that were applied before their slow VPC, each by what it refers to", async () => {
  const wanted = ["RouteTable data", "Subnet data-a", "VPC shop"];
  const ordered = wanted.map((title) => objects.find(({ kind, metadata }) => `${kind} ${metadata.name}` === title));
  const [slow, writes] = [gate(), world.watchWrites()];
  world.lab.proxy.inject({ action: "CreateVpc", times: 1 }, { holdReply: slow.opened });
  const [table, subnet] = await applyAll(world, ordered);
  for (const handle of [table, subnet]) await handle.because("ReferenceNotReady");
  slow.open();
  await subnet.ready();
  expect(writes().filter((action) => action.startsWith("Create"))).toEqual([
    "CreateVpc",
    "CreateRouteTable",
    "CreateSubnet",
  ]);
});
