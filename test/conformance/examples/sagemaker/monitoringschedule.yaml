apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: MonitoringSchedule
metadata: { name: named }
spec:
  monitoringScheduleName: $(name)
  monitoringScheduleConfig:
    scheduleConfig: { scheduleExpression: "cron(0 * ? * * *)" }
    monitoringJobDefinitionName: churn
    monitoringType: DataQuality
test:
  fill: { except: [monitoringScheduleConfig.monitoringJobDefinition] }
---
apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: MonitoringSchedule
metadata: { name: inline }
spec:
  monitoringScheduleName: $(name)
  monitoringScheduleConfig:
    scheduleConfig: { scheduleExpression: "cron(0 * ? * * *)" }
    monitoringJobDefinition: { roleARN: "arn:aws:iam::123456789012:role/sagemaker" }
test:
  fill: { except: [monitoringScheduleConfig.monitoringJobDefinitionName] }
---
harmlessResets:
  - monitoringScheduleConfig.monitoringJobDefinition.environment
  - monitoringScheduleConfig.monitoringJobDefinition.monitoringAppSpecification
  - monitoringScheduleConfig.monitoringJobDefinition.monitoringInputs
  - monitoringScheduleConfig.monitoringJobDefinition.monitoringOutputConfig
