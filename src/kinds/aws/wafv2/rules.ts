/* What rule groups and web ACLs share. Rules are compared exactly, since an action is chosen by its mere presence. */
import type { FieldToMatch, Rule, RuleAction, Statement } from "@aws-sdk/client-wafv2";
import { type AwsChange, ignoreCase, type MemberRules, type RulesOf, sameJson } from "moorline";
import { DEFAULTS, statementText } from "./statement-text.ts";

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
  ByteMatchStatement: matcher,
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
          "AWSManagedRulesBotControlRuleSet.EnableMachineLearning": { default: DEFAULTS.EnableMachineLearning },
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

/** A rule's priority gives its place. */
export const rules: MemberRules<Rule[], object> = {
  unordered: true,
  members: { Action: { members: action }, Statement: { members: statement } },
};

/** A rule that does not change is sent as AWS has it, with any statement or member that the spec has no field for. */
export function rulesToSend({ changed, observed }: AwsChange<{ Rules?: Rule[] }>, live: Rule[] = []): Rule[] {
  const keptFor = (rule: Rule): Rule | undefined =>
    observed.Rules?.some((other) => sameJson(other, rule)) ? live.find(({ Name }) => Name === rule.Name) : undefined;
  return changed.Rules?.map((rule) => keptFor(rule) ?? rule) ?? live;
}

/** WAF refuses an empty description, map or list of domains. Omitting one clears it. */
export function unlessBlank<Value>(value: Value): Value | undefined {
  return Object.keys(value ?? {}).length > 0 ? value : undefined;
}
