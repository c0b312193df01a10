import type { CreateProcessingJobRequest, DescribeProcessingJobResponse } from "@aws-sdk/client-sagemaker";
import { JOB_OWNERS, jobState, KEY, named, ROLE, SECRETS } from "./rules.ts";
import { invalid, sagemaker } from "./service.ts";

export default sagemaker.resource<CreateProcessingJobRequest, DescribeProcessingJobResponse, "ProcessingJobName">(
  "ProcessingJob",
  {
    description: "A SageMaker job that processes data or evaluates a model.",
    id: named("ProcessingJobName"),
    lasting: true,
    errors: { absent: [invalid("Could not find requested job")] },
    fields: {
      Environment: SECRETS,
      "ProcessingInputs.DatasetDefinition.AthenaDatasetDefinition.KmsKeyId": KEY,
      "ProcessingInputs.DatasetDefinition.RedshiftDatasetDefinition.KmsKeyId": KEY,
      "ProcessingOutputConfig.KmsKeyId": KEY,
      "ProcessingResources.ClusterConfig.VolumeKmsKeyId": KEY,
      RoleArn: ROLE,
    },

    create: "createProcessingJob",
    read: {
      op: "describeProcessingJob",
      arn: "ProcessingJobArn",
      uid: "CreationTime",
      map: (job) => jobState(job.ProcessingJobStatus, job.FailureReason),
    },
    delete: "stopProcessingJob",
    list: { op: "listProcessingJobs", at: "ProcessingJobSummaries", managedBy: JOB_OWNERS },
  },
);
