import type { Cluster, CreateClusterV2Request, Provisioned, UpdateConfigurationRequest } from "@aws-sdk/client-kafka";
import { getPath, type JsonObject, type StringMap, sameJson, withPath } from "../../../src/util/json.ts";
import { type OperationDescription, Refusal, type ServiceDescription } from "../description.ts";

const GROUP = "BrokerNodeGroupInfo";
const VOLUME = `${GROUP}.StorageInfo.EbsStorageInfo`;
const CONFIGURATION = {
  "ConfigurationInfo.Arn": "CurrentBrokerSoftwareInfo.ConfigurationArn",
  "ConfigurationInfo.Revision": "CurrentBrokerSoftwareInfo.ConfigurationRevision",
};

const badRequest = (message: string): Refusal => new Refusal("BadRequestException", message);

/** Copies each path that the request has to its path in the settings. */
function moved(settings: JsonObject, request: JsonObject, paths: StringMap): JsonObject {
  const sent = Object.entries(paths).filter(([from]) => getPath(request, from) !== undefined);
  return sent.reduce((all, [from, to]) => withPath(all, to, getPath(request, from)), settings);
}

function update(paths: StringMap): OperationDescription {
  return {
    verb: "update",
    store(_item, input: JsonObject, before: { Provisioned: JsonObject }) {
      if (
        getPath(input, "EncryptionInfo.EncryptionAtRest") ??
        getPath(input, "EncryptionInfo.EncryptionInTransit.InCluster")
      )
        throw badRequest("Only the encryption between clients and brokers can be updated.");
      const Provisioned = moved(before.Provisioned, input, paths);
      if (sameJson(Provisioned, before.Provisioned)) throw badRequest("The request does not include any updates.");
      return { Provisioned };
    },
  };
}

const same = (...names: string[]): StringMap => Object.fromEntries(names.map((name) => [name, name]));

function created(_item: object, { Provisioned: sent }: CreateClusterV2Request): object {
  if (sent === undefined) return { ClusterType: "SERVERLESS" };
  const { PublicAccess, VpcConnectivity } = sent.BrokerNodeGroupInfo?.ConnectivityInfo ?? {};
  if ((PublicAccess?.Type ?? "DISABLED") !== "DISABLED" || JSON.stringify(VpcConnectivity ?? {}).includes("true"))
    throw badRequest("When creating a cluster, public access and all vpcConnectivity auth schemes must be disabled.");
  const defaults: Partial<Provisioned> = {
    EnhancedMonitoring: "DEFAULT",
    StorageMode: "LOCAL",
    ZookeeperConnectString: "z-2:2181,z-1:2181",
  };
  const paths = { ...CONFIGURATION, KafkaVersion: "CurrentBrokerSoftwareInfo.KafkaVersion" };
  return { ClusterType: "PROVISIONED", Provisioned: moved(Object({ ...defaults, ...sent }), Object(sent), paths) };
}

function secrets(next: (held: string[], sent: string[]) => string[]): OperationDescription {
  type Secrets = { SecretArnList?: string[] };
  return {
    verb: "update",
    immediate: true,
    store: (_item, sent: Secrets, before: Secrets) => ({
      SecretArnList: next(before.SecretArnList ?? [], sent.SecretArnList ?? []),
    }),
  };
}

