/** Objects that mean something by being there, as WAFv2's actions do. */

import { describe, expect, test } from "vitest";
import { minimalSpec } from "../../src/engine/observe/import.ts";
import { coversField } from "../../src/kind/covers.ts";
import type { Field } from "../../src/kind/field.ts";
import { ADOPTION } from "../support/annotations.ts";
import { inMemory, redeclare } from "../support/in-memory-kind.ts";

const bare: Field = { type: "object", members: {} };
const detailed: Field = { type: "object", members: { header: { type: "string" } }, marker: true };
const [ALLOW, BLOCK] = [{ allow: {} }, { block: {} }];

describe.each([
  ["no members", bare],
  ["optional members", detailed],
])("alternatives that have %s", (_name, alternative) => {
  const action: Field = { type: "object", members: { allow: alternative, block: alternative } };
  const rule: Field = { type: "object", members: { action, note: { type: "string" } } };

  describe.each([
    ["at the top", action, (value) => value],
    ["within an object", rule, (value) => ({ action: value })],
    ["as a list's items", { type: "list", items: action }, (value) => [value]],
    ["within a list's items", { type: "list", items: rule }, (value) => [{ action: value }]],
  ])("%s", (_place, setting: Field, wrap) => {
    test("replace each other by an edit, and by the repair of drift", async () => {
      const { cloud, apply } = inMemory({ setting });
      const object = await apply({ setting: wrap(ALLOW) }, { setting: wrap(BLOCK) });
      expect(cloud.resource.setting).toEqual(wrap(BLOCK));
      cloud.resource.setting = wrap(ALLOW);
      await object.settle();
      expect(cloud).toEqual({ resource: { name: "thing", setting: wrap(BLOCK) }, writes: 3 });
    });

    test.each([undefined, wrap(ALLOW)])("are filled by adopt over %j", async (declared) => {
      const { cloud, objectOf } = inMemory({ setting }, { setting: wrap(BLOCK) });
      const object = objectOf({ setting: declared }, { [ADOPTION]: "adopt" });
      await object.settle();
      await object.settle();
      expect([object.object.spec.setting, cloud.writes]).toEqual([wrap(BLOCK), 0]);
    });

    test("are imported", () => {
      expect(minimalSpec({ setting }, { setting: wrap(BLOCK) })).toEqual({ setting: wrap(BLOCK) });
    });
  });
});

test("an empty object among other fields is added and removed, and they are left alone", async () => {
  const { cloud, apply } = inMemory({ log: { type: "object", members: { sampled: bare, size: { type: "integer" } } } });
  const object = await apply({ log: { size: 3 } }, { log: { sampled: {} } });
  expect(cloud.resource.log).toEqual({ size: 3, sampled: {} });
  await redeclare(object, {});
  expect(cloud.resource.log).toEqual({ size: 3 });
});

test("an item that is compared by what it declares must have the declared alternative", () => {
  const marker = { type: "object", members: {} };
  const rules = {
    type: "list",
    items: { type: "object", members: { action: { type: "object", members: { allow: marker, block: marker } } } },
  };
  const covers = (action) => coversField(rules, [{ action: { block: {} } }], [{ action }]);
  expect([{ block: {} }, { allow: {} }, undefined].map(covers)).toEqual([true, false, false]);
});
