import { beforeAll, expect, test } from "vitest";
import { installCrds } from "../../dev/lab/operator.ts";
import { existingGroup, LOCATION } from "../support/azure.ts";
import { useWorld } from "../support/world.ts";

const world = useWorld({ services: ["cache"], definitions: false, flags: false });

const [OLD, NEW] = ["v1api20201201", "v1api20230801"];

beforeAll(async () => {
  await installCrds(world.lab, ["--crd-pattern", "cache.azure.com/Redis"]);
  await world.start();
});

const kubectl = (args: string[], input?: object) => world.lab.cluster.kubectl(args, input && JSON.stringify(input));

function manifestOf(version: string, name: string, rest: object = {}) {
  const spec = {
    ...existingGroup(world, "shop"),
    name: undefined,
    location: LOCATION,
    sku: { name: "Basic" },
    ...rest,
  };
  return { apiVersion: `cache.azure.com/${version}`, kind: "Redis", metadata: { name }, spec };
}

/** Waits until the object records the version, and returns the api-version of each PUT so far. */
async function putsOnceAt(name: string, version: string) {
  const handle = world.handle("cache/Redis", name);
  await handle.until(({ spec }) => spec.originalVersion === version);
  await handle.ready();
  const puts = world.lab.arm.calls.filter(({ action, path }) => action === "PUT" && path.endsWith(`/${name}`));
  return puts.map(({ query }) => query["api-version"]);
}

test.concurrent.each([
  ["client", []],
  ["server", ["--server-side"]],
])("the version of a %s-side apply chooses the api-version, and an edit by hand does not", async (name, flags) => {
  const apply = (version: string, rest?: object) =>
    kubectl(["apply", ...flags, "-f", "-"], manifestOf(version, name, rest));
  await apply(OLD);
  expect(await putsOnceAt(name, OLD)).toEqual(["2020-12-01"]);
  await apply(NEW);
  expect(await putsOnceAt(name, NEW)).toEqual(["2020-12-01"]);
  await kubectl(["patch", "redis.cache.azure.com", name, "--type=merge", "-p", '{"spec":{"shardCount":2}}']);
  expect(await putsOnceAt(name, NEW)).toEqual(["2020-12-01", "2023-08-01"]);
});

test.concurrent("a write in an older version loses no field of a newer one", async () => {
  await kubectl(["create", "-f", "-"], manifestOf(NEW, "mixed", { updateChannel: "Preview" }));
  await putsOnceAt("mixed", NEW);
  await kubectl(["label", `redis.${OLD}.cache.azure.com`, "mixed", "team=shop"]);
  expect((await world.handle("cache/Redis", "mixed").get()).spec.updateChannel).toBe("Preview");
});
