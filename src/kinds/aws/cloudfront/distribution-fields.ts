import type { CacheBehavior, CreateDistributionRequest, DistributionConfig, Origin } from "@aws-sdk/client-cloudfront";
import type { RulesOf } from "moorline";
import { section } from "./config.ts";

type Spec = CreateDistributionRequest;

const set = { members: { Items: { unordered: true } } };
const text = { default: "" };
const guard = { default: "", protects: true };

/** Without signers, anybody may fetch the content. */
const signers = {
  members: { Enabled: { default: false, protects: true }, Items: { unordered: true, protects: true } },
};

const behavior: RulesOf<Omit<CacheBehavior, "PathPattern">, Spec> = {
  AllowedMethods: {
    members: {
      Items: { unordered: true, default: ["GET", "HEAD"] },
      CachedMethods: { members: { Items: { unordered: true, default: ["GET", "HEAD"] } } },
    },
  },
  CachePolicyId: text,
  Compress: { default: false },
  FieldLevelEncryptionId: guard,
  ForwardedValues: {
    members: { Cookies: { members: { WhitelistedNames: set } }, Headers: set, QueryStringCacheKeys: set },
  },
  OriginRequestPolicyId: text,
  RealtimeLogConfigArn: guard,
  ResponseHeadersPolicyId: text,
  SmoothStreaming: { default: false },
  TrustedKeyGroups: signers,
  TrustedSigners: signers,
};

const origin: RulesOf<Origin, Spec> = {
  // An origin often tells CloudFront from other callers by a secret header.
  "CustomHeaders.Items.HeaderValue": { sensitive: true },
  "CustomOriginConfig.HTTPSPort": { name: "httpSPort" },
  "CustomOriginConfig.OriginMtlsConfig": { protects: true, loweredBy: "the origin under another id" },
  OriginAccessControlId: text,
  OriginPath: text,
};

export const distributionRules: RulesOf<DistributionConfig, Spec> = {
  Aliases: set,
  // The first behavior that matches a path wins.
  CacheBehaviors: { members: { Items: { unordered: false, itemKey: "pathPattern", members: behavior } } },
  CacheTagConfig: section,
  Comment: text,
  ConnectionFunctionAssociation: { ...section, protects: true },
  ConnectionMode: { immutable: true, default: "direct" },
  ContinuousDeploymentPolicyId: text,
  DefaultCacheBehavior: { members: behavior },
  // Without a root object, a request for the root may list a bucket.
  DefaultRootObject: guard,
  Logging: {
    members: {
      Bucket: guard,
      Enabled: { default: false, protects: true },
      IncludeCookies: { default: false },
      Prefix: text,
    },
  },
  // The first member is the primary origin.
  "OriginGroups.Items.Members.Items": { unordered: false },
  Origins: { members: { Items: { itemKey: "id", members: origin } } },
  "Restrictions.GeoRestriction.Items": { unordered: true, protects: true },
  "Restrictions.GeoRestriction.RestrictionType": { default: "none", protects: true },
  Staging: { immutable: true, default: false },
  ViewerCertificate: {
    members: {
      // CloudFront derives these deprecated members from the others, so an adopted spec would contradict its next edit.
      Certificate: { volatile: true },
      CertificateSource: { volatile: true },
      MinimumProtocolVersion: { ignoreWhen: usesDefaultCertificate },
      SSLSupportMethod: { ignoreWhen: usesDefaultCertificate },
    },
  },
  WebACLId: guard,
};

function usesDefaultCertificate({ DistributionConfig: config }: Partial<Spec>): string | undefined {
  return config?.ViewerCertificate?.CloudFrontDefaultCertificate
    ? "CloudFront chooses it for its default certificate"
    : undefined;
}
