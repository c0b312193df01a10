import type { ConnectivityInfo, Kafka, LoggingInfo } from "@aws-sdk/client-kafka";
import { isJsonObject, type Json, sameJson, writeResult } from "moorline";
import { type Settings, volumeSizeOf } from "./provisioned.ts";

interface Context {
  client: Kafka;
  /** What every update is sent. */
  cluster: { ClusterArn: string | undefined; CurrentVersion: string | undefined };
  wanted: Settings;
  observed: Settings;
  /** With the members that the spec lacks. */
  logging: LoggingInfo | undefined;
  /** The wanted value, if it differs. */
  changed<Value>(get: (settings: Settings) => Value): Value | undefined;
}

/** Begins an update, or returns nothing if its settings are as wanted. */
type Step = (context: Context) => Promise<{ ClusterOperationArn?: string }> | undefined;

/** MSK runs one update at a time, so this begins only the first that is needed. */
export async function beginUpdate(
  client: Kafka,
  ClusterArn: string | undefined,
  wanted: Settings = {},
  observed: Settings = {},
): Promise<object | undefined> {
  const { CurrentVersion, Provisioned } = (await client.describeClusterV2({ ClusterArn })).ClusterInfo ?? {};
  const changed: Context["changed"] = (get) =>
    sameJson(meaningOf(get(wanted)), meaningOf(get(observed))) ? undefined : get(wanted);
  const context = {
    client,
    cluster: { ClusterArn, CurrentVersion },
    wanted,
    observed,
    logging: Provisioned?.LoggingInfo,
    changed,
  };
  for (const step of STEPS) {
    const reply = await step(context);
    if (reply) return writeResult({ operation: { task: reply.ClusterOperationArn } });
  }
  return undefined;
}

/** MSK refuses an update that changes nothing, and may show a switch that is off as absent. */
function meaningOf(value: unknown): Json | undefined {
  if (Array.isArray(value)) return value.length > 0 ? value.toSorted() : undefined;
  if (!isJsonObject(value)) return (value as Json) || undefined;
  const members = Object.entries(value).map(([name, member]) => [name, meaningOf(member)]);
  const set = members.filter(([, member]) => member !== undefined);
  return set.length > 0 ? Object.fromEntries(set) : undefined;
}

/** One call changes one member of the connectivity. */
function connectivity(member: keyof ConnectivityInfo): Step {
  return ({ client, cluster, changed }) => {
    const value = changed(({ BrokerNodeGroupInfo }) => BrokerNodeGroupInfo?.ConnectivityInfo?.[member]);
    return value && client.updateConnectivity({ ...cluster, ConnectivityInfo: { [member]: value } });
  };
}

const publicAccess = connectivity("PublicAccess");

const endPublicAccess: Step = (context) =>
  context.wanted.BrokerNodeGroupInfo?.ConnectivityInfo?.PublicAccess?.Type === "DISABLED"
    ? publicAccess(context)
    : undefined;

const security: Step = ({ client, cluster, changed }) => {
  const ClientAuthentication = changed((each) => each.ClientAuthentication);
  // MSK refuses the other members of the encryption here, even unchanged.
  const ClientBroker = changed((each) => each.EncryptionInfo?.EncryptionInTransit?.ClientBroker);
  const EncryptionInfo = ClientBroker && { EncryptionInTransit: { ClientBroker } };
  return (
    (ClientAuthentication ?? EncryptionInfo) &&
    client.updateSecurity({ ...cluster, ClientAuthentication, EncryptionInfo })
  );
};

const brokerType: Step = ({ client, cluster, changed }) => {
  const TargetInstanceType = changed((each) => each.BrokerNodeGroupInfo?.InstanceType);
  return TargetInstanceType ? client.updateBrokerType({ ...cluster, TargetInstanceType }) : undefined;
};

const brokerCount: Step = ({ client, cluster, changed }) => {
  const TargetNumberOfBrokerNodes = changed((each) => each.NumberOfBrokerNodes);
  return TargetNumberOfBrokerNodes === undefined
    ? undefined
    : client.updateBrokerCount({ ...cluster, TargetNumberOfBrokerNodes });
};

const storage: Step = ({ client, cluster, changed, wanted, observed }) => {
  const throughput = changed((each) => each.BrokerNodeGroupInfo?.StorageInfo?.EbsStorageInfo?.ProvisionedThroughput);
  const request = {
    VolumeSizeGB: volumeSizeOf(wanted) > volumeSizeOf(observed) ? volumeSizeOf(wanted) : undefined,
    ProvisionedThroughput: throughput?.Enabled === false ? { Enabled: false } : throughput,
    StorageMode: changed((each) => each.StorageMode),
  };
  return Object.values(request).some(Boolean) ? client.updateStorage({ ...cluster, ...request }) : undefined;
};

/** A configuration may suit only the new version, so the two change together. */
const software: Step = ({ client, cluster, changed }) => {
  const ConfigurationInfo = changed((each) => each.ConfigurationInfo);
  const TargetKafkaVersion = changed((each) => each.KafkaVersion);
  if (TargetKafkaVersion)
    return client.updateClusterKafkaVersion({ ...cluster, TargetKafkaVersion, ConfigurationInfo });
  return ConfigurationInfo && client.updateClusterConfiguration({ ...cluster, ConfigurationInfo });
};

const monitoring: Step = ({ client, cluster, changed, wanted, logging }) => {
  if (
    !changed(({ EnhancedMonitoring, OpenMonitoring, LoggingInfo }) => ({
      EnhancedMonitoring,
      OpenMonitoring,
      LoggingInfo,
    }))
  )
    return undefined;
  const { EnhancedMonitoring, OpenMonitoring } = wanted;
  const LoggingInfo = wanted.LoggingInfo ? { ...logging, ...wanted.LoggingInfo } : logging;
  return client.updateMonitoring({ ...cluster, EnhancedMonitoring, OpenMonitoring, LoggingInfo });
};

const rebalancing: Step = ({ client, cluster, changed }) => {
  const Rebalancing = changed((each) => each.Rebalancing);
  return Rebalancing && client.updateRebalancing({ ...cluster, Rebalancing });
};

/** Access from outside needs authentication, and public access also a configuration that denies by default. */
const STEPS: Step[] = [
  endPublicAccess,
  security,
  brokerType,
  brokerCount,
  storage,
  software,
  monitoring,
  rebalancing,
  connectivity("NetworkType"),
  connectivity("VpcConnectivity"),
  publicAccess,
];
