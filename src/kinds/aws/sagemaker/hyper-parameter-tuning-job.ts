import type {
  CreateHyperParameterTuningJobRequest,
  DescribeHyperParameterTuningJobResponse,
} from "@aws-sdk/client-sagemaker";
import { asJsonObject, filterEntries, type Json } from "moorline";
import { including, jobState, KEY, named, ROLE } from "./rules.ts";
import { sagemaker } from "./service.ts";

const DEFINITION = {
  members: {
    "AlgorithmSpecification.MetricDefinitions": including,
    "OutputDataConfig.KmsKeyId": KEY,
    "ResourceConfig.VolumeKmsKeyId": KEY,
    RoleArn: ROLE,
    // SageMaker adds parameters of its own, which start with an underscore.
    StaticHyperParameters: {
      normalize: (map: Json): Json => filterEntries(asJsonObject(map), (name) => !name.startsWith("_")),
    },
  },
};

export default sagemaker.resource<
  CreateHyperParameterTuningJobRequest,
  DescribeHyperParameterTuningJobResponse,
  "HyperParameterTuningJobName"
>("HyperParameterTuningJob", {
  description: "A SageMaker job that searches for a model's best hyperparameters.",
  id: named("HyperParameterTuningJobName"),
  lasting: true,
  fields: {
    TrainingJobDefinition: DEFINITION,
    TrainingJobDefinitions: DEFINITION,
  },

  create: "createHyperParameterTuningJob",
  read: {
    op: "describeHyperParameterTuningJob",
    arn: "HyperParameterTuningJobArn",
    uid: "CreationTime",
    map: (job) => jobState(job.HyperParameterTuningJobStatus, job.FailureReason),
  },
  delete: "stopHyperParameterTuningJob",
  list: { op: "listHyperParameterTuningJobs", at: "HyperParameterTuningJobSummaries" },
});
