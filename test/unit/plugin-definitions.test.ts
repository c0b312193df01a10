import { describe, expect, onTestFinished, test, vi } from "vitest";
import { armKinds } from "../../src/registry/all-kinds.ts";
import { toLoadedKind } from "../../src/registry/plugin.ts";
import { arm, armResource, Refusal } from "../../src/sdk/index.ts";
import { MINUTE } from "../../src/util/clock.ts";
import { ADOPTION } from "../support/annotations.ts";
import { inMemory } from "../support/in-memory-kind.ts";

const never = (): Promise<never> => new Promise(() => {});
const definitionWith = (size: object) => ({
  group: "lines.example.com",
  kind: "Line",
  plural: "lines",
  description: "A line.",
  key: ["name"],
  connect: never,
  read: never,
  create: never,
  delete: never,
  list: never,
  fields: { name: { type: "string" }, size },
});

test.each([
  [{ type: "integer", imutable: true }, /fields.size: .*imutable/],
  [{ type: "list", items: { type: "string", secrets: true } }, /fields.size.items: .*secrets/],
  [
    { type: "string", reference: { field: "sizeRef", path: "status.id", traget: {} } },
    /fields.size.reference: .*traget/,
  ],
  [
    { type: "map", items: { type: "string" }, protectedEntries: { tls: { protects: true, lowerdBy: "off" } } },
    /fields.size.protectedEntries.tls: .*lowerdBy/,
  ],
  [{ type: "integer", immutable: "false" }, /fields.size.immutable: .*boolean/],
])("a plugin with the field %j is refused", (field, message) => {
  expect(() => toLoadedKind(definitionWith(field))).toThrow(message);
});

test("a plugin's create that never ends fails with an unknown outcome", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { kind } = toLoadedKind(definitionWith({ type: "integer", default: 1, immutable: true }));
  const failure = kind.create(undefined, { spec: { name: "a" }, tags: {}, token: "" }).catch((error) => error.facts);
  await vi.advanceTimersByTimeAsync(5 * MINUTE);
  expect(await failure).toMatchObject({ code: "TimeoutError", refused: false });
});

test("a plugin's uid keeps a later resource of the same name from being deleted", async () => {
  const { cloud, objectOf } = inMemory({}, {});
  cloud.uid = "first";
  const object = objectOf({}, { [ADOPTION]: "adopt-or-create" });
  await object.settle();
  cloud.uid = "second";
  expect(await object.remove()).toBeUndefined();
  expect(cloud.resource).toEqual({ name: "thing" });
});

describe("a plugin's Azure kind", () => {
  const line = {
    service: "transit",
    kind: "Line",
    plural: "lines",
    description: "A line.",
    type: "Example.Transit/lines",
    versions: ["v20240301"],
    version: "v20240301",
    owner: arm.RESOURCE_GROUP_OWNER,
    fields: { tags: arm.tags() },
  };

  test("may be written like any built-in one", () => {
    const kinds = armKinds.map((data) => toLoadedKind(armResource(data)).kind.kind);
    expect(kinds).toEqual(armKinds.map(({ kind }) => kind));
    expect(kinds).toContain("StorageAccount");
  });

  test.each([
    [{ lastng: true }, /the kind: .*lastng/],
    [{ versions: undefined }, /it lacks versions/],
    [{ versions: ["v1"], version: "v1" }, /may have v1 only alone, and with an apiVersion/],
    [{ versions: ["v2"], version: "v2" }, /versions.0: must be written like v1api20230101/],
    [{ version: "v20250101" }, /versions: must include version/],
    [{ type: "lines" }, /type: must be written like/],
    [{ fields: { size: { type: "string", compareAs: "words" } } }, /fields.size.compareAs/],
  ])("with %j is refused", (mistake, message) => {
    expect(() => toLoadedKind(armResource({ ...line, ...mistake }))).toThrow(message);
  });

  test("may be of the version v1, which has no storage variant", () => {
    const { crd } = toLoadedKind(armResource({ ...line, versions: ["v1"], version: "v1", apiVersion: "2024-01-01" }));
    expect(crd({ pendingStatus: false }).spec.versions).toMatchObject([{ name: "v1", storage: true }]);
  });

  test("turns a hook's Refusal into a terminal error, also where the operator ignores some tags", async () => {
    const create = () => Promise.reject(new Refusal("NoSuchLine", "No."));
    const kind = toLoadedKind(armResource({ ...line, create })).kind.specialize({}, [], ["team-"]);
    const spec = { owner: "/subscriptions/s/resourceGroups/g", azureName: "circle" };
    const error = await kind.create({ subscription: "s" }, { spec, tags: {}, token: "" }).catch((thrown) => thrown);
    expect(kind.classify(error, spec)).toBe("terminal");
  });
});
