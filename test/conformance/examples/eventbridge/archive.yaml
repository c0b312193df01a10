apiVersion: eventbridge.services.k8s.aws/v1alpha1
kind: EventBus
metadata: { name: bus }
spec: { name: source-of-$(name) }
---
apiVersion: eventbridge.services.k8s.aws/v1alpha1
kind: Archive
metadata: { name: filtered }
spec:
  name: $(name)
  eventSourceRef: { from: { name: bus } }
  description: Orders
  eventPattern: '{"source":["shop"]}'
  retentionDays: 30
test:
  edits: { eventPattern: { to: '{"source":["till"]}' }, retentionDays: { to: 90 } }
---
excused:
  No field of the spec sets this key: [status.kmsKeyIdentifier]
  EventBridge gives a reason only when it fails or disables an archive: [status.stateReason]
harmlessResets: [description, eventPattern, retentionDays]
