import { expect, test } from "vitest";
import { refusing, scripted } from "../support/scripted-aws.ts";

function readWithoutTags(Status: string) {
  const { kind, api } = scripted("elasticache/ReplicationGroup", {
    describeReplicationGroups: () => ({ ReplicationGroups: [{ ReplicationGroupId: "sessions", Status }] }),
    listTagsForResource: refusing("InvalidReplicationGroupStateFault", "The group is not available"),
  });
  return kind.read(api, { ReplicationGroupId: "sessions" });
}

test.each(["modifying", "snapshotting", "incompatible-network"])(
  "a group that is %s does not pass for one without an owner",
  (status) => expect(readWithoutTags(status)).rejects.toThrow("withholds the tags"),
);

test.each([
  ["creating", "busy"],
  ["create-failed", "failed"],
  ["deleting", "deleting"],
])("a group that is %s is read without its tags", async (status, state) => {
  expect(await readWithoutTags(status)).toMatchObject({ state });
});

test("a later snapshot of the same name has another uid", async () => {
  const uidAt = async (...days: number[]) => {
    const NodeSnapshots = days.map((day) => ({ SnapshotCreateTime: new Date(2026, 0, day) }));
    const { kind, api } = scripted("elasticache/Snapshot", {
      describeSnapshots: () => ({ Snapshots: [{ SnapshotStatus: "available", NodeSnapshots }] }),
    });
    return (await kind.read(api, { SnapshotName: "nightly" })).uid;
  };
  expect(await uidAt(1, 2)).toBe(await uidAt(2, 1));
  expect(await uidAt(3, 4)).not.toBe(await uidAt(1, 2));
});
