import { describe, expect, test } from "vitest";
// From the build, since a worker thread cannot load TypeScript.
import { evaluate, isPlain } from "../../dist/providers/aws/runtime/evaluate.js";
import { readAdoption } from "../../src/dialects/ack/adopted-resource.ts";
import { runtimeStatus } from "../../src/dialects/ack/runtime-status.ts";
import { retryable } from "../../src/engine/result.ts";
import { kindCalled } from "../support/aws-kinds.ts";

describe("a path", () => {
  const source = {
    status: { url: "https://q/é\n", port: 5432, ratio: 0.5, on: false, empty: "", nodes: [{ id: "a" }, { id: "b" }] },
  };

  test.each([
    [".status.url", { value: "https://q/é\n" }],
    [".status.port", { value: "5432" }],
    [".status.on", { value: "false" }],
    [".status.empty", { value: "" }],
    [".status.nodes[1].id", { value: "b" }],
    [".status.nodes[2].id", { problem: "absent" }],
    [".status.constructor", { problem: "absent" }],
    [".status.nodes", { problem: "composite" }],
    [".status.nodes.length", { problem: "failed" }],
    [".status.url[0]", { problem: "failed" }],
  ])("%s gives the same directly as through jq", async (path, expected) => {
    expect([isPlain(path), isPlain(`(${path})`)]).toEqual([true, false]);
    expect([await evaluate(path, source), await evaluate(`(${path})`, source)]).toEqual([expected, expected]);
  });

  test.each([
    ['"\\(.status.nodes[0].id):\\(.status.port)" # host and port', { value: "a:5432" }],
    [".status.nodes[].id", { value: "a" }],
    ["repeat(1)", { value: "1" }],
    ["empty", { problem: "absent" }],
    ["[env, $ENV] | tojson", { value: "[{},{}]" }],
    [".status.[", { problem: "invalid" }],
    ["--help", { problem: "invalid" }],
    ["error(.status.url)", { problem: "failed" }],
    ['"x" * 2000000', { problem: "costly" }],
    ["until(false; .)", { problem: "costly" }],
    ['"x" * 100000000 | length', { problem: "costly" }],
  ])("%s gives %o", async (path, expected) => {
    expect(await evaluate(path, source)).toEqual(expected);
  });
});

describe("an AdoptedResource", () => {
  const read = (name, aws, metadata = {}, shared = true) => {
    const own = { name: "old", namespace: "shop", annotations: { "services.k8s.aws/region": "eu-west-1" } };
    const kind = kindCalled(name);
    return readAdoption({ metadata: own, spec: { aws, kubernetes: { metadata } } }, kind, async () => shared);
  };

  test.each([
    ["Queue", { nameOrID: "url" }, { queueURL: "url" }],
    ["Policy", { arn: "arn:x" }, { arn: "arn:x" }],
    [
      "ScalingPolicy",
      { nameOrID: "table/a", additionalKeys: { policyName: "p" } },
      { resourceID: "table/a", policyName: "p" },
    ],
  ])("gives a %s its adoption fields", async (kind, aws, fields) => {
    expect((await read(kind, aws)).fields).toEqual(fields);
  });

  test("hands on its region, and cannot ask for a create", async () => {
    const annotations = { "services.k8s.aws/adoption-policy": "adopt-or-create" };
    expect((await read("Role", { nameOrID: "r" }, { annotations })).metadata.annotations).toMatchObject({
      "services.k8s.aws/adoption-policy": "adopt",
      "services.k8s.aws/region": "eu-west-1",
    });
  });

  test("is refused without its identifier, with an unknown one, or across a closed border", async () => {
    expect(await read("Policy", { nameOrID: "p" })).toMatchObject({
      reason: "IdentifierMissing",
      remedy: "Give that in spec.aws.arn",
    });
    expect((await read("Role", { nameOrID: "r", additionalKeys: { path: "/" } })).reason).toBe("IdentifierUnknown");
    expect((await read("Role", { nameOrID: "r" }, { namespace: "other" }, false)).reason).toBe("CrossNamespace");
  });
});

test("a status is not written again because ACK's CRD dropped its generation", () => {
  const result = retryable("TargetMissing", "It is missing");
  const { conditions } = runtimeStatus({ metadata: { generation: 1 } }, result, [], 0);
  const pruned = conditions.map(({ observedGeneration: _, ...rest }) => rest);
  expect(
    runtimeStatus({ metadata: { generation: 1 }, status: { conditions: pruned } }, result, [], 9000),
  ).toBeUndefined();
  expect(runtimeStatus({ metadata: { generation: 2 }, status: { conditions } }, result, [], 9000)).toBeDefined();
});
