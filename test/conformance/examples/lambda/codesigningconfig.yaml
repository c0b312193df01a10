apiVersion: lambda.services.k8s.aws/v1alpha1
kind: CodeSigningConfig
metadata: { name: releases }
spec:
  description: $(name)
  allowedPublishers:
    signingProfileVersionARNs:
      - arn:aws:signer:us-west-2:123456789012:/signing-profiles/releases/a1b2c3d4e5
      - arn:aws:signer:us-west-2:123456789012:/signing-profiles/hotfixes/f6g7h8i9j0
  codeSigningPolicies: { untrustedArtifactOnDeployment: Enforce }
  tags: { stage: test, team: blue }
test:
  edits: { allowedPublishers.signingProfileVersionARNs: { removed: $(required) } }
---
harmlessResets: [allowedPublishers, description]
