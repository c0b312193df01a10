apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: Endpoint
metadata: { name: blue-green }
spec:
  endpointName: $(name)
  endpointConfigName: churn
  deploymentConfig:
    autoRollbackConfiguration: { alarms: [{ alarmName: errors }] }
    blueGreenUpdatePolicy:
      maximumExecutionTimeoutInSeconds: 1800
      terminationWaitInSeconds: 60
      trafficRoutingConfiguration:
        type_: CANARY
        waitIntervalInSeconds: 300
        canarySize: { type_: CAPACITY_PERCENT, value: 10 }
        linearStepSize: { type_: CAPACITY_PERCENT, value: 20 }
test:
  fill: {}
---
apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: Endpoint
metadata: { name: rolling }
spec:
  endpointName: $(name)
  endpointConfigName: churn
  deploymentConfig:
    rollingUpdatePolicy:
      maximumExecutionTimeoutInSeconds: 1800
      waitIntervalInSeconds: 300
      maximumBatchSize: { type_: INSTANCE_COUNT, value: 1 }
      rollbackMaximumBatchSize: { type_: INSTANCE_COUNT, value: 2 }
