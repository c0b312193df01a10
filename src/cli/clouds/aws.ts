import type { ServiceKind } from "../../clouds/aws/definition.ts";
import { quotasOf } from "../../clouds/aws/quotas.ts";
import type { Kind } from "../../kind/kind.ts";
import { awsChecks } from "../../providers/aws/doctor/checks.ts";
import type { RateLimits } from "../../providers/aws/limiters.ts";
import { offlineAwsProvider } from "../../providers/aws/offline/provider.ts";
import { AwsProvider, type AwsProviderOptions } from "../../providers/aws/provider.ts";
import { runtimeRunnables } from "../../providers/aws/runtime/runnables.ts";
import { UserError } from "../../util/user-error.ts";
import type { AwsFlags } from "../flags/common.ts";
import { featureGatesOf } from "../flags/feature-gates.ts";
import { BATCHED_KIND_WORKERS, BUSY_SERVICE_WORKERS, type RunFlags } from "../run/flags.ts";
import type { CloudFactory, CloudSetup } from "./cloud.ts";
import { ackSettings } from "./dialect-options.ts";

export const awsCloud: CloudFactory = {
  setUp,
  checkFlags: awsSettings,
  offlineProvider: (flags, dryRun) =>
    offlineAwsProvider(
      {
        aws: () => awsSettings(flags),
        ack: ackSettings(flags, dryRun.cluster),
        roles: roleSettings(flags),
        limits: rateLimits(flags),
      },
      dryRun,
    ),
  doctorChecks: (flags) =>
    awsChecks({
      aws: () => awsSettings(flags),
      ack: (cluster) => ackSettings(flags, cluster),
      roles: roleSettings(flags),
      crossNamespace: flags.enableCrossNamespace,
      fieldExports: flags.enableFieldExportReconciler,
    }),
};

function setUp(flags: RunFlags): CloudSetup {
  const aws = awsSettings(flags);
  const start: CloudSetup["start"] = (cluster, kinds, calls) => {
    const provider = new AwsProvider({
      kinds,
      aws,
      ack: ackSettings(flags, cluster),
      roles: roleSettings(flags),
      calls: { ...calls, ...rateLimits(flags) },
    });
    const options = { crossNamespace: flags.enableCrossNamespace, fieldExports: flags.enableFieldExportReconciler };
    return { provider, runnables: [provider.watchRoles, provider.watchOutputs, ...runtimeRunnables(options)] };
  };
  return { workersOf, start };
}

/**
 * A kind with unique names reads before each create, so the rate limiter paces its claims. For other kinds all workers
 * could store their claims at once, and at the lowest rate the last create would be sent after its claim's grace period.
 */
function workersOf(kind: Kind): number | undefined {
  if ((kind as ServiceKind).batched) return BATCHED_KIND_WORKERS;
  const hasQuotas = Boolean(quotasOf((kind as ServiceKind).service.actionPrefix)?.length);
  return kind.createRecovery === "key" && !hasQuotas ? BUSY_SERVICE_WORKERS : undefined;
}

function awsSettings(flags: AwsFlags): AwsProviderOptions["aws"] {
  if (!flags.awsRegion)
    throw new UserError(
      "No AWS region is set. Give --aws-region, or set AWS_REGION. For Azure alone, give --services azure.",
    );
  const [endpoint, identityEndpoint] = [flags.awsEndpointUrl || undefined, flags.awsIdentityEndpointUrl || undefined];
  const unsafe = [endpoint, identityEndpoint].find((url) => url?.startsWith("http:"));
  if (unsafe && !flags.allowUnsafeAwsEndpointUrls) {
    throw new UserError(`The endpoint ${unsafe} has no TLS. Use https, or give --allow-unsafe-aws-endpoint-urls.`);
  }
  const transport = { usePathStyle: flags.awsEndpointUsePathStyle, requestTimeout: flags.httpClientTimeout };
  return {
    region: flags.awsRegion,
    endpoint,
    identityEndpoint,
    allowUnsafeEndpoints: flags.allowUnsafeAwsEndpointUrls,
    ...transport,
  };
}

function rateLimits(flags: AwsFlags): RateLimits {
  return { rateLimit: flags.awsRateLimit, serviceRateLimits: Object.fromEntries(flags.awsServiceRateLimit) };
}

function roleSettings(flags: AwsFlags): AwsProviderOptions["roles"] {
  const gates = featureGatesOf(flags.featureGates);
  return {
    accountMap: flags.enableCarm,
    teamMap: gates.TeamLevelCARM,
    serviceKeys: gates.ServiceLevelCARM,
    selectors: gates.IAMRoleSelector,
    systemNamespace: process.env.ACK_SYSTEM_NAMESPACE || "ack-system",
  };
}
