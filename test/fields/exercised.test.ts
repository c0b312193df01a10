/** `make exercised`: finds out which fields stock moto keeps, and records that in exercised/ for the reference. */
import { writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { exercisedFile, readExercised } from "../../scripts/reference/exercised.ts";
import { sameMeaning } from "../../src/kind/compare.ts";
import { isUnreadable, leavesOf } from "../../src/kind/field.ts";
import { awsKinds } from "../../src/registry/all-kinds.ts";
import { getPath, type JsonObject, withPath } from "../../src/util/json.ts";
import { kindKey } from "../../src/util/object.ts";
import { ConformanceRun } from "../conformance/conformance-run.ts";
import { exercisedBy } from "../conformance/coverage.ts";
import { fixtures, kinds, services, WORLD } from "../conformance/kinds.ts";
import { userTags } from "../conformance/sdk.ts";
import { claimIn, ID_KEYS } from "../format-1/golden.ts";
import { conditionOf } from "../support/handle.ts";
import { useInProcessWorld } from "../support/in-process/world.ts";
import type { World } from "../support/world.ts";

/** The leaves whose declared values the operator reads back. Stock moto may lack what the variant depends on. */
async function keptBy(world: World, kind, variant: string): Promise<string[]> {
  const run = await ConformanceRun.prepare(world, kind, fixtures.get(kind), variant).catch(() => undefined);
  if (!run) return [];
  const { spec } = run.variant;
  await run.apply(spec);
  const object = await run.handle.ready(kind.modelOnly ? 5000 : undefined).catch(() => run.handle.get());
  const observed = withUserTags(kind, object.status?.observed ?? {});
  const isKept = ({ path, field }) =>
    isUnreadable(field) || field.writeOnly === "request-only"
      ? conditionOf(object, "Ready")?.status === "True"
      : readsBack(field, getPath(spec, path), getPath(observed, path));
  return leavesOf(kind.fields)
    .filter((leaf) => getPath(spec, leaf.path) !== undefined && isKept(leaf))
    .map(({ path }) => path);
}

function withUserTags({ tagging }, observed) {
  const tags = tagging && getPath(observed, tagging.field);
  return tags ? withPath(observed, tagging.field, tagging.fromTags(userTags(tagging.toTags(tags)))) : observed;
}

function readsBack(field, declared, observed) {
  return observed !== undefined && (field.satisfiedBy?.(declared, observed) || sameMeaning(field, declared, observed));
}

/** The keys of a recorded kind are never rewritten, since clusters hold claims with them. */
async function recordIdKeys(world: World, kind) {
  const run = await ConformanceRun.prepare(world, kind, fixtures.get(kind), variantsOf(kind)[0]);
  await run.createByOperator();
  ID_KEYS[kindKey(kind)] = Object.keys(claimIn(await run.handle.get()).id).sort();
  writeFileSync(new URL("../format-1/id-keys.json", import.meta.url), JSON.stringify(ID_KEYS, null, 2));
}

const variantsOf = (kind) => Object.keys(fixtures.get(kind).variants);
const results = new Map(kinds.map((kind) => [kind, { specs: [] as JsonObject[], kept: new Set<string>() }]));

describe("on patched moto", () => {
  const world = useInProcessWorld(WORLD);

  test.each(kinds)("$service.name $kind has variants", async (kind) => {
    const { specs } = results.get(kind);
    for (const variant of variantsOf(kind))
      specs.push((await ConformanceRun.prepare(world, kind, fixtures.get(kind), variant)).variant.spec);
    expect(specs).not.toEqual([]);
    if (!(kindKey(kind) in ID_KEYS)) await recordIdKeys(world, kind);
  });
});

describe("on stock moto", () => {
  const world = useInProcessWorld({ ...WORLD, stockEmulator: true });

  test.each(services)("the kinds of $name are recorded", async (service) => {
    const records = readExercised(service.name);
    for (const kind of kinds.filter((each) => each.service === service)) {
      const { specs, kept } = results.get(kind);
      expect(specs).toHaveLength(variantsOf(kind).length);
      for (const variant of variantsOf(kind)) for (const path of await keptBy(world, kind, variant)) kept.add(path);
      const { readBy, set, never } = exercisedBy(kind, fixtures.get(kind), specs);
      const [stock, patched] = [set.filter((path) => kept.has(path)), set.filter((path) => !kept.has(path))];
      records[kind.kind] = { readBy, stock, patched, never };
      world.clear();
    }
    const present = awsKinds.filter((each) => each.service === service).map(({ kind }) => [kind, records[kind]]);
    writeFileSync(exercisedFile(service.name), JSON.stringify(Object.fromEntries(present), null, 2));
  });
});
