import { beforeAll, describe, expect, test } from "vitest";
import { PAIRED_FILE } from "../../scripts/reference/replayed.ts";
import { canonical, isEmpty, isJsonObject, withPath } from "../../src/util/json.ts";
import { ASO, ASO_FINALIZER, OWNER_TAG } from "../support/azure.ts";
import { changesOf, listOf } from "../support/commands.ts";
import { useInProcessWorld } from "../support/in-process/world.ts";
import { echoedPaths, readPairs, replayPairs, withChangedValue } from "./aso-pairs.ts";

const pairs = readPairs();
const world = useInProcessWorld({ services: ["azure"] });

let resources: ReturnType<typeof replayPairs>;
beforeAll(() => {
  resources = replayPairs(world);
});

/** By kind, the fields in which real Azure showed another value than ASO had sent. */
const TRUE_DIFFERENCES = {
  "apimanagement/Api": ["spec.apiRevision"],
  "cache/Redis": ["spec.redisConfiguration.maxmemory-delta"],
  "documentdb/SqlRoleAssignment": ["spec.roleDefinitionId", "spec.scope"],
  "keyvault/Vault": ["spec.properties.accessPolicies", "spec.properties.enableSoftDelete"],
  "machinelearningservices/Registry": ["spec.regionDetails"],
  "machinelearningservices/Workspace": ["spec.allowPublicAccessWhenBehindVnet", "spec.sku.name", "spec.sku.tier"],
  "operationalinsights/Workspace": ["spec.sku.name"],
  "servicebus/NamespacesTopicsSubscriptionsRule": ["spec.correlationFilter"],
  "signalrservice/SignalR": ["spec.networkACLs.privateEndpoints"],
};

/** Azure is retiring every api-version that ASO has for vaults. The later one has another default access model. */
function forVault({ put }) {
  const { enableRbacAuthorization = false, createMode } = put.properties;
  const withAccessModel = withPath(put, "properties.enableRbacAuthorization", enableRbacAuthorization);
  return { api: "2026-02-01", put: createMode === "recover" ? put : withAccessModel };
}

/** ASO also sends the name, which the URL has, and a null or an empty value for some collections that are not set. */
function essence({ name: _name, ...body }, declared) {
  const trim = (value, own) => {
    if (Array.isArray(value)) return value.map((item, index) => trim(item, own?.[index]));
    if (!isJsonObject(value)) return value;
    const kept = Object.entries(value).filter(([key, member]) => own?.[key] != null || !isUnset(member));
    return Object.fromEntries(kept.map(([key, member]) => [key, trim(member, own?.[key])]));
  };
  return trim(withPath(body, `tags.${OWNER_TAG}`, undefined), declared);
}

const isUnset = (value) => typeof value === "object" && isEmpty(value);

describe("a new object", () => {
  const counts = new Map<object, number>();

  test.each(pairs.map((pair) => [pair.label, pair]))("%s sends ASO's PUT, and becomes ready", async (_label, pair) => {
    resources.set(pair.id.toLowerCase(), { reply: pair.get, exists: false });
    const from = world.lab.arm.calls.length;
    for (const input of pair.inputs) await world.createInput(input);
    const { apiVersion, metadata, spec } = pair.object;
    const handle = await world.create(pair.kind, metadata.name, spec, {}, apiVersion);
    await handle.ready();
    await handle.resync();
    const puts = world.lab.arm.calls.slice(from).filter(({ action }) => action === "PUT");
    const [{ path, query, json }] = puts;
    const { api, put } = pair.kind === "keyvault/Vault" ? forVault(pair) : pair;
    const sent = essence(json, undefined);
    expect([path.toLowerCase(), query["api-version"], sent]).toEqual([pair.id.toLowerCase(), api, essence(put, sent)]);
    expect(puts.length).toBeLessThanOrEqual(3);
    counts.set(pair, puts.length);
  });

  test("is ready after one PUT in 95% of the pairs", () => {
    const once = [...counts.values()].filter((count) => count === 1).length;
    console.info(`${once} of ${pairs.length} were ready after one PUT`);
    expect(once / pairs.length).toBeGreaterThanOrEqual(0.95);
  });

  test("the reference is told how many pairs each kind has passed", async () => {
    const byKind = {};
    for (const kind of [...counts.keys()].map(({ kind }) => kind).sort())
      byKind[kind] = { pairs: (byKind[kind]?.pairs ?? 0) + 1 };
    await expect(`${JSON.stringify(byKind, null, 2)}\n`).toMatchFileSnapshot(PAIRED_FILE);
  });
});

describe("the plan of an object that ASO has just made", () => {
  /** Resolves to the fields that each plan names, in the order of the pairs. */
  async function planned(chosen, replyOf = (pair) => pair.get) {
    for (const pair of chosen) resources.set(pair.id.toLowerCase(), { reply: replyOf(pair), exists: true });
    const manifests = chosen.flatMap(({ id, object, inputs }) => {
      const own = { namespace: object.metadata.name };
      const metadata = {
        ...object.metadata,
        ...own,
        finalizers: [ASO_FINALIZER],
        annotations: { [`${ASO}resource-id`]: id },
      };
      return [
        { ...object, metadata },
        ...inputs.map((input) => ({ ...input, metadata: { ...input.metadata, ...own } })),
      ];
    });
    const changes = new Map(
      (await changesOf(world, listOf(...manifests), "--no-cluster")).map((each) => [each.name, each]),
    );
    return chosen.map(({ object }) => changes.get(object.metadata.name));
  }

  test("is unchanged in 95% of the pairs, and otherwise names only true differences", async () => {
    const plans = await planned(pairs);
    const differing = pairs.flatMap((pair, index) =>
      plans[index].fields.length > 0 ? { ...pair, ...plans[index], kind: pair.kind } : [],
    );
    const named = {};
    for (const { kind, fields } of differing)
      named[kind] = [...new Set([...(named[kind] ?? []), ...fields.map(({ path }) => path)])].sort();
    console.info(`${pairs.length - differing.length} of ${pairs.length} plan as unchanged`);
    expect(plans.filter(({ action }) => action !== "adopt")).toEqual([]);
    expect(named).toEqual(TRUE_DIFFERENCES);
    expect(differing.length / pairs.length).toBeLessThanOrEqual(0.05);
  });

  test("names each declared value that has changed in the reply", { timeout: 900_000 }, async () => {
    const before = new Map(
      (await planned(pairs)).map(({ name, fields, notes = [] }) => [name, [...fields, ...notes].map(canonical)]),
    );
    const paths = new Map(pairs.map((pair) => [pair, echoedPaths(pair)]));
    const missed = [];
    let tried = 0;
    for (let round = 0, left = pairs; left.length > 0; round++) {
      left = left.filter((pair) => paths.get(pair).length > round);
      const pathOf = (pair) => paths.get(pair)[round];
      const plans = left.length > 0 ? await planned(left, (pair) => withChangedValue(pair.get, pathOf(pair))) : [];
      // A difference in an immutable field blocks the plan, whose reason names the field. One in a field that Azure
      // decides is named in a note.
      const isNamed = ({ name, fields, reason = "", notes = [] }) =>
        /cannot change this: spec\./.test(reason) ||
        [...fields, ...notes].some((each) => !before.get(name).includes(canonical(each)));
      missed.push(
        ...left.flatMap((pair, index) => (isNamed(plans[index]) ? [] : `${pair.label} ${pathOf(pair).join(".")}`)),
      );
      tried += left.length;
    }
    console.info(`${tried - missed.length} of ${tried} changed values were named`);
    expect(missed).toEqual([]);
  });
});
