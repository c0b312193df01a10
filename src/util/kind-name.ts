/** The names that several of ACK's and ASO's kinds have, or that Kubernetes itself also has. */
const SHARED_NAMES = new Set(
  `AccessPoint Account Alias Authorizer BackupVault CapacityReservation Certificate Cluster Configuration DBCluster
  DBInstance DBSubnetGroup Dashboard Database Deployment Domain Endpoint FileSystem FirewallPolicy FlexibleServer
  FlexibleServersAdministrator FlexibleServersConfiguration FlexibleServersDatabase FlexibleServersFirewallRule
  Function Group Integration Job LoadBalancer MountTarget Namespace NamespacesAuthorizationRule Policy Project
  Registry Replica Repository Route RouteTable Rule RuleGroup Secret SecurityGroup SecurityPolicy Server Service
  Snapshot Stage Subscription Table Topic User VPCEndpoint VPCLink WebApplicationFirewallPolicy Workspace`.split(/\s+/),
);

/** The AWS kinds that had such a name first, and that it stands for by itself. */
const UNQUALIFIED = new Set(
  `acm/Certificate cloudwatch/Dashboard dynamodb/Table ec2/RouteTable ec2/SecurityGroup ec2/VPCEndpoint
  ecr/Repository eks/Cluster eventbridge/Rule iam/Group iam/Policy iam/User kms/Alias lambda/Alias lambda/Function
  prometheusservice/Workspace rds/DBCluster rds/DBInstance rds/DBSubnetGroup secretsmanager/Secret
  sns/Subscription sns/Topic`.split(/\s+/),
);

/** A kind's name for people: `Vault`, or `dbformysql/FlexibleServer` where the name alone would not tell. Flags take both. */
export function describeKindName({ group, kind }: { group: string; kind: string }): string {
  const service = SHARED_NAMES.has(kind) && /^(.+)\.(azure\.com|services\.k8s\.aws)$/.exec(group)?.[1];
  const qualified = `${group === "documentdb.services.k8s.aws" ? "docdb" : service}/${kind}`;
  return service && !UNQUALIFIED.has(qualified) ? qualified : kind;
}
