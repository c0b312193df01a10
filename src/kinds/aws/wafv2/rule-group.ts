import type { CreateRuleGroupRequest, GetRuleGroupResponse, RuleGroup } from "@aws-sdk/client-wafv2";
import { rules, rulesToSend, unlessBlank } from "./rules.ts";
import { arnOf, LOCK_TOKEN, listed, type WafId, wafv2 } from "./service.ts";

type Status = Pick<RuleGroup, "Id"> & GetRuleGroupResponse;

export default wafv2.resource<CreateRuleGroupRequest, Status, WafId>("RuleGroup", {
  description: "A group of rules of AWS WAF, which web ACLs can refer to.",
  id: { assigned: "Id", within: ["Name", "Scope"], scan: {} },
  arn: arnOf("rulegroup"),
  revision: LOCK_TOKEN,
  fields: { Description: { default: "" }, Rules: rules },

  create: {
    op: "createRuleGroup",
    at: "Summary",
    omitEmpty: ["Description"],
    input: (spec) => ({ CustomResponseBodies: unlessBlank(spec.CustomResponseBodies) }),
  },
  read: { op: "getRuleGroup", map: ({ RuleGroup }) => ({ spec: RuleGroup, status: RuleGroup }) },
  update: [
    {
      fields: ["CustomResponseBodies", "Description", "Rules", "VisibilityConfig"],
      async write({ client }, id, change) {
        const { RuleGroup: live, LockToken } = await client.getRuleGroup(id);
        const { CustomResponseBodies, Description, VisibilityConfig } = change.whole;
        return client.updateRuleGroup({
          ...id,
          LockToken,
          CustomResponseBodies: unlessBlank(CustomResponseBodies),
          Description: unlessBlank(Description),
          MonetizationConfig: live?.MonetizationConfig,
          Rules: rulesToSend(change, live?.Rules),
          VisibilityConfig,
        });
      },
    },
  ],
  delete: "deleteRuleGroup",
  list: (aws) =>
    listed(
      aws,
      (request) => aws.client.listRuleGroups(request),
      (page) => page.RuleGroups,
    ),
});
