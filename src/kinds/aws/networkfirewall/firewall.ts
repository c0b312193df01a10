import type {
  CreateFirewallRequest,
  DescribeFirewallResponse,
  LoggingConfiguration,
  NetworkFirewall,
} from "@aws-sdk/client-network-firewall";
import { type Aws, type AwsChange, deleteConflict, differenceOf, Terminal } from "moorline";
import { readLogging, withoutLogging, writeLogging } from "./logging.ts";
import { encrypted, encryptionOf, networkfirewall } from "./service.ts";

interface Spec extends CreateFirewallRequest {
  /** Where the firewall sends each type of log. */
  LoggingConfiguration?: LoggingConfiguration;
}

type Id = Record<"FirewallName", string>;

const guard = { default: false, protects: true };

export default networkfirewall.resource<Spec, DescribeFirewallResponse, "FirewallName">("Firewall", {
  description: "A firewall of AWS Network Firewall, with an endpoint in each of its subnets.",
  id: "FirewallName",
  arn: "firewall/{FirewallName}",
  fields: {
    DeleteProtection: { ...guard, deletionProtection: true },
    Description: { default: "" },
    EncryptionConfiguration: encrypted,
    FirewallPolicyChangeProtection: guard,
    "LoggingConfiguration.LogDestinationConfigs": { protects: true },
    SubnetChangeProtection: guard,
  },
  status: { "Firewall.EncryptionConfiguration": encrypted },

  create: { op: "createFirewall", uid: "Firewall.FirewallId" },
  read: {
    op: "describeFirewall",
    uid: "Firewall.FirewallId",
    state: { at: "FirewallStatus.Status", ready: ["READY"], deleting: ["DELETING"] },
    map: ({ Firewall }) => ({ spec: Firewall }),
  },
  update: [
    { op: "updateFirewallDeleteProtection", fields: ["DeleteProtection"] },
    { op: "updateFirewallDescription", fields: ["Description"] },
    { op: "updateFirewallEncryptionConfiguration", fields: ["EncryptionConfiguration"], input: encryptionOf },
    {
      fields: ["LoggingConfiguration"],
      read: async ({ client }, id) => ({
        LoggingConfiguration: { LogDestinationConfigs: await readLogging(client, id) },
      }),
      write: ({ client }, id, { whole }) => writeLogging(client, id, whole.LoggingConfiguration?.LogDestinationConfigs),
    },
    { fields: ["FirewallPolicyArn", "FirewallPolicyChangeProtection"], write: writePolicy },
    { fields: ["SubnetMappings", "SubnetChangeProtection"], write: writeSubnets },
  ],
  async delete({ client }, id, { observed }) {
    if (observed.DeleteProtection)
      throw deleteConflict("The firewall has delete protection", "Declare spec.deleteProtection as false");
    return withoutLogging(client, id, () => client.deleteFirewall(id));
  },
  list: { op: "listFirewalls", at: "Firewalls" },
});

/** A protection is turned off before the change that it guards, and on after it. */
async function writePolicy({ client }: Aws<NetworkFirewall>, id: Id, { changed }: AwsChange<Spec>): Promise<void> {
  const { FirewallPolicyArn, FirewallPolicyChangeProtection } = changed;
  const protect = (): Promise<unknown> =>
    client.updateFirewallPolicyChangeProtection({ ...id, FirewallPolicyChangeProtection });
  if (FirewallPolicyChangeProtection === false) await protect();
  if (FirewallPolicyArn) await client.associateFirewallPolicy({ ...id, FirewallPolicyArn });
  if (FirewallPolicyChangeProtection) await protect();
}

async function writeSubnets({ client }: Aws<NetworkFirewall>, id: Id, change: AwsChange<Spec>): Promise<void> {
  const { SubnetChangeProtection, SubnetMappings: wanted } = change.changed;
  const present = change.observed.SubnetMappings ?? [];
  const retyped = wanted?.find(({ SubnetId, IPAddressType }) =>
    present.some(
      (other) => other.SubnetId === SubnetId && IPAddressType && IPAddressType !== (other.IPAddressType ?? "IPV4"),
    ),
  );
  if (retyped) throw new Terminal(`AWS cannot change the ipAddressType of ${retyped.SubnetId} in spec.subnetMappings`);
  const { added, removed } = differenceOf(wanted ?? present, present, ({ SubnetId }) => SubnetId);
  const protect = (): Promise<unknown> => client.updateSubnetChangeProtection({ ...id, SubnetChangeProtection });
  if (SubnetChangeProtection === false) await protect();
  if (added.length > 0) await client.associateSubnets({ ...id, SubnetMappings: added });
  if (removed.length > 0)
    await client.disassociateSubnets({ ...id, SubnetIds: removed.map((each) => each.SubnetId ?? "") });
  if (SubnetChangeProtection) await protect();
}
