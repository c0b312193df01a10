import type {
  CreateFirewallPolicyRequest,
  DescribeFirewallPolicyResponse,
  FirewallPolicy,
} from "@aws-sdk/client-network-firewall";
import { lastSegment, unlessEmpty } from "moorline";
import { encrypted, encryptionOf, networkfirewall } from "./service.ts";

type Spec = CreateFirewallPolicyRequest;

export default networkfirewall.resource<Spec, DescribeFirewallPolicyResponse, "FirewallPolicyName">("FirewallPolicy", {
  description: "A policy of AWS Network Firewall: the rule groups and default actions that firewalls apply.",
  id: "FirewallPolicyName",
  arn: "firewall-policy/{FirewallPolicyName}",
  fields: {
    Description: { default: "" },
    EncryptionConfiguration: encrypted,
    // Without default actions, traffic that no stateful rule matches passes.
    "FirewallPolicy.StatefulDefaultActions": { unordered: true, protects: true },
    "FirewallPolicy.StatelessDefaultActions": { unordered: true, protects: true },
    "FirewallPolicy.StatelessFragmentDefaultActions": { unordered: true, protects: true },
  },
  status: { "FirewallPolicyResponse.EncryptionConfiguration": encrypted },

  create: { op: "createFirewallPolicy", uid: "FirewallPolicyResponse.FirewallPolicyId" },
  read: {
    op: "describeFirewallPolicy",
    uid: "FirewallPolicyResponse.FirewallPolicyId",
    state: {
      at: "FirewallPolicyResponse.FirewallPolicyStatus",
      ready: ["ACTIVE"],
      deleting: ["DELETING"],
      failed: ["ERROR"],
    },
    map: ({ FirewallPolicyResponse }) => ({ spec: FirewallPolicyResponse }),
  },
  update: [
    {
      fields: ["Description", "EncryptionConfiguration", "FirewallPolicy"],
      async write({ client }, id, change) {
        const { FirewallPolicy: live, UpdateToken } = await client.describeFirewallPolicy(id);
        const { Description, FirewallPolicy: wanted } = change.whole;
        const FirewallPolicy = wanted && policyToSend(wanted, live);
        return client.updateFirewallPolicy({
          ...id,
          UpdateToken,
          Description,
          FirewallPolicy,
          ...encryptionOf(change),
        });
      },
    },
  ],
  delete: "deleteFirewallPolicy",
  list: {
    op: "listFirewallPolicies",
    at: "FirewallPolicies",
    fields: (item) => ({ firewallPolicyName: lastSegment(Object(item).Arn) }),
  },
});

/** Keeps the flow timeouts, the holding of TLS sessions and deep threat inspection, for which the spec has no fields. */
function policyToSend(wanted: FirewallPolicy, live: Partial<FirewallPolicy> = {}): FirewallPolicy {
  const options = { ...live.StatefulEngineOptions, ...wanted.StatefulEngineOptions };
  return {
    ...wanted,
    EnableTLSSessionHolding: live.EnableTLSSessionHolding,
    StatefulRuleGroupReferences: wanted.StatefulRuleGroupReferences?.map((group) => {
      const same = live.StatefulRuleGroupReferences?.find(({ ResourceArn }) => ResourceArn === group.ResourceArn);
      return { ...group, DeepThreatInspection: same?.DeepThreatInspection };
    }),
    // Only a policy in strict order may have the member.
    StatefulDefaultActions: unlessEmpty(wanted.StatefulDefaultActions),
    StatefulEngineOptions: Object.keys(options).length > 0 ? options : undefined,
  };
}
