import type { CreateRuleInput, Rule, RuleCondition } from "@aws-sdk/client-elastic-load-balancing-v2";
import type { Json } from "moorline";
import {
  asJsonObject,
  asList,
  asSetOf,
  canonical,
  goesWith,
  listAll,
  paginate,
  toTagList,
  unless,
  writeResult,
} from "moorline";
import { actionRules, withSecretKept } from "./actions.ts";
import { elbv2 } from "./service.ts";

export default elbv2.resource<CreateRuleInput, Rule, "RuleArn">("Rule", {
  description: "A rule by which a listener of a load balancer routes requests.",
  id: { assigned: "RuleArn", scan: {} },
  errors: { absent: ["RuleNotFound"] },
  fields: {
    Actions: actionRules,
    Conditions: { normalize: asSetOf(meaningOf) },
    ListenerArn: { dependsOn: goesWith("elbv2", "Listener") },
  },

  async create({ client }, spec, { tags }) {
    const { Rules } = await client.createRule({
      ...spec,
      Conditions: spec.Conditions?.map(inOneForm),
      Tags: toTagList(tags),
    });
    return writeResult({ id: { RuleArn: Rules?.[0]?.RuleArn } });
  },
  read: {
    op: "describeRules",
    idAs: "RuleArns",
    at: "Rules",
    arn: "RuleArn",
    map: ({ RuleArn = "", Priority, IsDefault }) => ({
      spec: {
        ListenerArn: RuleArn.replace(":listener-rule/", ":listener/").replace(/\/[^/]+$/, ""),
        Priority: IsDefault ? undefined : Number(Priority),
      },
      undeletable: IsDefault ? "A listener's default rule goes only with the listener" : undefined,
    }),
  },
  update: [
    {
      op: "modifyRule",
      fields: ["Actions", "Conditions"],
      input: ({ changed }) => ({
        Actions: withSecretKept(changed.Actions),
        Conditions: changed.Conditions?.map(inOneForm),
      }),
    },
    {
      fields: ["Priority"],
      write: ({ client }, id, { whole: { Priority } }) =>
        client.setRulePriorities({ RulePriorities: [{ ...id, Priority }] }),
    },
  ],
  delete: "deleteRule",
  async *list({ client }) {
    const gone = ["LoadBalancerNotFound", "ListenerNotFound"];
    for await (const { LoadBalancerArn, Type } of paginate(client, "describeLoadBalancers", {}, "LoadBalancers")) {
      if (Type === "gateway") continue;
      const listeners = await unless(gone, listAll(client, "describeListeners", { LoadBalancerArn }, "Listeners"));
      for (const { ListenerArn } of listeners ?? []) {
        const rules = (await unless(gone, listAll(client, "describeRules", { ListenerArn }, "Rules"))) ?? [];
        yield* rules.filter(({ IsDefault }) => !IsDefault).map(({ RuleArn = "" }) => ({ fields: { arn: RuleArn } }));
      }
    }
  },
});

/** AWS shows the values of a host or a path both in `values` and in the condition's configuration. */
function meaningOf(condition: Json): string {
  const { field = "", values, ...configurations } = asJsonObject(condition);
  const own = Object.values(configurations)
    .map(asJsonObject)
    .find((each) => each.values);
  return canonical([
    field,
    own?.httpHeaderName ?? "",
    asList(own?.values ?? values)
      .map(canonical)
      .sort(),
  ]);
}

/** AWS refuses a request that has both forms. */
function inOneForm(condition: RuleCondition): RuleCondition {
  return condition.HostHeaderConfig || condition.PathPatternConfig ? { ...condition, Values: undefined } : condition;
}
