apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: Gateway
metadata: { name: gateway }
spec:
  name: $(name)
  roleARN: "arn:aws:iam::123456789012:role/agent"
  protocolType: MCP
  authorizerType: AWS_IAM
---
apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: GatewayTarget
metadata: { name: function }
spec:
  name: $(name)
  gatewayIdentifierRef: { from: { name: gateway } }
  targetConfiguration:
    {
      mcp:
        {
          lambda:
            {
              lambdaARN: "arn:aws:lambda:us-east-1:123456789012:function:orders",
              toolSchema:
                {
                  inlinePayload: [{ name: find, inputSchema: '{"type":"object"}', outputSchema: '{"type":"string"}' }],
                },
            },
        },
    }
  credentialProviderConfigurations:
    [
      { credentialProvider: { apiKeyCredentialProvider: {} }, credentialProviderType: API_KEY },
      { credentialProvider: { oauthCredentialProvider: {} }, credentialProviderType: OAUTH },
    ]
  privateEndpoint: { managedVPCResource: {} }
test:
  fill: {}
---
apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: GatewayTarget
metadata: { name: stored }
spec:
  name: $(name)
  gatewayIdentifierRef: { from: { name: gateway } }
  targetConfiguration:
    {
      mcp:
        {
          lambda:
            {
              lambdaARN: "arn:aws:lambda:us-east-1:123456789012:function:orders",
              toolSchema: { s3: { uri: "s3://schemas/shop.json", bucketOwnerAccountID: "123456789012" } },
            },
        },
    }
---
apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: GatewayTarget
metadata: { name: server }
spec:
  name: $(name)
  gatewayIdentifierRef: { from: { name: gateway } }
  targetConfiguration: { mcp: { mcpServer: { endpoint: "https://example.com/mcp" } } }
  privateEndpoint: { selfManagedLatticeResource: { resourceConfigurationIdentifier: rcfg-0123456789abcdef0 } }
---
apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: GatewayTarget
metadata: { name: rest }
spec:
  name: $(name)
  gatewayIdentifierRef: { from: { name: gateway } }
  targetConfiguration:
    {
      mcp:
        {
          apiGateway:
            {
              restAPIID: abc123,
              stage: live,
              apiGatewayToolConfiguration:
                {
                  toolFilters: [{ filterPath: /orders, methods: [GET] }],
                  toolOverrides: [{ name: orders, description: Lists orders, path: /orders, method: GET }],
                },
            },
        },
    }
---
apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: GatewayTarget
metadata: { name: openapi }
spec:
  name: $(name)
  gatewayIdentifierRef: { from: { name: gateway } }
  targetConfiguration:
    { mcp: { openAPISchema: { s3: { uri: "s3://schemas/shop.json", bucketOwnerAccountID: "123456789012" } } } }
---
apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: GatewayTarget
metadata: { name: openapi-inline }
spec:
  name: $(name)
  gatewayIdentifierRef: { from: { name: gateway } }
  targetConfiguration: { mcp: { openAPISchema: { inlinePayload: "openapi: 3.0.0" } } }
---
apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: GatewayTarget
metadata: { name: smithy }
spec:
  name: $(name)
  gatewayIdentifierRef: { from: { name: gateway } }
  targetConfiguration:
    { mcp: { smithyModel: { s3: { uri: "s3://schemas/shop.json", bucketOwnerAccountID: "123456789012" } } } }
---
apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: GatewayTarget
metadata: { name: smithy-inline }
spec:
  name: $(name)
  gatewayIdentifierRef: { from: { name: gateway } }
  targetConfiguration: { mcp: { smithyModel: { inlinePayload: '{"smithy":"2.0"}' } } }
---
harmlessResets: [description, metadataConfiguration]
