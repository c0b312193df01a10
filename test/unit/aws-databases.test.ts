import { afterEach, describe, expect, test, vi } from "vitest";
import { usesOf } from "../../src/engine/dependencies/dependencies.ts";
import { DAY, MINUTE, systemClock } from "../../src/util/clock.ts";
import { scripted } from "../support/scripted-aws.ts";

afterEach(() => vi.restoreAllMocks());

test("a new password of DocumentDB does not wait for the maintenance window", async () => {
  const { write, sent } = scripted("docdb/DBCluster", {});
  await write({ DBClusterIdentifier: "shop" }, { masterUserPassword: "second" });
  expect(sent("modifyDBCluster")).toEqual([
    { DBClusterIdentifier: "shop", MasterUserPassword: "second", ApplyImmediately: true },
  ]);
});

test("a new peer of an Aurora DSQL cluster does not replace the others", async () => {
  const { write, sent } = scripted("dsql/Cluster", {});
  const withPeers = (...clusters: string[]) => ({ multiRegionProperties: { witnessRegion: "us-east-2", clusters } });
  await write({ identifier: "shop" }, withPeers("new"), withPeers("own", "old"));
  expect(sent("updateCluster")).toEqual([{ identifier: "shop", ...withPeers("own", "old", "new") }]);
});

test("the backup of a deleted table of Keyspaces needs its key for 35 days", () => {
  const { kind, api } = scripted("keyspaces/Table", {});
  const kmsKeyIdentifier = `arn:aws:kms:${api.region}:${api.account}:key/k`;
  const observed = { encryptionSpecification: { kmsKeyIdentifier } };
  const leftoverWith = (status: string) => {
    const last = { observed: { ...observed, pointInTimeRecovery: { status } }, declared: {}, status: {}, options: {} };
    return kind.leftoverOf({ keyspaceName: "shop", tableName: "orders" }, last, 0);
  };
  expect(leftoverWith("DISABLED")).toBeUndefined();
  expect(leftoverWith("ENABLED")).toMatchObject({ until: 35 * DAY, needs: "encryptionSpecification" });
  expect(usesOf(kind, {}, { observed }, api)).toMatchObject([{ name: "k" }]);
});

describe.each([
  [{ nodeType: "db.r7g.large" }, { NodeType: "db.r7g.large" }],
  [{ numShards: 1 }, { NumberOfShards: 1 }],
  [{ numReplicasPerShard: 0 }, { Shards: [{ NumberOfNodes: 1 }] }],
])("the resize of a MemoryDB cluster to %j", (changed, resized) => {
  async function resizing() {
    const cluster = {
      Status: "available",
      NodeType: "db.r7g.xlarge",
      NumberOfShards: 2,
      Shards: [{ NumberOfNodes: 2 }],
    };
    const { kind, api, write } = scripted("memorydb/Cluster", { describeClusters: () => ({ Clusters: [cluster] }) });
    const { pending } = await write({ ClusterName: "shop" }, changed, { numShards: 2 });
    const poll = () => kind.poll(api, pending);
    expect(await poll()).toBeDefined();
    vi.spyOn(systemClock, "now").mockReturnValue(systemClock.now() + 60 * MINUTE);
    return { kind, cluster, poll };
  }

  test("is followed until the cluster is available with its new size", async () => {
    const { cluster, poll } = await resizing();
    Object.assign(cluster, resized, { Status: "updating" });
    expect(await poll()).toBeDefined();
    cluster.Status = "available";
    expect(await poll()).toBeUndefined();
  });

  test("has failed for good if the cluster is back with its old size", async () => {
    const { kind, poll } = await resizing();
    const error = await poll().catch((thrown) => thrown);
    expect([error.message, kind.classify(error)]).toEqual([expect.stringContaining("still has"), "terminal"]);
  });
});
