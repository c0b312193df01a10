apiVersion: sfn.services.k8s.aws/v1alpha1
kind: StateMachine
metadata: { name: machine }
spec:
  name: of-$(name)
  definition: '{"StartAt":"Done","States":{"Done":{"Type":"Succeed"}}}'
  roleARN: arn:aws:iam::123456789012:role/steps
---
apiVersion: sfn.services.k8s.aws/v1alpha1
kind: StateMachineAlias
metadata: { name: canary }
spec:
  name: $(name)
  description: Production
  routingConfiguration:
    - { stateMachineVersionARN: "$(machine.status.ackResourceMetadata.arn):1", weight: 90 }
    - { stateMachineVersionARN: "$(machine.status.ackResourceMetadata.arn):2", weight: 10 }
test:
  edits:
    routingConfiguration:
      to: [{ stateMachineVersionARN: "$(machine.status.ackResourceMetadata.arn):2", weight: 100 }]
---
harmlessResets: [description, routingConfiguration]
