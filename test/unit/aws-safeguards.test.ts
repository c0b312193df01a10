import { expect, test } from "vitest";
import { ADOPTION, adopting } from "../support/annotations.ts";
import { scripted } from "../support/scripted-aws.ts";

test.each([
  ["locked", []],
  ["pending_unlock", ["lockRule"]],
  ["unlocked", ["lockRule"]],
])("a rule of the Recycle Bin that declares a lock and is %s gets %j", async (LockState, expected) => {
  const LockConfiguration = { UnlockDelay: { UnlockDelayUnit: "DAYS", UnlockDelayValue: 7 } };
  const rule = { Identifier: "r", Status: "available", LockState, LockConfiguration };
  const { objectOf, writes } = scripted("recyclebin/Rule", {
    getRule: () => rule,
    lockRule: () => Object.assign(rule, { LockState: "locked" }),
  });
  const object = objectOf(
    { lockConfiguration: { unlockDelay: { unlockDelayUnit: "DAYS", unlockDelayValue: 7 } } },
    { ...adopting({ identifier: "r" }), [ADOPTION]: "adopt-or-create" },
  );
  await object.settle();
  expect(writes().flatMap(([operation]) => (operation === "tagResource" ? [] : operation))).toEqual(expected);
});

test("an update of a firewall policy keeps each rule group's choice of deep threat inspection", async () => {
  const StatefulRuleGroupReferences = [{ ResourceArn: "threats", DeepThreatInspection: false }];
  const { write, sent } = scripted("networkfirewall/FirewallPolicy", {
    describeFirewallPolicy: () => ({ FirewallPolicy: { StatefulRuleGroupReferences } }),
  });
  const firewallPolicy = { statefulRuleGroupReferences: [{ resourceARN: "new" }, { resourceARN: "threats" }] };
  await write({ FirewallPolicyName: "edge" }, { firewallPolicy });
  expect(sent("updateFirewallPolicy")[0].FirewallPolicy).toEqual({
    StatefulRuleGroupReferences: [{ ResourceArn: "new" }, ...StatefulRuleGroupReferences],
  });
});

test("a rule group whose rules differ from its rulesSource settles on the former", async () => {
  const group = {
    RuleGroupResponse: { RuleGroupName: "edge", Type: "STATEFUL", RuleGroupStatus: "ACTIVE", Tags: [] },
    RuleGroup: { RulesSource: { RulesString: "old" } },
  };
  const { objectOf } = scripted("networkfirewall/RuleGroup", {
    describeRuleGroup: () => group,
    tagResource: ({ Tags }) => Object.assign(group.RuleGroupResponse, { Tags }),
    updateRuleGroup: ({ RuleGroup }) => Object.assign(group, { RuleGroup }),
  });
  const spec = { ruleGroupName: "edge", type_: "STATEFUL", ruleGroup: { rulesSource: { rulesString: "old" } } };
  const object = objectOf({ ...spec, rules: "old" }, { [ADOPTION]: "adopt-or-create" });
  await object.settle();
  object.declare({ ...spec, rules: "new" });
  expect(await object.settle()).toMatchObject({ state: "synced" });
  expect(group.RuleGroup.RulesSource).toEqual({ RulesString: "new" });
});

test("a Resolver endpoint keeps its protocols when it is renamed", async () => {
  const { write, sent } = scripted("route53resolver/ResolverEndpoint", {
    getResolverEndpoint: () => ({ ResolverEndpoint: { Id: "e", Protocols: ["DoH"] } }),
  });
  await write({ Id: "e" }, { name: "office" });
  expect(sent("updateResolverEndpoint")).toEqual([{ ResolverEndpointId: "e", Name: "office", Protocols: ["DoH"] }]);
});
