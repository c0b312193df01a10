import type { CreateTransformJobRequest, DescribeTransformJobResponse } from "@aws-sdk/client-sagemaker";
import { JOB_OWNERS, jobState, KEY, named, SECRETS } from "./rules.ts";
import { invalid, sagemaker } from "./service.ts";

export default sagemaker.resource<CreateTransformJobRequest, DescribeTransformJobResponse, "TransformJobName">(
  "TransformJob",
  {
    description: "A SageMaker job that runs a model over a data set.",
    id: named("TransformJobName"),
    lasting: true,
    errors: { absent: [invalid("Could not find requested job")] },
    fields: {
      Environment: SECRETS,
      "TransformOutput.KmsKeyId": KEY,
      "TransformResources.VolumeKmsKeyId": KEY,
    },

    create: "createTransformJob",
    read: {
      op: "describeTransformJob",
      arn: "TransformJobArn",
      uid: "CreationTime",
      map: (job) => jobState(job.TransformJobStatus, job.FailureReason),
    },
    delete: "stopTransformJob",
    list: { op: "listTransformJobs", at: "TransformJobSummaries", managedBy: JOB_OWNERS },
  },
);
