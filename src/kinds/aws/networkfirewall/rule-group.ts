import type {
  CreateRuleGroupRequest,
  DescribeRuleGroupResponse,
  RuleGroupType,
} from "@aws-sdk/client-network-firewall";
import { lastSegment, paginate } from "moorline";
import { encrypted, encryptionOf, networkfirewall } from "./service.ts";

interface Id {
  RuleGroupName: string;
  Type: RuleGroupType;
}

export default networkfirewall.resource<CreateRuleGroupRequest, DescribeRuleGroupResponse, Id>("RuleGroup", {
  description: "A group of stateless or stateful rules of AWS Network Firewall.",
  id: { key: ["RuleGroupName", "Type"], fromStatus: ({ arn }) => (arn ? idIn(arn) : undefined) },
  fields: {
    AnalyzeRuleGroup: { writeOnly: "request-only" },
    Description: { default: "" },
    DryRun: {
      writeOnly: "request-only",
      validate: (isDry) => (isDry ? "must be false, since a dry run makes no rule group" : undefined),
    },
    EncryptionConfiguration: encrypted,
    "RuleGroup.RulesSource": {
      union: true,
      ignoreWhen: ({ Rules }: Partial<CreateRuleGroupRequest>) => (Rules ? "spec.rules takes its place" : undefined),
    },
    // Stateful rules in strict order apply as they are listed, and so do the options of each.
    "RuleGroup.RulesSource.StatefulRules": { unordered: false },
    "RuleGroup.RulesSource.StatefulRules.RuleOptions": { unordered: false },
    "RuleGroup.StatefulRuleOptions.RuleOrder": { immutable: true, default: "DEFAULT_ACTION_ORDER" },
    Rules: { writeOnly: true },
  },
  status: { "RuleGroupResponse.EncryptionConfiguration": encrypted },

  create: { op: "createRuleGroup", uid: "RuleGroupResponse.RuleGroupId" },
  read: {
    op: "describeRuleGroup",
    arn: "RuleGroupResponse.RuleGroupArn",
    uid: "RuleGroupResponse.RuleGroupId",
    state: { at: "RuleGroupResponse.RuleGroupStatus", ready: ["ACTIVE"], deleting: ["DELETING"], failed: ["ERROR"] },
    map: ({ RuleGroupResponse }) => ({ spec: RuleGroupResponse }),
  },
  update: [
    {
      fields: ["Description", "EncryptionConfiguration", "RuleGroup", "Rules", "SourceMetadata"],
      async write({ client }, id, change) {
        const { RuleGroupResponse: live, UpdateToken } = await client.describeRuleGroup(id);
        const { Description, RuleGroup, SourceMetadata } = change.whole;
        const { Rules: RulesString, AnalyzeRuleGroup } = change.declared;
        return client.updateRuleGroup({
          ...{ ...id, UpdateToken, AnalyzeRuleGroup, Description, SourceMetadata, ...encryptionOf(change) },
          // Sent as `Rules`, the text would displace the group's variables and options.
          RuleGroup: RulesString ? { ...RuleGroup, RulesSource: { RulesString } } : RuleGroup,
          SummaryConfiguration: live?.SummaryConfiguration,
        });
      },
    },
  ],
  delete: "deleteRuleGroup",
  async *list({ client }) {
    for await (const { Arn = "" } of paginate(client, "listRuleGroups", { Scope: "ACCOUNT" }, "RuleGroups")) {
      const { RuleGroupName, Type } = idIn(Arn);
      yield { fields: { ruleGroupName: RuleGroupName, type_: Type } };
    }
  },
});

function idIn(arn: string): Id {
  return { RuleGroupName: lastSegment(arn), Type: arn.includes(":stateless-rulegroup/") ? "STATELESS" : "STATEFUL" };
}
