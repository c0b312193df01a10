apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: AgentRuntime
metadata: { name: container }
spec:
  agentRuntimeName: $(name)
  roleARN: "arn:aws:iam::123456789012:role/agent"
  agentRuntimeArtifact:
    { containerConfiguration: { containerURI: "123456789012.dkr.ecr.us-east-1.amazonaws.com/agent:1" } }
  networkConfiguration: { networkMode: VPC }
  authorizerConfiguration:
    {
      customJWTAuthorizer:
        {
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
apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: AgentRuntime
metadata: { name: code }
spec:
  agentRuntimeName: $(name)
  roleARN: "arn:aws:iam::123456789012:role/agent"
  agentRuntimeArtifact:
    {
      codeConfiguration:
        {
          code: { s3: { bucket: code, prefix: agent.zip, versionID: "1" } },
          entryPoint: [main.py],
          runtime: PYTHON_3_12,
        },
    }
  networkConfiguration: { networkMode: PUBLIC }
---
harmlessResets:
  [description, environmentVariables, lifecycleConfiguration, protocolConfiguration, requestHeaderConfiguration]
