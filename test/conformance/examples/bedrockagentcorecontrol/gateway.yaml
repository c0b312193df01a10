apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: Gateway
metadata: { name: tools }
spec:
  name: $(name)
  roleARN: "arn:aws:iam::123456789012:role/agent"
  protocolType: MCP
  authorizerType: CUSTOM_JWT
  authorizerConfiguration:
    {
      customJWTAuthorizer:
        {
          discoveryURL: "https://example.com/.well-known/openid-configuration",
          customClaims:
            [
              { authorizingClaimMatchValue: { claimMatchValue: { matchValueString: staff } } },
              { authorizingClaimMatchValue: { claimMatchValue: { matchValueStringList: [staff] } } },
            ],
        },
    }
test:
  fill: {}
---
harmlessResets: [description, exceptionLevel]
excused:
  The API has one value: [spec.protocolType, spec.exceptionLevel]
