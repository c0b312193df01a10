import { expect, test } from "vitest";
import { awsCloud } from "../../src/cli/clouds/aws.ts";
import { paceOf } from "../../src/cli/run/pace.ts";
import { kindCalled } from "../support/aws-kinds.ts";

function workersOf(name, flags = {}) {
  return paceOf(
    { reconcileResourceMaxConcurrentSyncs: [], ...flags },
    awsCloud.setUp({ awsRegion: "us-west-2" }),
  ).workersOf(kindCalled(name));
}

test("a kind has many workers only if AWS takes many calls, and a read of its name paces its creates", () => {
  expect(["Queue", "Table", "Key", "NATGateway"].map((name) => workersOf(name))).toEqual([64, 16, 16, 16]);
});

test("a kind that batches its calls has enough workers to fill a batch", () => {
  expect(["RecordSet", "HostedZone"].map((name) => workersOf(name))).toEqual([500, 16]);
});

test("the flag sets the workers of every kind", () => {
  expect(["Queue", "Key"].map((name) => workersOf(name, { reconcileDefaultMaxConcurrentSyncs: 3 }))).toEqual([3, 3]);
});
