/** The names of ASO's kinds that another of its groups, one of ACK's or Kubernetes itself also has. */
const SHARED_NAMES = new Set(
  `Account Alias CapacityReservation Certificate Cluster Configuration Database Deployment Domain FirewallPolicy
  FlexibleServer FlexibleServersAdministrator FlexibleServersConfiguration FlexibleServersDatabase
  FlexibleServersFirewallRule Group Job LoadBalancer Namespace NamespacesAuthorizationRule Policy Project Registry
  Replica Route RouteTable Rule Secret SecurityGroup SecurityPolicy Server Service Snapshot Subscription Topic
  User WebApplicationFirewallPolicy Workspace`.split(/\s+/),
);

/** A kind's name for people: `Vault`, or `dbformysql/FlexibleServer` where the name alone would not tell. Flags take both. */
export function describeKindName({ group, kind }: { group: string; kind: string }): string {
  const service = SHARED_NAMES.has(kind) && /^(.+)\.azure\.com$/.exec(group)?.[1];
  return service ? `${service}/${kind}` : kind;
}
