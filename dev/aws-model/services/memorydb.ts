import type {
  ACL,
  Cluster,
  CreateClusterRequest,
  CreateSnapshotRequest,
  CreateSubnetGroupRequest,
  CreateUserRequest,
  Parameter,
  ResetParameterGroupRequest,
  UpdateACLRequest,
  UpdateClusterRequest,
  UpdateParameterGroupRequest,
  User,
} from "@aws-sdk/client-memorydb";
import { Refusal, type ResourceDescription, type ServiceDescription } from "../description.ts";

type Parameters = { Parameters?: Parameter[] };

/** Requests have `ClusterName` where replies have `Name`, and so on. */
function named(noun: string, busy = `Invalid${noun}StateFault`): ResourceDescription {
  return {
    key: ["Name"],
    aliases: { [`${noun}Name`]: "Name" },
    generated: { ARN: `arn:${noun.toLowerCase()}/{Name}` },
    errors: { absent: `${noun}NotFoundFault`, exists: `${noun}AlreadyExistsFault`, busy },
  };
}

function updateCluster(_cluster: Cluster, input: UpdateClusterRequest): Partial<CreateClusterRequest> {
  const { NodeType, ShardConfiguration: shards, ReplicaConfiguration: replicas } = input;
  if ([NodeType, shards, replicas].filter(Boolean).length > 1)
    throw new Refusal("InvalidParameterCombinationException", "A cluster is scaled in one way at a time");
  return {
    ...(shards && { NumShards: shards.ShardCount }),
    ...(replicas && { NumReplicasPerShard: replicas.ReplicaCount }),
  };
}

function showCluster(cluster: Cluster & CreateClusterRequest): Cluster {
  const { Name, Port, NumShards = 1, NumReplicasPerShard = 1, SecurityGroupIds } = cluster;
  return {
    ClusterEndpoint: { Address: `clustercfg.${Name}.memorydb.amazonaws.com`, Port },
    NumberOfShards: NumShards,
    SecurityGroups: SecurityGroupIds?.map((SecurityGroupId) => ({ SecurityGroupId, Status: "active" })),
    Shards: Array.from({ length: NumShards }, (_, index) => ({
      Name: String(index + 1).padStart(4, "0"),
      NumberOfNodes: NumReplicasPerShard + 1,
    })),
  };
}

function showUser({ AuthenticationMode: mode }: CreateUserRequest): User {
  return { Authentication: { Type: mode?.Type, PasswordCount: mode?.Passwords?.length } };
}

function updateAcl({ UserNames = [] }: ACL, { UserNamesToAdd = [], UserNamesToRemove }: UpdateACLRequest): ACL {
  return { UserNames: [...UserNames.filter((name) => !UserNamesToRemove?.includes(name)), ...UserNamesToAdd] };
}

function setParameters({ Parameters = [] }: Parameters, input: UpdateParameterGroupRequest): Parameters {
  const sent = (input.ParameterNameValues ?? []).map((each) => ({
    Name: each.ParameterName,
    Value: each.ParameterValue,
  }));
  const all = new Map([...Parameters, ...sent].map((each) => [each.Name, each]));
  return { Parameters: [...all.values()].sort((a, b) => String(a.Name).localeCompare(String(b.Name))) };
}

function resetParameters({ Parameters = [] }: Parameters, input: ResetParameterGroupRequest): Parameters {
  return {
    Parameters: Parameters.filter(({ Name = "" }) => !input.AllParameters && !input.ParameterNames?.includes(Name)),
  };
}

export default {
  arnService: "memorydb",
  resources: {
    ACL: {
      ...named("ACL"),
      states: { at: "Status", creating: "creating", ready: "active", updating: "modifying", deleting: "deleting" },
      operations: { UpdateACL: { verb: "update", store: updateAcl } },
    },
    Cluster: {
      ...named("Cluster"),
      defaults: {
        AutoMinorVersionUpgrade: true,
        EngineVersion: "7.1",
        Port: 6379,
        SnapshotRetentionLimit: 0,
        TLSEnabled: true,
      },
      states: { at: "Status", creating: "creating", ready: "available", updating: "updating", deleting: "deleting" },
      show: showCluster,
      operations: {
        ListAllowedNodeTypeUpdates: { verb: "read", show: () => ({ ScaleUpNodeTypes: ["db.r7g.16xlarge"] }) },
        UpdateCluster: { verb: "update", store: updateCluster },
      },
    },
    // Nothing makes an event, so the list is always empty.
    Event: {
      ...named("Cluster"),
      operations: { DescribeEvents: { verb: "list", emptyIfAbsent: true } },
    },
    ParameterGroup: {
      ...named("ParameterGroup"),
      operations: {
        // There are no default groups, and a group has only the parameters that were set.
        DescribeParameters: "read",
        ResetParameterGroup: { verb: "update", store: resetParameters },
        UpdateParameterGroup: { verb: "update", store: setParameters },
      },
    },
    Snapshot: {
      ...named("Snapshot"),
      defaults: { Source: "manual" },
      states: { at: "Status", creating: "creating", ready: "available", deleting: "deleting" },
      show: ({ ClusterName }: CreateSnapshotRequest) => ({ ClusterConfiguration: { Name: ClusterName } }),
      operations: { CopySnapshot: { verb: "create", aliases: { TargetSnapshotName: "Name" } } },
    },
    SubnetGroup: {
      ...named("SubnetGroup", "SubnetGroupInUseFault"),
      store({ SubnetIds }: CreateSubnetGroupRequest) {
        if (!SubnetIds?.length) throw new Refusal("InvalidParameterValueException", "A group needs a subnet");
        return undefined;
      },
      show: ({ SubnetIds }: CreateSubnetGroupRequest) => ({
        Subnets: SubnetIds?.map((Identifier) => ({ Identifier })),
      }),
    },
    User: {
      ...named("User"),
      states: { at: "Status", ready: "active", updating: "modifying", deleting: "deleting" },
      show: showUser,
    },
  },
} satisfies ServiceDescription;
