import type { DBCluster, RDS } from "@aws-sdk/client-rds";
import type { Listed } from "../../../../../engine/kind.ts";
import type { Aws, AwsReading } from "../../../kind.ts";
import { eachItem } from "../../../paging.ts";
import { fromTagList } from "../../../tags.ts";
import { stateOf } from "../common.ts";
import { withPending } from "../pending.ts";
import { type Id, isAurora, type Spec, type Status } from "./spec.ts";

/** These services keep their clusters in RDS's API. */
const OTHER_SERVICES: Record<string, string> = { docdb: "Amazon DocumentDB", neptune: "Amazon Neptune" };

export async function describeCluster({ client }: Aws<RDS>, id: Id): Promise<DBCluster | undefined> {
  const { DBClusters } = await client.describeDBClusters({ DBClusterIdentifier: id.dbClusterIdentifier });
  return DBClusters?.find(({ DBClusterIdentifier }) => DBClusterIdentifier === id.dbClusterIdentifier);
}

export async function readCluster(aws: Aws<RDS>, id: Id): Promise<AwsReading<Spec, Status> | undefined> {
  const cluster = await describeCluster(aws, id);
  return (
    cluster && {
      arn: cluster.DBClusterArn,
      spec: withPending(specOf(cluster), cluster.PendingModifiedValues),
      status: cluster,
      tags: fromTagList(cluster.TagList),
      ...stateOf(cluster.Status),
    }
  );
}

function specOf(cluster: DBCluster): Partial<Spec> {
  const domain = cluster.DomainMemberships?.find(({ Status = "" }) => !/remov/.test(Status));
  return {
    ...cluster,
    DBClusterParameterGroupName: cluster.DBClusterParameterGroup,
    DBSubnetGroupName: cluster.DBSubnetGroup,
    Domain: domain?.Domain,
    DomainIAMRoleName: domain?.IAMRoleName,
    EnableCloudwatchLogsExports: cluster.EnabledCloudwatchLogsExports,
    EnableGlobalWriteForwarding:
      cluster.GlobalWriteForwardingRequested || cluster.GlobalWriteForwardingStatus?.startsWith("enabl"),
    EnableHttpEndpoint: cluster.HttpEndpointEnabled,
    EnableIAMDatabaseAuthentication: cluster.IAMDatabaseAuthenticationEnabled,
    EnablePerformanceInsights: cluster.PerformanceInsightsEnabled,
    ManageMasterUserPassword: cluster.MasterUserSecret !== undefined,
    MasterUserSecretKmsKeyId: cluster.MasterUserSecret?.KmsKeyId,
    OptionGroupName: cluster.DBClusterOptionGroupMemberships?.[0]?.DBClusterOptionGroupName,
    ScalingConfiguration: cluster.ScalingConfigurationInfo,
    // RDS does not show Aurora's standard type.
    StorageType: cluster.StorageType || (isAurora(cluster) ? "aurora" : undefined),
    VpcSecurityGroupIds: cluster.VpcSecurityGroups?.flatMap(({ VpcSecurityGroupId, Status }) =>
      VpcSecurityGroupId && Status !== "removing" ? [VpcSecurityGroupId] : [],
    ),
  };
}

export async function* listClusters({ client }: Aws<RDS>): AsyncGenerator<Listed> {
  const clusters = eachItem(
    (Marker) => client.describeDBClusters({ Marker }),
    (page) => [page.DBClusters, page.Marker],
  );
  for await (const { DBClusterIdentifier = "", Engine = "" } of clusters)
    yield { fields: { dbClusterIdentifier: DBClusterIdentifier }, managedBy: OTHER_SERVICES[Engine] };
}
