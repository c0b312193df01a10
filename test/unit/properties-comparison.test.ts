import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Settings } from "../../src/engine/managed-object.ts";
import { diffTags, isTagChange, userTags } from "../../src/engine/resolve/tags.ts";
import { sameMeaning } from "../../src/kind/compare.ts";
import { defaultOf, type Field, leavesOf } from "../../src/kind/field.ts";
import { awsKinds } from "../../src/registry/all-kinds.ts";
import { canonical, type Json, mapValues } from "../../src/util/json.ts";
import { timestamp } from "../../src/util/text.ts";

fc.configureGlobal({ seed: 1, numRuns: 40 });

const word = fc.stringMatching(/^[a-z]{1,8}$/);
const awkward = fc.constantFrom("", " ", "0", "00", "true", "TRUE", "null", "{}", "[]", "__proto__", "toString");
const text = fc.oneof(awkward, fc.string({ unit: "binary" }), fc.json({ maxDepth: 2 }));

function valuesOf({ type, members, items, stringOf }: Field): fc.Arbitrary<Json> {
  if (members) return fc.record(mapValues(members, valuesOf), { requiredKeys: [] });
  if (type === "list") return fc.array(items ? valuesOf(items) : text, { maxLength: 3 });
  if (type === "map") return fc.dictionary(text, items ? valuesOf(items) : text, { maxKeys: 3 });
  if (type === "boolean") return fc.boolean();
  if (type === "timestamp") return fc.nat().map((seconds) => timestamp(seconds * 1000));
  if (type === "integer" || type === "number") return fc.integer();
  return stringOf ? fc.oneof(text, stringOf === "number" ? fc.nat() : fc.boolean()) : text;
}

/** The same value: keys and sets in reverse, repeats in sets, defaults written out, and quoting changed. */
function respell(field: Field, value): Json | undefined {
  const { members, items, stringOf } = field;
  if (value === undefined) return defaultOf(field) ?? null;
  if (value === "") return undefined;
  if (field.normalize) return value;
  if (members) return reversed(mapValues(members, (member, name) => respell(member, value[name])));
  const respellItem = (item) => (items ? (respell(items, item) ?? "") : item);
  if (field.type === "map") return reversed(mapValues(value, respellItem));
  if (field.type === "list") return (field.unordered ? [...value.toReversed(), ...value] : value).map(respellItem);
  if (stringOf === "number" && typeof value === "number") return `0${value}`;
  return stringOf === "boolean" ? String(value).toUpperCase() : value;
}

const reversed = (record) => Object.fromEntries(Object.entries(record).reverse()) as Json;

/** The value with one scalar changed or one item added, anywhere within it. */
function changesOf(field: Field, value): fc.Arbitrary<Json> {
  const { type, members, items = { type: "string" } } = field;
  const present = value === undefined || value === "" ? defaultOf(field) : value;
  if (members && Object.keys(members).length === 0) return fc.constant(present ? undefined : {});
  if (members) {
    const changes = Object.entries(members).map(([name, member]) =>
      changesOf(member, present?.[name]).map((changed) => ({ ...present, [name]: changed })),
    );
    return fc.oneof(...changes);
  }
  if (type === "list") return changesOf(items, undefined).map((item) => [...present, item]);
  if (type === "map") return valuesOf(items).map((item) => ({ ...present, "a new key": item }));
  if (type === "boolean") return fc.constant(!present);
  if (type === "timestamp") return fc.constant(timestamp((Date.parse(present) || 0) + 1000));
  if (type === "integer" || type === "number") return fc.constant((present ?? 2 ** 40) + 1);
  return word.map((suffix) => `${present ?? ""}-changed-${suffix}`);
}

/** Shapes that the engine must compare, whether or not a kind has them yet. */
const NESTED: Field = {
  type: "list",
  items: {
    type: "object",
    members: {
      labels: { type: "map", items: { type: "string" } },
      ports: { type: "list", unordered: true, items: { type: "string", stringOf: "number" } },
      limits: { type: "object", members: { strict: { type: "string", stringOf: "boolean", default: "false" } } },
    },
  },
};

/** Their meaning leaves something out on purpose, so not every change is one. */
const LOSSY = {
  "Cluster logging.clusterLogging": "only the types that are enabled count",
  "Bucket acl": "a canned ACL means its grants, and an unknown one has none",
  "Bucket logging.loggingEnabled.targetGrants": "S3 chooses a grantee's display name",
  "Domain logPublishingOptions": "a log that is not enabled is as none",
  "Harness model": "AgentCore keeps fractions in single precision",
  "Harness truncation.config": "AgentCore keeps fractions in single precision",
  "MicrovmImage baseImageVersion": "only the major version counts",
  "Rule conditions": "a condition has two forms, of which only one counts",
  "MetricAlarm evaluationWindow": "slidingWindow counts only by being there",
};

