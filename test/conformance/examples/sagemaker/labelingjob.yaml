apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: LabelingJob
metadata: { name: reviews }
spec:
  labelingJobName: $(name)
  roleARN: arn:aws:iam::123456789012:role/sagemaker
  labelAttributeName: sentiment
  inputConfig: { dataSource: { s3DataSource: { manifestS3URI: "s3://data/reviews.manifest" } } }
  outputConfig: { s3OutputPath: "s3://data/labels" }
  humanTaskConfig:
    workteamARN: arn:aws:sagemaker:us-west-2:123456789012:workteam/private-crowd/raters
    uiConfig: { uiTemplateS3URI: "s3://data/rating.liquid" }
    taskTitle: Rate a review
    taskDescription: Say whether the review is friendly
    numberOfHumanWorkersPerDataObject: 3
    taskTimeLimitInSeconds: 300
test:
  fill: {}
---
undeletable: The record of a job that has ended is kept
withoutUid: A job's record keeps its name, so no step can make a later job of that name
