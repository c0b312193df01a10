apiVersion: sns.services.k8s.aws/v1alpha1
kind: PlatformApplication
metadata: { name: application }
spec: { name: $(name), platform: GCM, platformCredential: key }
---
apiVersion: sns.services.k8s.aws/v1alpha1
kind: PlatformEndpoint
metadata: { name: gcm }
spec:
  platformApplicationARN: $(application.status.ackResourceMetadata.arn)
  token: device-1
  customUserData: Ada
  enabled: "false"
test:
  edits: { token: { to: device-2 } }
---
withoutUid: SNS assigns its id, and shows no creation time
withoutParent: Its application takes no tags
harmlessResets: [customUserData, enabled]
