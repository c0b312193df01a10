import { type AwsDeletion, ignoreCase, withRemedies } from "moorline";
import { DELETION_OPTIONS, finalSnapshotOf, leftoverOfCache, SNAPSHOT_REMEDIES } from "../final-snapshot.ts";
import { createInput, engineInput, nodeRules, replaceToken, SETTINGS } from "../nodes.ts";
import { stateOf } from "../observed.ts";
import { idSet, keyRules, lowerCase, requestOnly } from "../rules.ts";
import { elasticache } from "../service.ts";
import { writeEncryption, writeSettings, writeUserGroups } from "./modify.ts";
import { observe, type Spec, type Status } from "./read.ts";
import { shardRules, TOPOLOGY, writeTopology } from "./topology.ts";

export default elasticache.resource<Spec, Status, "ReplicationGroupId">("ReplicationGroup", {
  description: "A Valkey or Redis OSS cache in ElastiCache, of one or more shards with their replicas.",
  id: { key: "ReplicationGroupId", parse: ignoreCase },
  arn: "replicationgroup:{ReplicationGroupId}",
  lasting: true,
  options: DELETION_OPTIONS,
  errors: { absent: ["ReplicationGroupNotFoundFault"] },
  fields: {
    ...nodeRules,
    AtRestEncryptionEnabled: { default: false },
    DataTieringEnabled: { default: false },
    KmsKeyId: keyRules,
    NodeGroupConfiguration: shardRules,
    PreferredCacheClusterAZs: requestOnly,
    PrimaryClusterId: {
      ...lowerCase,
      ignoreWhen: (desired, observed) =>
        observed.AutomaticFailoverEnabled && desired.AutomaticFailoverEnabled !== false
          ? "with automatic failover, ElastiCache chooses the primary"
          : undefined,
    },
    ReplicationGroupDescription: { name: "description", from: "Description" },
    ReplicationGroupId: lowerCase,
    TransitEncryptionEnabled: { default: false, protects: true },
    // Without a user group, anybody who can connect has every permission.
    UserGroupIds: { ...idSet, protects: true },
  },

  create: { op: "createReplicationGroup", input: createInput, omitEmpty: ["UserGroupIds"] },
  read: {
    op: "describeReplicationGroups",
    at: "ReplicationGroups",
    state: (group) => stateOf(group.Status),
    map: (group, { client }) => observe(client, group),
  },
  // A newer engine comes first, since logs, encryption and user groups may need it. Tokens and users need encryption.
  update: [
    {
      op: "modifyReplicationGroup",
      fields: ["Engine", "EngineVersion", "CacheParameterGroupName"],
      input: engineInput,
      blocks: true,
    },
    { fields: [...SETTINGS, "ReplicationGroupDescription"], write: writeSettings, blocks: true },
    { fields: [...TOPOLOGY], write: writeTopology, blocks: true },
    { op: "modifyReplicationGroup", fields: ["Durability"], with: { ApplyImmediately: true }, blocks: true },
    { fields: ["TransitEncryptionEnabled"], write: writeEncryption, blocks: true },
    { fields: ["UserGroupIds"], write: writeUserGroups, blocks: true },
    {
      fields: ["AuthToken"],
      write: ({ client }, id, { changed }) =>
        replaceToken((input) => client.modifyReplicationGroup({ ...input, ...id }), changed.AuthToken),
      blocks: true,
    },
  ],
  delete({ client }, id, { options, status }: AwsDeletion<Spec, Status>) {
    const FinalSnapshotIdentifier = finalSnapshotOf(id.ReplicationGroupId, options, status.Status);
    return withRemedies(SNAPSHOT_REMEDIES, client.deleteReplicationGroup({ ...id, FinalSnapshotIdentifier }));
  },
  leftoverOf: (id, deletion) => leftoverOfCache(id.ReplicationGroupId, deletion),
  list: { op: "describeReplicationGroups", at: "ReplicationGroups" },
});
