import { type ArmRules, arm, asJsonObject, type FieldFacts, type Json, type JsonObject } from "moorline";

const { each, lowerCase, OMITTED } = arm;

const MATCHED = [
  "contentType",
  "correlationId",
  "label",
  "messageId",
  "replyTo",
  "replyToSessionId",
  "sessionId",
  "to",
];

/** Without its filter a rule lets every message through, so a filter stays until the spec asks for the other type. */
function filtering(isNarrow: (live: Json) => boolean, other: "sqlFilter" | "correlationFilter"): ArmRules {
  const isReplaced = (declared: JsonObject): boolean =>
    declared[other] !== undefined || lowerCase(declared.filterType ?? "") === lowerCase(other);
  return {
    ...OMITTED,
    protects: (live, declared) => isNarrow(live) && !isReplaced(declared),
    loweredBy: "spec.sqlFilter with the expression 1=1",
  };
}

/** Each filter is `atomic`, so that none of its members remains when a filter of the other type replaces it. */
export const ruleFields: FieldFacts = {
  action: { ...OMITTED, atomic: true },
  correlationFilter: { atomic: true, ...filtering(() => true, "sqlFilter") },
  ...each(
    MATCHED.map((name) => `correlationFilter.${name}`),
    { default: "" },
  ),
  "correlationFilter.properties": { default: {} },
  filterType: filtering((type) => lowerCase(type) !== "sqlfilter", "sqlFilter"),
  sqlFilter: {
    atomic: true,
    ...filtering((filter) => asJsonObject(filter).sqlExpression !== "1=1", "correlationFilter"),
  },
};