export default {
  errors: { absent: "NotFoundException", busy: "BadRequestException" },
  resources: {
    Cluster: {
      key: ["ClusterArn"],
      generated: {
        ClusterArn: "arn:cluster/{ClusterName}/{id}",
        ClusterOperationArn: "arn:cluster-operation/{ClusterName}/{id}",
        CreationTime: "{now}",
      },
      unique: ["ClusterName"],
      filters: ["ClusterType"],
      aliases: { ClusterTypeFilter: "ClusterType" },
      states: { at: "State", creating: "CREATING", ready: "ACTIVE", updating: "UPDATING", deleting: "DELETING" },
      revision: { shown: "CurrentVersion", sent: "CurrentVersion" },
      operations: {
        CreateClusterV2: { verb: "create", store: created },
        DescribeClusterV2: "read",
        ListClustersV2: "list",
        DescribeClusterOperationV2: {
          verb: "read",
          show: ({ State }: Cluster) => ({
            OperationState: State === "UPDATING" ? "UPDATE_IN_PROGRESS" : "UPDATE_COMPLETE",
          }),
        },
        GetBootstrapBrokers: {
          verb: "read",
          show: () => ({ BootstrapBrokerStringTls: Math.random() < 0.5 ? "b-1:9094,b-2:9094" : "b-2:9094,b-1:9094" }),
        },
        UpdateBrokerCount: update({ TargetNumberOfBrokerNodes: "NumberOfBrokerNodes" }),
        UpdateBrokerType: update({ TargetInstanceType: `${GROUP}.InstanceType` }),
        UpdateClusterConfiguration: update(CONFIGURATION),
        UpdateClusterKafkaVersion: update({
          ...CONFIGURATION,
          TargetKafkaVersion: "CurrentBrokerSoftwareInfo.KafkaVersion",
        }),
        UpdateConnectivity: update({
          "ConnectivityInfo.NetworkType": `${GROUP}.ConnectivityInfo.NetworkType`,
          "ConnectivityInfo.PublicAccess": `${GROUP}.ConnectivityInfo.PublicAccess`,
          "ConnectivityInfo.VpcConnectivity": `${GROUP}.ConnectivityInfo.VpcConnectivity`,
        }),
        UpdateMonitoring: update(same("EnhancedMonitoring", "OpenMonitoring", "LoggingInfo")),
        UpdateRebalancing: update(same("Rebalancing")),
        UpdateSecurity: update(same("ClientAuthentication", "EncryptionInfo.EncryptionInTransit.ClientBroker")),
        UpdateStorage: update({
          ...same("StorageMode"),
          VolumeSizeGB: `${VOLUME}.VolumeSize`,
          "ProvisionedThroughput.Enabled": `${VOLUME}.ProvisionedThroughput.Enabled`,
          "ProvisionedThroughput.VolumeThroughput": `${VOLUME}.ProvisionedThroughput.VolumeThroughput`,
        }),
        ListScramSecrets: "read",
        BatchAssociateScramSecret: secrets((held, sent) => [...sent, ...held]),
        BatchDisassociateScramSecret: secrets((held, sent) => held.filter((arn) => !sent.includes(arn))),
        GetClusterPolicy: {
          verb: "read",
          show({ Policy }: { Policy?: string }) {
            if (Policy === undefined) throw new Refusal("NotFoundException", "The cluster has no policy.");
            return undefined;
          },
        },
        PutClusterPolicy: { verb: "update", immediate: true },
        DeleteClusterPolicy: { verb: "update", immediate: true, store: () => ({ Policy: undefined }) },
      },
    },
    Configuration: {
      key: ["Arn"],
      generated: { Arn: "arn:configuration/{Name}/{id}", CreationTime: "{now}" },
      unique: ["Name"],
      states: { at: "State", ready: "ACTIVE", deleting: "DELETING" },
      store(
        item: UpdateConfigurationRequest & { CreationTime: Date },
        _input,
        before: { Description?: string; LatestRevision?: { Revision: number } },
      ) {
        const Revision = (before.LatestRevision?.Revision ?? 0) + 1;
        const { Description, CreationTime } = item;
        return {
          Description: before.Description ?? Description,
          LatestRevision: { Revision, Description, CreationTime },
        };
      },
      operations: { DescribeConfigurationRevision: "read" },
    },
    VpcConnection: {
      key: ["VpcConnectionArn"],
      generated: { VpcConnectionArn: "arn:vpc-connection/{id}", CreationTime: "{now}" },
      aliases: { Arn: "VpcConnectionArn", Subnets: "ClientSubnets" },
      states: { at: "State", creating: "CREATING", ready: "AVAILABLE", deleting: "DELETING" },
    },
  },
} satisfies ServiceDescription;
