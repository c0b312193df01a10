/* UpdateDistribution refuses a configuration that lacks members which a create may omit, or that mixes alternatives. */
import type {
  CacheBehavior,
  DefaultCacheBehavior,
  DistributionConfig,
  Origin,
  ViewerCertificate,
} from "@aws-sdk/client-cloudfront";
import { Terminal } from "moorline";
import { withoutEmptySections } from "./config.ts";

const NONE = { Quantity: 0 };
const READS = { Quantity: 2, Items: ["GET", "HEAD"] };
const TIMEOUTS = { OriginKeepaliveTimeout: 5, OriginReadTimeout: 30 };

/** `whole` is the live configuration with the declared members laid over it. A list's items are only as declared. */
export function completed(
  whole: DistributionConfig,
  declared: Partial<DistributionConfig> = {},
  live: Partial<DistributionConfig> = {},
): DistributionConfig {
  const isStandard = whole.ConnectionMode !== "tenant-only";
  const complete = <Behavior extends DefaultCacheBehavior>(each: Behavior): Behavior =>
    completedBehavior(each, isStandard);
  const { CacheBehaviors, CustomErrorResponses, DefaultCacheBehavior: main, Origins } = whole;
  const errors = CustomErrorResponses?.Items?.map((each) => ({
    ...{ ErrorCachingMinTTL: 10, ResponseCode: "", ResponsePagePath: "" },
    ...each,
  }));
  return withoutEmptySections({
    ...whole,
    CacheBehaviors: { ...NONE, Items: CacheBehaviors?.Items?.map<CacheBehavior>(complete) },
    CustomErrorResponses: { ...NONE, Items: errors },
    DefaultCacheBehavior: main && complete(withOneCacheSetting(main, declared.DefaultCacheBehavior)),
    Origins: { ...NONE, Items: Origins?.Items?.map(completedOrigin) },
    ViewerCertificate: certificateOf(whole.ViewerCertificate, declared.ViewerCertificate, live.ViewerCertificate),
  });
}

function completedOrigin(origin: Origin): Origin {
  const { CustomOriginConfig: custom, S3OriginConfig: bucket, VpcOriginConfig: vpc } = origin;
  return {
    CustomHeaders: NONE,
    OriginPath: "",
    ...origin,
    CustomOriginConfig: custom && { ...TIMEOUTS, OriginSslProtocols: { Quantity: 1, Items: ["TLSv1.2"] }, ...custom },
    S3OriginConfig: bucket && { ...bucket, OriginAccessIdentity: bucket.OriginAccessIdentity ?? "" },
    VpcOriginConfig: vpc && { ...TIMEOUTS, ...vpc },
  };
}

/** A multi-tenant distribution takes neither smooth streaming nor trusted signers. */
function completedBehavior<Behavior extends DefaultCacheBehavior>(behavior: Behavior, isStandard: boolean): Behavior {
  const { AllowedMethods, ForwardedValues, MinTTL = 0 } = behavior;
  const DefaultTTL = behavior.DefaultTTL ?? Math.min(Math.max(MinTTL, 86_400), behavior.MaxTTL ?? Infinity);
  return {
    ...{ Compress: false, FieldLevelEncryptionId: "", FunctionAssociations: NONE, LambdaFunctionAssociations: NONE },
    ...(isStandard && { SmoothStreaming: false, TrustedSigners: { ...NONE, Enabled: false } }),
    ...(ForwardedValues && { MinTTL, DefaultTTL, MaxTTL: Math.max(DefaultTTL, 31_536_000) }),
    ...behavior,
    AllowedMethods: { ...READS, CachedMethods: READS, ...AllowedMethods },
    ForwardedValues: ForwardedValues && { Headers: NONE, QueryStringCacheKeys: NONE, ...ForwardedValues },
  };
}

/** A cache policy and the legacy settings exclude each other, so the declared one displaces the live other. */
function withOneCacheSetting(
  whole: DefaultCacheBehavior,
  declared: Partial<DefaultCacheBehavior> = {},
): DefaultCacheBehavior {
  const { CachePolicyId, DefaultTTL, ForwardedValues, MaxTTL, MinTTL } = declared;
  if (ForwardedValues) return { ...whole, CachePolicyId };
  return CachePolicyId ? { ...whole, DefaultTTL, ForwardedValues, MaxTTL, MinTTL } : whole;
}

/** A declared certificate displaces the live one, which a reply names in several members. */
function certificateOf(
  whole: ViewerCertificate | undefined,
  declared: ViewerCertificate = {},
  live: ViewerCertificate = {},
): ViewerCertificate | undefined {
  if (declared.CloudFrontDefaultCertificate) return declared;
  const { ACMCertificateArn, IAMCertificateId, Certificate: deprecated } = declared;
  const certificate = ACMCertificateArn || IAMCertificateId || deprecated;
  if (!certificate) return whole;
  if (deprecated && deprecated !== certificate)
    throw new Terminal(
      "spec.distributionConfig.viewerCertificate names two certificates. Remove its deprecated member certificate",
    );
  // The default certificate reads as TLSv1 on dedicated addresses, which would be weak and costly for another one.
  const kept: ViewerCertificate = live.CloudFrontDefaultCertificate
    ? { MinimumProtocolVersion: "TLSv1.2_2021", SSLSupportMethod: "sni-only" }
    : { MinimumProtocolVersion: live.MinimumProtocolVersion, SSLSupportMethod: live.SSLSupportMethod };
  return { ...kept, CloudFrontDefaultCertificate: false, ...declared };
}
