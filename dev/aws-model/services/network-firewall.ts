import type { Firewall, LoggingConfiguration, RuleGroup, SubnetMapping } from "@aws-sdk/client-network-firewall";
import { differenceOf } from "../../../src/clouds/aws/sets.ts";
import { Refusal, type ServiceDescription, Violation } from "../description.ts";

type StoredFirewall = Firewall & { LoggingConfiguration?: LoggingConfiguration };

const revision = { shown: "UpdateToken", sent: "UpdateToken" };

function refuseIf(isRefused: unknown, message: string): undefined {
  if (isRefused) throw new Refusal("InvalidOperationException", message);
}

function destinationsOf({ LoggingConfiguration }: StoredFirewall): object[] {
  return LoggingConfiguration?.LogDestinationConfigs ?? [];
}

function subnetsOf({ SubnetChangeProtection, SubnetMappings = [] }: StoredFirewall): SubnetMapping[] {
  refuseIf(SubnetChangeProtection, "The firewall has subnet change protection");
  return SubnetMappings;
}

export default {
  errors: { exists: "InvalidRequestException", busy: "InvalidOperationException" },
  resources: {
    Firewall: {
      key: ["FirewallName"],
      generated: { FirewallId: "{id}", FirewallArn: "arn:firewall/{FirewallName}" },
      defaults: { DeleteProtection: false, FirewallPolicyChangeProtection: false, SubnetChangeProtection: false },
      states: { at: "FirewallStatus.Status", creating: "PROVISIONING", ready: "READY", deleting: "DELETING" },
      operations: {
        AssociateFirewallPolicy: {
          verb: "update",
          store: (item: Firewall) => refuseIf(item.FirewallPolicyChangeProtection, "The policy is protected"),
        },
        AssociateSubnets: {
          verb: "update",
          store: (_item, { SubnetMappings = [] }: Firewall, before: Firewall) => ({
            SubnetMappings: [...subnetsOf(before), ...SubnetMappings],
          }),
        },
        DisassociateSubnets: {
          verb: "update",
          store: (item: Firewall, { SubnetIds }: { SubnetIds: string[] }) => ({
            SubnetMappings: subnetsOf(item).filter(({ SubnetId = "" }) => !SubnetIds.includes(SubnetId)),
          }),
        },
        DeleteFirewall: {
          verb: "delete",
          store: (item: StoredFirewall) =>
            refuseIf(item.DeleteProtection || destinationsOf(item).length > 0, "The firewall is protected, or logs"),
        },
        DescribeLoggingConfiguration: "read",
        UpdateLoggingConfiguration: {
          verb: "update",
          store(item: StoredFirewall, _input, before: StoredFirewall) {
            const { added, removed } = differenceOf(destinationsOf(item), destinationsOf(before));
            if (added.length > 1 || removed.length > 1) throw new Violation("One call changes several destinations");
            return undefined;
          },
        },
        UpdateFirewallDeleteProtection: "update",
        UpdateFirewallDescription: "update",
        UpdateFirewallEncryptionConfiguration: "update",
        UpdateFirewallPolicyChangeProtection: "update",
        UpdateSubnetChangeProtection: "update",
      },
    },
    FirewallPolicy: {
      key: ["FirewallPolicyName"],
      generated: { FirewallPolicyId: "{id}", FirewallPolicyArn: "arn:firewall-policy/{FirewallPolicyName}" },
      aliases: { Name: "FirewallPolicyName", Arn: "FirewallPolicyArn" },
      states: { at: "FirewallPolicyStatus", ready: "ACTIVE", deleting: "DELETING" },
      revision,
      operations: { UpdateFirewallPolicy: { verb: "update", replaces: true } },
    },
    RuleGroup: {
      key: ["Type", "RuleGroupName"],
      generated: { RuleGroupId: "{id}", RuleGroupArn: "arn:{Type}-rulegroup/{RuleGroupName}" },
      aliases: { Name: "RuleGroupName", Arn: "RuleGroupArn" },
      states: { at: "RuleGroupStatus", ready: "ACTIVE", deleting: "DELETING" },
      revision,
      store: (item: { RuleGroupArn: string; RuleGroup?: RuleGroup; Rules?: string }) => ({
        RuleGroupArn: item.RuleGroupArn.replace(/:STATE\w+-/, (type) => type.toLowerCase()),
        RuleGroup: item.RuleGroup ?? { RulesSource: { RulesString: item.Rules } },
      }),
      operations: { UpdateRuleGroup: { verb: "update", replaces: true } },
    },
  },
} satisfies ServiceDescription;
