import type { CreateLabelingJobRequest, DescribeLabelingJobResponse } from "@aws-sdk/client-sagemaker";
import { jobState, KEY, named, ROLE } from "./rules.ts";
import { invalid, sagemaker } from "./service.ts";

export default sagemaker.resource<CreateLabelingJobRequest, DescribeLabelingJobResponse, "LabelingJobName">(
  "LabelingJob",
  {
    description: "A SageMaker Ground Truth job in which workers label data.",
    id: named("LabelingJobName"),
    lasting: true,
    errors: { absent: [invalid("(Could not find|.*labeling ?job.* (not found|does not exist))")] },
    fields: {
      "LabelingJobAlgorithmsConfig.LabelingJobResourceConfig.VolumeKmsKeyId": KEY,
      "OutputConfig.KmsKeyId": KEY,
      RoleArn: ROLE,
    },

    create: "createLabelingJob",
    read: {
      op: "describeLabelingJob",
      arn: "LabelingJobArn",
      uid: "CreationTime",
      map: (job) => jobState(job.LabelingJobStatus, job.FailureReason),
    },
    delete: "stopLabelingJob",
    list: { op: "listLabelingJobs", at: "LabelingJobSummaryList" },
  },
);
