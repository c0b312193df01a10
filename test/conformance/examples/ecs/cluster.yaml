apiVersion: ecs.services.k8s.aws/v1alpha1
kind: Cluster
metadata: { name: fargate }
spec:
  name: $(name)
  capacityProviders: [FARGATE, FARGATE_SPOT]
  defaultCapacityProviderStrategy: [{ capacityProvider: FARGATE, base: 1, weight: 2 }]
  settings: [{ name: containerInsights, value: enabled }]
  configuration: { executeCommandConfiguration: { logging: OVERRIDE } }
  serviceConnectDefaults: { namespace: arn:aws:servicediscovery:us-west-2:123456789012:namespace/ns-shop }
test:
  fill: {}
  edits:
    settings: { to: [{ name: containerInsights, value: enhanced }], removed: $(left) }
---
apiVersion: ecs.services.k8s.aws/v1alpha1
kind: Cluster
metadata: { name: unlogged }
spec:
  name: $(name)
  configuration: { executeCommandConfiguration: { logging: DEFAULT } }
test:
  edits: { configuration.executeCommandConfiguration.logging: { to: NONE } }
---
withoutUid: ECS gives a cluster neither an id nor a creation time
harmlessResets: [capacityProviders, defaultCapacityProviderStrategy, serviceConnectDefaults, settings]
excused:
  The emulator has no attachments and no statistics: [status.attachments, status.attachmentsStatus, status.statistics]
