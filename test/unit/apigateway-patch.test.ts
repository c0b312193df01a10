import { expect, test } from "vitest";
import { entries, itemsByPath, itemsByValue, patch, variables } from "../../src/kinds/aws/apigateway/patch.ts";
import { gateway } from "../../src/sdk/index.ts";

function operations(patcher, wanted, live) {
  const { patchOperations } = patch({ field: patcher })({ changed: { field: wanted }, observed: { field: live } });
  return patchOperations.map(({ op, path, value }) => [op, path, value].join(" ").trim());
}

test.each([
  ["a false flag", undefined, false, true, ["replace /field false"]],
  ["a zero", undefined, 0, undefined, ["replace /field 0"]],
  ["a removed scalar", undefined, undefined, 7, ["replace /field"]],
  ["a key that needs escaping", entries, { "a/~b": "x" }, {}, ["add /field/a~1~0b x"]],
  ["a map", entries, { a: "1", b: "2" }, { a: "1", b: "1", c: "1" }, ["replace /field/b 2", "remove /field/c"]],
  ["a new variable", variables, { a: "1" }, undefined, ["replace /field/a 1"]],
  ["a list by value", itemsByValue, ["a", "b"], ["b", "c"], ["add /field a", "remove /field c"]],
  ["a list by path", itemsByPath, ["image/png"], undefined, ["add /field/image~1png"]],
])("patches %s", (_name, patcher, wanted, live, expected) => {
  expect(operations(patcher, wanted, live)).toEqual(expected);
});

test.each([
  [{ "integration.request.header.x-api-key": "'abc'" }, true],
  [{ "overwrite:header.Authorization": "Bearer abc" }, true],
  [{ "overwrite:header.Authorization": "$request.header.token" }, false],
  [{ "integration.request.header.Authorization": "method.request.header.Authorization" }, false],
  [{ "append:header.source": "gateway" }, false],
])("whether the parameters %j are sensitive: %s", (parameters, expected) => {
  expect(gateway.hasCredential(parameters)).toBe(expected);
});
