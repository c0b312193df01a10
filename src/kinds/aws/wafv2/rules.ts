/* What rule groups and web ACLs share. Rules are compared exactly, since an action is chosen by its mere presence. */
import type { FieldToMatch, Rule, RuleAction, Statement } from "@aws-sdk/client-wafv2";
import type { AwsChange, Json, MemberRules, RulesOf } from "moorline";
import { asJsonObject, asList, filterEntries, ignoreCase, isJsonObject, mapValues, sameJson } from "moorline";
import { DEFAULTS, matchesCredential, statementText } from "./statement-text.ts";

export const marker = { marker: true };

const action: RulesOf<RuleAction, object> = {
  Allow: marker,
  Block: marker,
  Captcha: marker,
  Challenge: marker,
  Count: marker,
};

const body = { members: { OversizeHandling: { default: DEFAULTS.OversizeHandling } } };
const named = { members: { Name: { normalize: ignoreCase } } };

export const fieldToMatch: RulesOf<FieldToMatch, object> = {
  Body: body,
  JsonBody: body,
  SingleHeader: named,
  SingleQueryArgument: named,
};

const matcher = { members: { FieldToMatch: { members: fieldToMatch } } };
const overrides = { members: { ActionToUse: { members: action } } };
const pathRules = { members: { EnableRegexInPath: { default: DEFAULTS.EnableRegexInPath } } };

const statement: RulesOf<Statement, object> = {
  AndStatement: statementText,
  NotStatement: statementText,
  OrStatement: statementText,
  ByteMatchStatement: { ...matcher, sensitive: matchesCredential },
  RegexMatchStatement: matcher,
  RegexPatternSetReferenceStatement: matcher,
  SizeConstraintStatement: matcher,
  SqliMatchStatement: { members: { ...matcher.members, SensitivityLevel: { default: DEFAULTS.SensitivityLevel } } },
  XssMatchStatement: matcher,
  GeoMatchStatement: { members: { CountryCodes: { unordered: true } } },
  ManagedRuleGroupStatement: {
    members: {
      ManagedRuleGroupConfigs: {
        members: {
          AWSManagedRulesACFPRuleSet: pathRules,
          AWSManagedRulesATPRuleSet: pathRules,
          AWSManagedRulesBotControlRuleSet: { normalize: meaningOfBotControl },
        },
      },
      RuleActionOverrides: overrides,
      ScopeDownStatement: statementText,
    },
  },
  RateBasedStatement: {
    members: { EvaluationWindowSec: { default: DEFAULTS.EvaluationWindowSec }, ScopeDownStatement: statementText },
  },
  RuleGroupReferenceStatement: { members: { RuleActionOverrides: overrides } },
};

/** WAF does not store `enableMachineLearning` at the common level, which uses none. */
function meaningOfBotControl(config: Json): Json {
  const { inspectionLevel = null, enableMachineLearning = DEFAULTS.EnableMachineLearning } = asJsonObject(config);
  return inspectionLevel === "COMMON" ? { inspectionLevel } : { inspectionLevel, enableMachineLearning };
}

/** A rule's priority gives its place. */
export const rules: MemberRules<Rule[], object> = {
  unordered: true,
  members: { Action: { members: action }, Statement: { members: statement } },
};

/** A declared rule keeps what its live namesake has and the spec has no field for. */
export function rulesToSend({ changed, observed }: AwsChange<{ Rules?: Rule[] }>, live: Rule[] = []): Rule[] {
  const completed = (rule: Rule): Rule => {
    const [shown, whole] = [observed.Rules, live].map((each) => each?.find(({ Name }) => Name === rule.Name));
    return withUnshown(asJsonObject(rule), asJsonObject(shown), asJsonObject(whole)) as object as Rule;
  };
  return changed.Rules?.map(completed) ?? live;
}

/**
 * Unlike `withUnknownMembers`, this allows for alternatives, of which WAF takes one. An object that shows no member has
 * an alternative that the spec lacks, and a declared one displaces it.
 */
function withUnshown(wanted: Json | undefined, shown: Json | undefined, live: Json | undefined): Json | undefined {
  if (wanted === undefined || live === undefined || wanted instanceof Uint8Array) return wanted;
  if (sameJson(wanted, shown)) return live;
  if (Array.isArray(wanted)) return withUnshownItems(wanted, asList(shown), asList(live));
  const known = filterEntries(asJsonObject(shown), (_name, member) => member !== undefined);
  if (!isJsonObject(wanted) || !isJsonObject(live) || Object.keys(known).length === 0) return wanted;
  const declared = filterEntries(wanted, (_name, member) => member !== undefined);
  return {
    ...filterEntries(live, (name) => !(name in known)),
    ...mapValues(declared, (member, name) => withUnshown(member, known[name], live[name])),
  };
}

/** Items have no key, so only those that are declared as they are shown keep anything. Several may look alike. */
function withUnshownItems(wanted: Json[], shown: Json[], live: Json[]): Json[] {
  const unclaimed = new Set(shown.keys());
  return wanted.map((item) => {
    const index = [...unclaimed].find((each) => sameJson(shown[each], item)) ?? -1;
    unclaimed.delete(index);
    return live[index] ?? item;
  });
}

/** WAF refuses an empty description, map or list of domains. Omitting one clears it. */
export function unlessBlank<Value>(value: Value): Value | undefined {
  return Object.keys(value ?? {}).length > 0 ? value : undefined;
}
