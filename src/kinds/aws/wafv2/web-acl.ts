import type {
  CreateWebACLRequest,
  GetWebACLResponse,
  LoggingConfiguration,
  RequestBodyAssociatedResourceTypeConfig,
  WebACL,
} from "@aws-sdk/client-wafv2";
import { asJsonObject, type Json } from "moorline";
import { logging, loggingRules } from "./logging.ts";
import { marker, rules, rulesToSend, unlessBlank } from "./rules.ts";
import { arnOf, isShields, LOCK_TOKEN, listed, type WafId, wafv2 } from "./service.ts";

interface Spec extends CreateWebACLRequest {
  /** Settings for the resources that the web ACL protects. */
  AssociationConfig?: {
    /** How much of a request's body is inspected, by the type of resource. */
    RequestBody?: Record<string, RequestBodyAssociatedResourceTypeConfig>;
  };
  /** Where the web ACL logs its requests, and which of them. */
  LoggingConfiguration?: LoggingConfiguration;
}

type Status = Pick<WebACL, "Id" | "Capacity"> & GetWebACLResponse;

const immunity = { default: 300, protects: (seconds: Json) => Number(seconds) < 300 };

export default wafv2.resource<Spec, Status, WafId>("WebACL", {
  description: "A web ACL of AWS WAF: the rules that allow or block the requests to a resource.",
  id: { assigned: "Id", within: ["Name", "Scope"], scan: {} },
  arn: arnOf("webacl"),
  revision: LOCK_TOKEN,
  fields: {
    "AssociationConfig.RequestBody": { protects: true },
    "CaptchaConfig.ImmunityTimeProperty.ImmunityTime": immunity,
    "ChallengeConfig.ImmunityTimeProperty.ImmunityTime": immunity,
    DefaultAction: { members: { Allow: marker, Block: marker } },
    Description: { default: "" },
    LoggingConfiguration: { members: loggingRules },
    Rules: { ...rules, protectedItems: shieldsRules },
    TokenDomains: { unordered: true },
  },

  create: { op: "createWebACL", at: "Summary", input: settingsOf },
  read: { op: "getWebACL", map: ({ WebACL }) => ({ spec: WebACL, status: WebACL }) },
  update: [
    {
      fields: "others",
      async write({ client }, id, change) {
        const { WebACL: live, LockToken } = await client.getWebACL(id);
        const { ApplicationConfig, DataProtectionConfig, MonetizationConfig, OnSourceDDoSProtectionConfig } =
          live ?? {};
        const kept = { ApplicationConfig, DataProtectionConfig, MonetizationConfig, OnSourceDDoSProtectionConfig };
        const Rules = rulesToSend(change, live?.Rules);
        return client.updateWebACL({ ...kept, ...settingsOf(change.whole), ...id, LockToken, Rules });
      },
    },
    { fields: ["LoggingConfiguration"], ...logging },
  ],
  delete: "deleteWebACL",
  list: (aws) =>
    listed(
      aws,
      (request) => aws.client.listWebACLs(request),
      (page) => page.WebACLs,
    ),
});

function settingsOf(spec: Spec): Omit<CreateWebACLRequest, "Name" | "Scope"> {
  const { CaptchaConfig, ChallengeConfig, DefaultAction, VisibilityConfig } = spec;
  return {
    ...{ CaptchaConfig, ChallengeConfig, DefaultAction, VisibilityConfig },
    AssociationConfig: unlessBlank(spec.AssociationConfig?.RequestBody) && spec.AssociationConfig,
    CustomResponseBodies: unlessBlank(spec.CustomResponseBodies),
    Description: unlessBlank(spec.Description),
    TokenDomains: unlessBlank(spec.TokenDomains),
  };
}

/** Shield Advanced adds a rule of its own, without which it cannot mitigate attacks. */
function shieldsRules(wanted: Json[], live: Json[]): Record<string, Json> {
  const nameOf = (rule: Json): string => String(asJsonObject(rule).name);
  const kept = live.filter((rule) => isShields(nameOf(rule)) && !wanted.map(nameOf).includes(nameOf(rule)));
  return Object.fromEntries(kept.map((rule) => [nameOf(rule), rule]));
}
