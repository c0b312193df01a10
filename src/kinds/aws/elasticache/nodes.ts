/* What a cluster and a replication group share. A group shows most of its settings only in its member clusters. */
import type {
  CacheCluster,
  CreateCacheClusterMessage,
  CreateReplicationGroupMessage,
  ModifyCacheClusterMessage,
  ModifyReplicationGroupMessage,
} from "@aws-sdk/client-elasticache";
import { type AwsChange, type RulesOf, Unavailable, unless, unlessEmpty } from "moorline";
import { enabledLogs, logChanges, logRules } from "./logs.ts";
import { engineVersionRules, lowerCase, requestOnly, securityGroupRules } from "./rules.ts";
import { BAD_INPUT, NO_CHANGE } from "./service.ts";

type Common<One, Other> = Partial<Pick<One, keyof One & keyof Other>>;
type Nodes = Common<CreateCacheClusterMessage, CreateReplicationGroupMessage>;
export type Modification = Common<ModifyCacheClusterMessage, ModifyReplicationGroupMessage>;

export const nodeRules: RulesOf<Nodes> = {
  CacheParameterGroupName: {
    ...lowerCase,
    ignoreWhen: (...specs) =>
      specs.every((spec) => spec.CacheParameterGroupName?.startsWith("default."))
        ? "each version has its own default"
        : undefined,
  },
  CacheSecurityGroupNames: { unordered: true },
  CacheSubnetGroupName: lowerCase,
  Engine: lowerCase,
  EngineVersion: engineVersionRules,
  LogDeliveryConfigurations: logRules,
  NotificationTopicArn: { default: "" },
  PreferredMaintenanceWindow: lowerCase,
  SecurityGroupIds: securityGroupRules,
  SnapshotArns: requestOnly,
  SnapshotName: requestOnly,
};

/** The fields that one call changes together, with no outage. */
export const SETTINGS = [
  "CacheSecurityGroupNames",
  "IpDiscovery",
  "LogDeliveryConfigurations",
  "NotificationTopicArn",
  "PreferredMaintenanceWindow",
  "SecurityGroupIds",
  "SnapshotRetentionLimit",
  "SnapshotWindow",
] as const;

export function specOfNodes(cluster: CacheCluster): Nodes {
  const { TopicArn, TopicStatus } = cluster.NotificationConfiguration ?? {};
  return {
    CacheParameterGroupName: cluster.CacheParameterGroup?.CacheParameterGroupName,
    CacheSecurityGroupNames: cluster.CacheSecurityGroups?.flatMap((group) => group.CacheSecurityGroupName ?? []),
    CacheSubnetGroupName: cluster.CacheSubnetGroupName,
    Engine: cluster.Engine,
    EngineVersion: cluster.EngineVersion,
    NotificationTopicArn: TopicStatus === "inactive" ? undefined : TopicArn,
    Port: (cluster.ConfigurationEndpoint ?? cluster.CacheNodes?.[0]?.Endpoint)?.Port,
    PreferredMaintenanceWindow: cluster.PreferredMaintenanceWindow,
    SecurityGroupIds: cluster.SecurityGroups?.flatMap((group) => group.SecurityGroupId ?? []),
  };
}

export function createInput(spec: Nodes): Nodes {
  return {
    LogDeliveryConfigurations: unlessEmpty(enabledLogs(spec.LogDeliveryConfigurations)),
    NotificationTopicArn: spec.NotificationTopicArn || undefined,
  };
}

/** The changed settings, where a modify call takes them in another form. A topic cannot be removed, only turned off. */
export function settingsInput({ changed, observed }: AwsChange<Nodes>): Modification {
  const { LogDeliveryConfigurations: logs, NotificationTopicArn: topic } = changed;
  return {
    LogDeliveryConfigurations: logs && unlessEmpty(logChanges(logs, observed.LogDeliveryConfigurations)),
    NotificationTopicArn: topic || undefined,
    ...(topic !== undefined && { NotificationTopicStatus: topic ? "active" : "inactive" }),
    ApplyImmediately: true,
  };
}

/** Another engine needs its version, and another version its engine. */
export function engineInput({ changed, whole, declared }: AwsChange<Nodes>): Modification {
  const upgrades = changed.Engine ?? changed.EngineVersion;
  const engine = { Engine: whole.Engine?.toLowerCase(), EngineVersion: declared.EngineVersion };
  return { ...(upgrades && engine), ApplyImmediately: true };
}

/**
 * ROTATE adds a token and leaves the old way in open, even if that is no token at all. SET closes it, and is refused
 * until the token has been added. So the write counts as done only once SET is accepted.
 */
export async function replaceToken(
  modify: (input: Modification) => Promise<object>,
  AuthToken: string | undefined,
): Promise<void> {
  if (!AuthToken) return;
  const input = { AuthToken, ApplyImmediately: true };
  const setting = unless(NO_CHANGE, modify({ ...input, AuthTokenUpdateStrategy: "SET" })).then(() => true);
  if (await unless(BAD_INPUT, setting)) return;
  await modify({ ...input, AuthTokenUpdateStrategy: "ROTATE" });
  throw new Unavailable("ElastiCache is adding the new token. The old one is withdrawn after that", "CloudBusy");
}
