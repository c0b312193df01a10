/* What the snapshots of instances and of clusters share. */

import type { DBClusterSnapshot, DBSnapshot } from "@aws-sdk/client-rds";
import { type AwsObservedState, fromTagList } from "moorline";
import { OTHER_SERVICES } from "./service.ts";

type Snapshot = DBClusterSnapshot | DBSnapshot;

/** By a snapshot's type, the service that takes it and lets it expire. */
const TAKEN_BY: Record<string, string> = { automated: "RDS", awsbackup: "AWS Backup" };

export function managerOf({ Engine = "", SnapshotType = "" }: Snapshot): string | undefined {
  return OTHER_SERVICES[Engine] ?? TAKEN_BY[SnapshotType];
}

export function factsOf(snapshot: Snapshot): Pick<AwsObservedState<object, object>, "uid" | "tags" | "undeletable"> {
  const taker = TAKEN_BY[snapshot.SnapshotType ?? ""];
  return {
    // The time may still move while the snapshot is being taken.
    uid: snapshot.Status === "available" ? snapshot.SnapshotCreateTime : undefined,
    tags: fromTagList(snapshot.TagList),
    undeletable: taker && `${taker} took the snapshot, and deletes it when its retention ends`,
  };
}
