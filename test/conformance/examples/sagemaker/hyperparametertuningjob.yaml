apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: HyperParameterTuningJob
metadata: { name: churn }
spec:
  hyperParameterTuningJobName: $(name)
  hyperParameterTuningJobConfig:
    strategy: Bayesian
    resourceLimits: { maxNumberOfTrainingJobs: 10, maxParallelTrainingJobs: 2 }
  trainingJobDefinition:
    roleARN: arn:aws:iam::123456789012:role/sagemaker
    algorithmSpecification:
      { trainingImage: "123456789012.dkr.ecr.us-east-1.amazonaws.com/churn:1", trainingInputMode: File }
    outputDataConfig: { s3OutputPath: "s3://models/churn" }
    stoppingCondition: { maxRuntimeInSeconds: 3600 }
    staticHyperParameters: { rounds: "100" }
test:
  fill: {}
  immutable: { autotune.mode: Disabled }
---
undeletable: The record of a job that has ended is kept
withoutUid: A job's record keeps its name, so no step can make a later job of that name
extended: [trainingJobDefinition.staticHyperParameters]
