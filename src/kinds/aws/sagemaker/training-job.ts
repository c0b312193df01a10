import type { CreateTrainingJobRequest, DescribeTrainingJobResponse } from "@aws-sdk/client-sagemaker";
import { including, JOB_OWNERS, jobState, KEY, named, ROLE, SECRETS } from "./rules.ts";
import { invalid, sagemaker } from "./service.ts";

export default sagemaker.resource<CreateTrainingJobRequest, DescribeTrainingJobResponse, "TrainingJobName">(
  "TrainingJob",
  {
    description: "A SageMaker job that trains a model.",
    id: named("TrainingJobName"),
    lasting: true,
    errors: { absent: [invalid("Requested resource not found")] },
    fields: {
      // A built-in algorithm brings its own metrics.
      "AlgorithmSpecification.MetricDefinitions": including,
      Environment: SECRETS,
      "OutputDataConfig.KmsKeyId": KEY,
      ResourceConfig: {
        immutable: true,
        members: { KeepAlivePeriodInSeconds: { immutable: false }, VolumeKmsKeyId: KEY },
      },
      RoleArn: ROLE,
    },

    create: "createTrainingJob",
    read: {
      op: "describeTrainingJob",
      arn: "TrainingJobArn",
      uid: "CreationTime",
      map: (job) => jobState(job.TrainingJobStatus, job.FailureReason),
    },
    update: [
      {
        op: "updateTrainingJob",
        fields: ["ResourceConfig"],
        input: ({ whole }) => ({
          ResourceConfig: { KeepAlivePeriodInSeconds: whole.ResourceConfig?.KeepAlivePeriodInSeconds },
        }),
      },
    ],
    delete: "stopTrainingJob",
    list: { op: "listTrainingJobs", at: "TrainingJobSummaries", managedBy: JOB_OWNERS },
  },
);
