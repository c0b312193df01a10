/* The changes that depend on something which the spec has no field for, so each reads the group first. */
import type { ElastiCache, ModifyReplicationGroupMessage, ReplicationGroup } from "@aws-sdk/client-elasticache";
import { type Aws, type AwsChange, differenceOf, ignoreCase, unlessEmpty } from "moorline";
import { settingsInput } from "../nodes.ts";
import type { Id, Spec } from "./read.ts";

type Change = AwsChange<Spec>;

async function modify(
  { client }: Aws<ElastiCache>,
  id: Id,
  inputOf: (group: ReplicationGroup) => Partial<ModifyReplicationGroupMessage>,
): Promise<unknown> {
  const { ReplicationGroups } = await client.describeReplicationGroups(id);
  return client.modifyReplicationGroup({ ...inputOf(ReplicationGroups?.[0] ?? {}), ...id, ApplyImmediately: true });
}

/** Without cluster mode, backups need a member to be taken from. */
export function writeSettings(aws: Aws<ElastiCache>, id: Id, change: Change): Promise<unknown> {
  return modify(aws, id, ({ ClusterEnabled, SnapshottingClusterId, NodeGroups }) => {
    const members = NodeGroups?.[0]?.NodeGroupMembers ?? [];
    const source = members.find((member) => member.CurrentRole === "primary") ?? members[0];
    const needsSource = change.changed.SnapshotRetentionLimit && !ClusterEnabled && !SnapshottingClusterId;
    return {
      ...change.changed,
      ...settingsInput(change),
      SnapshottingClusterId: needsSource ? source?.CacheClusterId : undefined,
    };
  });
}

/** Encryption goes on and off by way of the mode `preferred`, in which clients may connect with or without it. */
export function writeEncryption(aws: Aws<ElastiCache>, id: Id, { whole }: Change): Promise<unknown> {
  return modify(aws, id, ({ TransitEncryptionMode: mode }) => {
    if (whole.TransitEncryptionEnabled) return { TransitEncryptionEnabled: true, TransitEncryptionMode: "preferred" };
    return mode === "required" ? { TransitEncryptionMode: "preferred" } : { TransitEncryptionEnabled: false };
  });
}

/** One call swaps the groups, so the cache is never open. A group replaces a token that is no longer declared. */
export function writeUserGroups(aws: Aws<ElastiCache>, id: Id, { whole, declared }: Change): Promise<unknown> {
  return modify(aws, id, ({ UserGroupIds, AuthTokenEnabled }) => {
    const { added, removed } = differenceOf(whole.UserGroupIds, UserGroupIds, ignoreCase);
    const dropsToken = AuthTokenEnabled && added.length > 0 && !declared.AuthToken;
    return {
      UserGroupIdsToAdd: unlessEmpty(added),
      UserGroupIdsToRemove: unlessEmpty(removed),
      AuthTokenUpdateStrategy: dropsToken ? "DELETE" : undefined,
    };
  });
}
