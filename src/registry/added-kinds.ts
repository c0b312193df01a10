import type { KindInfo } from "./kind-info.ts";

/** The kinds of the releases that served only part of ACK's and ASO's, by service. */
const FIRST_KINDS: Record<string, string> = {
  // AWS
  acm: "Certificate",
  applicationautoscaling: "ScalableTarget ScalingPolicy",
  cloudwatch: "Dashboard MetricAlarm",
  cloudwatchlogs: "LogGroup",
  dynamodb: "Backup Table",
  ec2: `
    DHCPOptions EgressOnlyInternetGateway ElasticIPAddress InternetGateway NATGateway NetworkACL RouteTable
    SecurityGroup Subnet VPC VPCEndpoint VPCPeeringConnection`,
  ecr: "Repository",
  eks: "AccessEntry Addon Cluster FargateProfile Nodegroup PodIdentityAssociation",
  eventbridge: "Archive EventBus Rule",
  iam: "Group InstanceProfile OpenIDConnectProvider Policy Role ServiceLinkedRole User",
  kinesis: "Stream",
  kms: "Alias Grant Key",
  lambda: "Alias EventSourceMapping Function FunctionURLConfig LayerVersion Version",
  prometheusservice: "Workspace",
  rds: "DBCluster DBClusterParameterGroup DBInstance DBParameterGroup DBSubnetGroup",
  route53: "HealthCheck HostedZone RecordSet",
  s3: "Bucket",
  secretsmanager: "Secret",
  sfn: "StateMachine",
  sns: "PlatformApplication PlatformEndpoint Subscription Topic",
  sqs: "Queue",
  ssm: "Document Parameter",
  // Azure
  arm: "ArmResource",
  authorization: "RoleAssignment",
  keyvault: "Vault",
  managedidentity: "FederatedIdentityCredential UserAssignedIdentity",
  network: "NetworkSecurityGroup VirtualNetwork VirtualNetworksSubnet",
  resources: "ResourceGroup",
  servicebus: `
    Namespace NamespacesQueue NamespacesTopic NamespacesTopicsSubscription NamespacesTopicsSubscriptionsRule`,
  storage: `
    StorageAccount StorageAccountsBlobService StorageAccountsBlobServicesContainer StorageAccountsQueueService
    StorageAccountsQueueServicesQueue`,
};

/**
 * Whether the kind came after those releases. Flags written for them say `aws`, `network` or `Topic` without meaning
 * such a kind, and ACK or ASO may be serving it. So those names alone never require its CRD, nor take it over.
 */
export function isAddedKind({ module, service, kind }: KindInfo): boolean {
  return module !== undefined && !FIRST_KINDS[service]?.split(/\s+/).includes(kind);
}

/** Whether the service's name once stood for fewer kinds. */
export function hasGrown(service: string): boolean {
  return Object.hasOwn(FIRST_KINDS, service);
}
