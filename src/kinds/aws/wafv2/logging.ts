/* A web ACL's logging, which has calls of its own. */
import type { LoggingConfiguration, WAFV2 } from "@aws-sdk/client-wafv2";
import { type Aws, type AwsChange, oneOf, type RulesOf, unless } from "moorline";
import { fieldToMatch } from "./rules.ts";
import { ABSENT, arnOf, type WafId } from "./service.ts";

interface Spec {
  LoggingConfiguration?: LoggingConfiguration;
}

function withoutDestination({ LoggingConfiguration: config }: Spec): string | undefined {
  return config?.LogDestinationConfigs?.length ? undefined : "logging has no destination";
}

function withoutFilters(spec: Spec): string | undefined {
  return (
    withoutDestination(spec) ??
    (spec.LoggingConfiguration?.LoggingFilter?.Filters?.length ? undefined : "there is no filter")
  );
}

export const loggingRules: RulesOf<LoggingConfiguration, Spec> = {
  LogDestinationConfigs: { protects: true },
  LoggingFilter: {
    members: { DefaultBehavior: { ignoreWhen: withoutFilters }, Filters: { ignoreWhen: withoutDestination } },
  },
  // The other scopes belong to Security Lake and CloudWatch.
  LogScope: { default: "CUSTOMER", validate: oneOf("CUSTOMER") },
  LogType: { default: "WAF_LOGS", validate: oneOf("WAF_LOGS") },
  ManagedByFirewallManager: { default: false, ignoreWhen: () => "only Firewall Manager sets it" },
  RedactedFields: { unordered: true, protects: true, members: fieldToMatch, ignoreWhen: withoutDestination },
  ResourceArn: { ignoreWhen: () => "it is always the web ACL's own ARN" },
};

export const logging = {
  async read(aws: Aws<WAFV2>, id: WafId): Promise<Spec> {
    const reply = await unless(ABSENT, aws.client.getLoggingConfiguration({ ResourceArn: arnOf("webacl")(aws, id) }));
    return { LoggingConfiguration: reply?.LoggingConfiguration };
  },

  write(aws: Aws<WAFV2>, id: WafId, { whole }: AwsChange<Spec>): Promise<unknown> {
    const ResourceArn = arnOf("webacl")(aws, id);
    if (withoutDestination(whole)) return unless(ABSENT, aws.client.deleteLoggingConfiguration({ ResourceArn }));
    const { LogDestinationConfigs, LoggingFilter: filter, RedactedFields } = whole.LoggingConfiguration ?? {};
    const LoggingFilter = withoutFilters(whole) ? undefined : filter;
    return aws.client.putLoggingConfiguration({
      LoggingConfiguration: { ResourceArn, LogDestinationConfigs, LoggingFilter, RedactedFields },
    });
  },
};
