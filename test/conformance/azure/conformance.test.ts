import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import type { AzureKind } from "../../../src/clouds/azure/definition.ts";
import { leavesOf } from "../../../src/kind/field.ts";
import { azureKinds } from "../../../src/registry/all-kinds.ts";
import { getPath } from "../../../src/util/json.ts";
import { describeSteps, isWanted, useBackend } from "../backend.ts";
import { unsetPaths } from "../coverage.ts";
import { exampleFile } from "../example.ts";
import { ConformanceRun } from "./conformance-run.ts";
import { loadFixture } from "./load-fixture.ts";
import { importAndAdopt, planEdits } from "./planning.ts";
import { STEPS } from "./steps.ts";

const withExamples = azureKinds.filter(({ service, kind }) => existsSync(exampleFile(service, kind)));
const kinds = withExamples.filter(({ service, kind }) => isWanted(service, kind));

const fixtures = new Map(kinds.map((kind) => [kind, loadFixture(kind)]));

/** The kinds that examples refer to. All of Azure's CRDs together would outgrow the lab's API server. */
const REFERRED_TO = [
  "authorization/RoleDefinition",
  "network/ApplicationGateway",
  "network/DdosProtectionPlan",
  "network/NatGateway",
  "network/PublicIPAddress",
  "network/RouteTable",
];

const world = useBackend(
  { services: [...withExamples.map(({ service, kind }) => `${service}/${kind}`), ...REFERRED_TO] },
  10,
);

/** The fields that no variant sets, at any depth, and the leaves that none changes. */
function uncoveredPaths(runs: ConformanceRun[]) {
  const { fields } = runs[0].kind;
  const isChanged = (path: string) =>
    ["owner", "azureName"].includes(path) ||
    runs.some(
      ({ spec, variant: { edits, immutable } }) =>
        getPath(spec, path) !== undefined && path in { ...edits, ...immutable },
    );
  const unchanged = leavesOf(fields).flatMap(({ path }) => (isChanged(path) ? [] : [`spec.${path}`]));
  const unset = unsetPaths(
    fields,
    runs.map(({ spec }) => spec),
    "spec",
  );
  return { unset, unchanged: unchanged.sort() };
}

const variantsOf = (kind: AzureKind) => Object.keys(fixtures.get(kind).variants);

describe("has an example that sets every field, and changes each or says why not", () => {
  for (const kind of kinds) {
    test(`${kind.service} ${kind.kind}`, () => {
      const fixture = fixtures.get(kind);
      expect(variantsOf(kind)).not.toEqual([]);
      const runs = variantsOf(kind).map((variant) => ConformanceRun.prepare(world, kind, fixture, variant));
      expect(uncoveredPaths(runs)).toEqual({ unset: [], unchanged: Object.keys(fixture.excused ?? {}).sort() });
    });
  }
});

for (const { name, check, applies = () => true } of STEPS) {
  const cases = kinds.flatMap((kind) =>
    variantsOf(kind).flatMap((variant, index) => (applies(kind, index, fixtures.get(kind)) ? [{ kind, variant }] : [])),
  );
  // KINDS may leave a step with no kind, and an empty suite is an error.
  if (cases.length === 0) continue;
  describeSteps(name, () => {
    for (const { kind, variant } of cases) {
      const prepare = () => ConformanceRun.prepare(world, kind, fixtures.get(kind), variant);
      test(`${kind.service} ${kind.kind}: ${variant}`, () => check(prepare(), prepare));
    }
  });
}

describeSteps("every variant of every kind", () => {
  const runsOf = (chosen: AzureKind[]) =>
    chosen.flatMap((kind) =>
      variantsOf(kind).map((variant) => ConformanceRun.prepare(world, kind, fixtures.get(kind), variant)),
    );

  // An ArmResource needs an api-version, which only its user can choose.
  const importable = kinds.filter(({ kind }) => kind !== "ArmResource");

  if (kinds.length > 0)
    test("has a plan that names exactly the fields of an edit", () => planEdits(world, runsOf(kinds)));
  if (importable.length > 0)
    test("is imported, and adopted with no change", () => importAndAdopt(world, runsOf(importable)));
});
