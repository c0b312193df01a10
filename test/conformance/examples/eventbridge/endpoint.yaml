apiVersion: eventbridge.services.k8s.aws/v1alpha1
kind: Endpoint
metadata: { name: orders }
spec:
  name: $(name)
  description: Orders
  eventBuses:
    - eventBusARN: arn:aws:events:us-west-2:123456789012:event-bus/orders
    - eventBusARN: arn:aws:events:us-east-1:123456789012:event-bus/orders
  replicationConfig: { state: DISABLED }
  roleARN: arn:aws:iam::123456789012:role/replication
  routingConfig:
    failoverConfig:
      primary: { healthCheck: "arn:aws:route53:::healthcheck/1dc6d4f8-5ec8-4089-8b2d-692eef46316b" }
      secondary: { route: us-east-1 }
test:
  edits:
    eventBuses:
      to:
        - eventBusARN: arn:aws:events:us-west-2:123456789012:event-bus/sales
        - eventBusARN: arn:aws:events:us-east-1:123456789012:event-bus/sales
---
harmlessResets: [description, eventBuses, replicationConfig]
withoutParent: An endpoint spans the buses of two regions, and belongs to neither
