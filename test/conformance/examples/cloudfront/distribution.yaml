apiVersion: cloudfront.services.k8s.aws/v1alpha1
kind: Distribution
metadata: { name: site }
spec:
  distributionConfig:
    comment: $(name)
    enabled: true
    aliases: { items: [www.example.com] }
    connectionMode: direct
    origins:
      items:
        - id: shop
          domainName: origin.example.com
          customOriginConfig: { httpPort: 80, httpSPort: 443, originProtocolPolicy: https-only }
    defaultCacheBehavior:
      targetOriginID: shop
      viewerProtocolPolicy: redirect-to-https
      allowedMethods: { items: [GET, HEAD, OPTIONS], cachedMethods: { items: [GET, HEAD, OPTIONS] } }
    cacheBehaviors:
      items:
        - pathPattern: /images/*
          targetOriginID: shop
          viewerProtocolPolicy: https-only
          allowedMethods: { items: [GET, HEAD], cachedMethods: { items: [GET, HEAD] } }
    viewerCertificate:
      acmCertificateARN: arn:aws:acm:us-east-1:123456789012:certificate/site
      minimumProtocolVersion: TLSv1.2_2021
      sslSupportMethod: sni-only
test:
  fill:
    except:
      - distributionConfig.defaultCacheBehavior.cachePolicyID
      - distributionConfig.viewerCertificate
---
apiVersion: cloudfront.services.k8s.aws/v1alpha1
kind: Distribution
metadata: { name: bucket }
spec:
  distributionConfig:
    comment: $(name)
    enabled: true
    origins:
      items: [{ id: bucket, domainName: site.s3.amazonaws.com, s3OriginConfig: { originAccessIdentity: "" } }]
    defaultCacheBehavior:
      targetOriginID: bucket
      viewerProtocolPolicy: https-only
      cachePolicyID: 658327ea-f89d-4fab-a63d-7e88639e58f6
    viewerCertificate: { iamCertificateID: ASCAEXAMPLE, cloudFrontDefaultCertificate: false }
---
extended: [distributionConfig.origins.items]
harmlessResets:
  - distributionConfig.aliases
  - distributionConfig.cacheBehaviors
  - distributionConfig.cacheTagConfig
  - distributionConfig.comment
  - distributionConfig.continuousDeploymentPolicyID
  - distributionConfig.customErrorResponses
  - distributionConfig.logging.includeCookies
  - distributionConfig.logging.prefix
  - distributionConfig.originGroups
  - distributionConfig.origins
  - distributionConfig.tenantConfig
  - distributionConfig.defaultCacheBehavior.allowedMethods
  - distributionConfig.defaultCacheBehavior.cachePolicyID
  - distributionConfig.defaultCacheBehavior.compress
  - distributionConfig.defaultCacheBehavior.forwardedValues
  - distributionConfig.defaultCacheBehavior.functionAssociations
  - distributionConfig.defaultCacheBehavior.lambdaFunctionAssociations
  - distributionConfig.defaultCacheBehavior.originRequestPolicyID
  - distributionConfig.defaultCacheBehavior.responseHeadersPolicyID
  - distributionConfig.defaultCacheBehavior.smoothStreaming
excused:
  They are deprecated spellings of the certificate:
    - spec.distributionConfig.viewerCertificate.certificate
    - spec.distributionConfig.viewerCertificate.certificateSource
  It excludes a certificate of one's own, so a case changes it:
    - spec.distributionConfig.viewerCertificate.cloudFrontDefaultCertificate
  The emulator has no signing keys and no ICP records:
    [status.activeTrustedKeyGroups, status.activeTrustedSigners, status.aliasICPRecordals]
