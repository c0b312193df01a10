/* The settings of a provisioned cluster: the spec of a Cluster, and `provisioned` of a ServerlessCluster. */
import type { BrokerNodeGroupInfo, Provisioned, ProvisionedRequest } from "@aws-sdk/client-kafka";
import { aliasResolved, keyMeaning, type RulesOf, USES_KEY, uses } from "moorline";

export type Settings = Partial<ProvisionedRequest>;

const OFF = { default: false };
const STAYS_ON = { default: false, protects: true };
const VPC_AUTHENTICATION = "BrokerNodeGroupInfo.ConnectivityInfo.VpcConnectivity.ClientAuthentication";

export function volumeSizeOf(settings: Settings | undefined): number {
  return settings?.BrokerNodeGroupInfo?.StorageInfo?.EbsStorageInfo?.VolumeSize ?? 0;
}

function keyOf(settings: Settings | undefined): string | undefined {
  return settings?.EncryptionInfo?.EncryptionAtRest?.DataVolumeKMSKeyId;
}

export function provisionedRules<Spec>(
  settingsIn: (spec: Partial<Spec>) => Settings | undefined,
): RulesOf<ProvisionedRequest, Spec> {
  return {
    "BrokerNodeGroupInfo.BrokerAZDistribution": { immutable: true, default: "DEFAULT" },
    "BrokerNodeGroupInfo.ClientSubnets": { immutable: true, unordered: true },
    "BrokerNodeGroupInfo.SecurityGroups": { immutable: true, unordered: true },
    "BrokerNodeGroupInfo.ConnectivityInfo.PublicAccess.Type": { default: "DISABLED" },
    [`${VPC_AUTHENTICATION}.Sasl.Iam.Enabled`]: OFF,
    [`${VPC_AUTHENTICATION}.Sasl.Scram.Enabled`]: OFF,
    [`${VPC_AUTHENTICATION}.Tls.Enabled`]: OFF,
    "BrokerNodeGroupInfo.StorageInfo.EbsStorageInfo.ProvisionedThroughput.Enabled": OFF,
    "BrokerNodeGroupInfo.StorageInfo.EbsStorageInfo.VolumeSize": {
      ignoreWhen: (desired, observed) =>
        volumeSizeOf(settingsIn(desired)) < volumeSizeOf(settingsIn(observed))
          ? "the volumes have grown beyond it, and cannot shrink"
          : undefined,
    },
    "ClientAuthentication.Sasl.Iam.Enabled": STAYS_ON,
    "ClientAuthentication.Sasl.Scram.Enabled": STAYS_ON,
    "ClientAuthentication.Tls.Enabled": STAYS_ON,
    "ClientAuthentication.Tls.CertificateAuthorityArnList": { unordered: true },
    "ClientAuthentication.Unauthenticated.Enabled": OFF,
    "ConfigurationInfo.Arn": { dependsOn: uses("kafka", "Configuration") },
    "EncryptionInfo.EncryptionAtRest.DataVolumeKMSKeyId": {
      immutable: true,
      normalize: keyMeaning,
      dependsOn: USES_KEY,
      ignoreWhen: (desired, observed) => aliasResolved(keyOf(settingsIn(desired)), keyOf(settingsIn(observed))),
    },
    "EncryptionInfo.EncryptionInTransit.InCluster": { immutable: true, default: true },
    EnhancedMonitoring: { default: "DEFAULT" },
    "LoggingInfo.BrokerLogs.CloudWatchLogs.Enabled": STAYS_ON,
    "LoggingInfo.BrokerLogs.Firehose.Enabled": STAYS_ON,
    "LoggingInfo.BrokerLogs.S3.Enabled": STAYS_ON,
    "OpenMonitoring.Prometheus.JmxExporter.EnabledInBroker": OFF,
    "OpenMonitoring.Prometheus.NodeExporter.EnabledInBroker": OFF,
  };
}

export function settingsOf(provisioned: Provisioned): Settings {
  const {
    KafkaVersion,
    ConfigurationArn: Arn,
    ConfigurationRevision: Revision,
  } = provisioned.CurrentBrokerSoftwareInfo ?? {};
  const group = provisioned.BrokerNodeGroupInfo as BrokerNodeGroupInfo;
  const ConnectivityInfo = {
    PublicAccess: { Type: "DISABLED" },
    NetworkType: "IPV4" as const,
    ...group.ConnectivityInfo,
  };
  return {
    StorageMode: "LOCAL",
    ...provisioned,
    BrokerNodeGroupInfo: { ...group, ConnectivityInfo },
    KafkaVersion,
    ConfigurationInfo: Arn ? { Arn, Revision } : undefined,
  };
}

/** A new cluster can have neither public access nor connections from other VPCs. An update turns them on. */
export function forCreate(request: ProvisionedRequest): ProvisionedRequest {
  const group = request.BrokerNodeGroupInfo;
  const NetworkType = group?.ConnectivityInfo?.NetworkType;
  return { ...request, BrokerNodeGroupInfo: group && { ...group, ConnectivityInfo: NetworkType && { NetworkType } } };
}