/** Most fields are compared alike, and one of each sort will do. */
function distinct(all: { name: string; field: Field }[]) {
  const essence = (key: string, value) =>
    ["description", "sdkName", "reference"].includes(key)
      ? undefined
      : typeof value === "function"
        ? String(value)
        : value;
  return [...new Map(all.map((each) => [JSON.stringify(each.field, essence), each])).values()];
}

const FIELDS = distinct(
  awsKinds.flatMap(({ kind, fields }) =>
    leavesOf(fields).map(({ path, field }) => ({ name: `${kind} ${path}`, field })),
  ),
).concat({ name: "a list of nested objects", field: NESTED });

describe.each(FIELDS)("$name", ({ name, field }) => {
  const value = fc.option(valuesOf(field), { nil: undefined });
  const same = (left, right) => sameMeaning(field, left, right);

  test("is compared by an equivalence that is blind to spelling", () => {
    fc.assert(
      fc.property(value, value, (first, second) => {
        const values = [first, respell(field, first), second];
        expect(same(first, values[1])).toBe(true);
        // In an equivalence, two values are related just when they are related to the same values.
        const rows = values.map((left) => values.map((right) => same(left, right)));
        expect(rows).toEqual(rows.map((left) => rows.map((right) => String(left) === String(right))));
      }),
    );
  });

  if (name in LOSSY) return;

  test("differs after any change", () => {
    const pairs = value.chain((before) => fc.tuple(fc.constant(before), changesOf(field, before)));
    fc.assert(fc.property(pairs, ([before, after]) => !same(before, after)));
  });
});

test("a nested map's entry counts even if its value is empty", () => {
  const field: Field = { type: "object", members: { labels: { type: "map", items: { type: "string" } } } };
  expect(sameMeaning(field, { labels: { team: "" } }, {})).toBe(false);
});

test("order counts in a list that is not a set", () => {
  const field: Field = { type: "list", items: { type: "string" } };
  fc.assert(
    fc.property(fc.uniqueArray(word, { minLength: 2 }), (list) => !sameMeaning(field, list, list.toReversed())),
  );
});

describe("tags", () => {
  const OWNER = { owner: "created:lab/shop/orders" };
  const settings = {
    systemTags: { namespace: "shop", version: "2" },
    informativeTags: ["version"],
    ignoredTagPrefixes: ["aws:"],
  } as unknown as Settings;
  const key = fc.oneof(word, awkward, fc.constantFrom("owner", "namespace", "version", "aws:stack"));
  const tags = fc.dictionary(key, fc.oneof(word, awkward), { maxKeys: 6 });
  const declarations = fc.option(tags, { nil: undefined });
  const forAll = (check) => fc.assert(fc.property(declarations, tags, check), { numRuns: 500 });

  function written(declared, observed) {
    const { set, remove } = diffTags(settings, declared, OWNER, observed);
    return new Map(Object.entries({ ...observed, ...set }).filter(([name]) => !remove.includes(name)));
  }

  test("one write settles them", () => {
    forAll((declared, observed) => {
      const after = Object.fromEntries(written(declared, observed));
      return !isTagChange(diffTags(settings, declared, OWNER, after));
    });
  });

  test("no declared tag displaces the owner's", () => {
    forAll((declared, observed) => written(declared, observed).get("owner") === OWNER.owner);
  });

  test("once declared, they are the whole of the user's tags", () => {
    const ofUser = (all) => canonical(userTags(settings, "owner", all));
    forAll((declared = {}, observed) => ofUser(Object.fromEntries(written(declared, observed))) === ofUser(declared));
  });

  test("an ignored tag is never removed, nor any while none are declared", () => {
    forAll((declared, observed) => {
      const kept = Object.keys(observed).filter((name) => declared === undefined || name.startsWith("aws:"));
      return kept.every((name) => written(declared, observed).has(name));
    });
  });

  test.each(awsKinds.filter(({ tagging }) => tagging))("survive the spec's form of a $kind", ({ tagging }) => {
    fc.assert(fc.property(tags, (all) => canonical(tagging?.toTags(tagging.fromTags(all))) === canonical(all)));
  });
});
