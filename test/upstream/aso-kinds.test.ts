import { describe, expect, test } from "vitest";
import { type DescribedGroup, fieldOf, shapeOf } from "../../scripts/aso/described.ts";
import { kindDataOf } from "../../scripts/aso/kind.ts";
import { readGroup } from "../../src/clouds/azure/aso/data.ts";
import { crdOf } from "../../src/dialects/aso/crd.ts";
import { exportNames } from "../../src/dialects/aso/operator-spec.ts";
import { faultsOf } from "../../src/offline/manifests/schema.ts";
import { azureKinds } from "../../src/registry/all-kinds.ts";
import { getPath, isJsonObject, mapValues } from "../../src/util/json.ts";
import { readPairs } from "./aso-pairs.ts";
import { readUpstream, upstreamFiles } from "./data.ts";

const groups: DescribedGroup[] = upstreamFiles("azure/api").map(readUpstream);
const pairs = readPairs();

const described = groups.flatMap(({ group, kinds, shapes }) =>
  Object.entries(kinds).map(([name, facts]) => {
    const kind = azureKinds.find((each) => each.group === group && each.kind === name);
    return { label: `${group} ${name}`, name, facts, shapes, kind };
  }),
);

const REFERENCE = { group: "g", kind: "K", name: "n", armId: "/" };
const SOURCE = { name: "n", key: "k" };
const VALUES = {
  ...{ string: "a", integer: 1, number: 1.5, boolean: true, json: [{ any: 1 }] },
  ...{ reference: REFERENCE, wellKnownReference: { ...REFERENCE, wellKnownName: "w" } },
  ...{ identities: [{ reference: REFERENCE }], configMap: SOURCE, secret: SOURCE, secretMap: { name: "n" } },
};

/** A value with every field that ASO's schema has. */
function fullValue(shapes, field) {
  const { type, items } = fieldOf(field);
  if (type === "list") return [fullValue(shapes, items)];
  if (type === "map") return { key: fullValue(shapes, items) };
  return VALUES[type] ?? mapValues(shapeOf(shapes, type).fields, (member) => fullValue(shapes, member));
}

/** What ASO's status makes of a value in a reply. */
function asoStatus(shapes, field, value) {
  const { type, items } = fieldOf(field);
  if (type === "list" && Array.isArray(value)) return value.map((item) => asoStatus(shapes, items, item));
  if (type === "map" && isJsonObject(value)) return mapValues(value, (item) => asoStatus(shapes, items, item));
  const shape = shapeOf(shapes, type);
  if (!shape || !isJsonObject(value)) return value;
  const members = Object.entries(mapValues(shape.fields, fieldOf)).flatMap(([name, member]) => {
    const chosen = member.case && member.case === value[shape.union] ? value : undefined;
    const inner = member.case ? chosen : member.wire ? getPath(value, member.wire) : value[name];
    return inner === undefined || inner === null ? [] : [[name, asoStatus(shapes, member, inner)]];
  });
  return Object.fromEntries(members);
}

function scalarsOf(value, path = "") {
  if (typeof value !== "object") return [[path.slice(1), value]];
  return Object.entries(value ?? {}).flatMap(([name, member]) => scalarsOf(member, `${path}.${name}`));
}

/** Status leaves out what commonly holds secrets, and the list that grows with a subnet's use. */
const NOT_IN_STATUS =
  /(^|\.)(env|environmentVariables|secrets|\w*password|credentials|\w*protectedSettings|authorizationCode|commandToExecute|customData|ipConfigurations)(\.|$)/i;

/** Fields whose names do not say that they hold secrets. */
const SENSITIVE = { KeyValue: "value", NamedValue: "value", SignalR: "upstream.templates.0.urlTemplate" };

describe.each(described)("$label", ({ name, facts, shapes, kind }) => {
  test("has the data that the tool makes", () => {
    expect(readGroup(kind.service)[name]).toEqual(kindDataOf(name, facts, shapes));
  });

  test("has a CRD that is stored as ASO's, and that takes every field of every version", () => {
    const { names, versions } = crdOf(kind, { pendingStatus: false }).spec;
    expect([names.plural, versions.find(({ storage }) => storage).name]).toEqual([facts.plural, facts.storageVersion]);
    for (const version of facts.versions) {
      const owner = facts.owner ? { owner: facts.owner === "any" ? REFERENCE : { name: "n", armId: "/" } } : {};
      const own = (version.fixedName ?? facts.fixedName) ? {} : { azureName: "n" };
      for (const served of version.names) {
        const { schema } = versions.find((each) => each.name === served);
        const spec = { ...fullValue(shapes, version.spec), ...owner, ...own };
        expect(faultsOf(schema.openAPIV3Schema.properties.spec, spec), served).toEqual([]);
        expect(versions.map((each) => each.name)).toContain(`${served}storage`);
      }
    }
  });

  test("exports the same names", () => {
    const all = [facts, ...facts.versions];
    const offered = (names: string[][]) => [...new Set(names.flat())].sort();
    expect(exportNames(kind, "ConfigMap").sort()).toEqual(
      offered(all.map((each) => Object.keys(each.configMaps ?? {}))),
    );
    expect(exportNames(kind, "Secret").sort()).toEqual(offered(all.map((each) => each.secrets ?? [])));
  });

  const own = pairs.filter((pair) => pair.kind === `${kind.service}/${name}`);
  if (own.length === 0) return;

  test("shows each value of a recorded reply where ASO's status has it", async () => {
    for (const { id, api, get } of own) {
      const subscription = id.split("/")[2];
      const read = async ({ path }) => (path === id ? get : undefined);
      const { status } = await kind.read({ subscription, get: read, apiVersionOf: () => api }, { id });
      const ours = new Map(scalarsOf(status));
      const theirs = scalarsOf(asoStatus(shapes, facts.versions.find((each) => each.api === api).status, get));
      const shown = theirs.filter(([path]) => !NOT_IN_STATUS.test(path) && path !== SENSITIVE[name]);
      expect(shown.filter(([path, value]) => ours.get(path) !== value)).toEqual([]);
      expect(ours.has(SENSITIVE[name])).toBe(false);
    }
  });
});

test("the CRDs of ASO's kinds weigh less than 5.5 MB together", () => {
  const bytes = described.reduce(
    (sum, { kind }) => sum + JSON.stringify(crdOf(kind, { pendingStatus: true })).length,
    0,
  );
  console.info(`The CRDs have ${bytes} bytes`);
  expect(bytes).toBeLessThan(5.5e6);
});
