apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: Harness
metadata: { name: assistant }
spec:
  harnessName: $(name)
  executionRoleARN: "arn:aws:iam::123456789012:role/agent"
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
  model: { bedrockModelConfig: { modelID: amazon.nova-pro-v1 } }
  memory: { agentCoreMemoryConfiguration: {} }
  truncation: { strategy: sliding_window, config: { slidingWindow: {} } }
  skills: [{ path: /skills }, { s3: {} }, { git: {} }, { awsSkills: {} }]
  tools:
    - { name: browser, type: agentcore_browser, config: { agentCoreBrowser: {} } }
    - { name: code, type: agentcore_code_interpreter, config: { agentCoreCodeInterpreter: {} } }
    - { name: signed, type: agentcore_gateway, config: { agentCoreGateway: { outboundAuth: { awsIAM: {} } } } }
    - { name: open, type: agentcore_gateway, config: { agentCoreGateway: { outboundAuth: { none: {} } } } }
    - { name: oauth, type: agentcore_gateway, config: { agentCoreGateway: { outboundAuth: { oauth: {} } } } }
    - { name: ask, type: inline_function, config: { inlineFunction: {} } }
    - { name: remote, type: remote_mcp, config: { remoteMcp: {} } }
test:
  fill: {}
---
apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: Harness
metadata: { name: gemini }
spec:
  harnessName: $(name)
  executionRoleARN: "arn:aws:iam::123456789012:role/agent"
  model:
    {
      geminiModelConfig:
        {
          modelID: gemini,
          apiKeyARN: "arn:aws:bedrock-agentcore:us-east-1:123456789012:token-vault/default/apikeycredentialprovider/model",
          maxTokens: 1000,
          temperature: 0.7,
          topP: 0.9,
          topK: 5,
        },
    }
  memory: { disabled: {} }
  truncation:
    {
      strategy: summarization,
      config: { summarization: { preserveRecentMessages: 5, summarizationSystemPrompt: Be brief, summaryRatio: 0.3 } },
    }
---
apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: Harness
metadata: { name: lite }
spec:
  harnessName: $(name)
  executionRoleARN: "arn:aws:iam::123456789012:role/agent"
  model:
    {
      liteLlmModelConfig:
        {
          modelID: lite,
          apiBase: "https://example.com",
          apiKeyARN: "arn:aws:bedrock-agentcore:us-east-1:123456789012:token-vault/default/apikeycredentialprovider/model",
          maxTokens: 1000,
          temperature: 0.7,
          topP: 0.9,
        },
    }
  memory:
    {
      managedMemoryConfiguration:
        {
          arn: "arn:aws:bedrock-agentcore:us-east-1:123456789012:memory/own-0123456789",
          encryptionKeyARN: "arn:aws:kms:us-east-1:123456789012:key/1",
          eventExpiryDuration: 30,
          strategies: [SEMANTIC],
        },
    }
---
apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: Harness
metadata: { name: openai }
spec:
  harnessName: $(name)
  executionRoleARN: "arn:aws:iam::123456789012:role/agent"
  model:
    {
      openAiModelConfig:
        {
          modelID: gpt,
          apiFormat: responses,
          apiKeyARN: "arn:aws:bedrock-agentcore:us-east-1:123456789012:token-vault/default/apikeycredentialprovider/model",
          maxTokens: 1000,
          temperature: 0.7,
          topP: 0.9,
        },
    }
---
harmlessResets: [environmentVariables, skills, tools]
