import type { CreateModelPackageGroupInput, DescribeModelPackageGroupOutput } from "@aws-sdk/client-sagemaker";
import { named } from "./rules.ts";
import { invalid, sagemaker } from "./service.ts";

export default sagemaker.resource<
  CreateModelPackageGroupInput,
  DescribeModelPackageGroupOutput,
  "ModelPackageGroupName"
>("ModelPackageGroup", {
  description: "A group of a model's versions in the SageMaker Model Registry.",
  id: named("ModelPackageGroupName"),
  lasting: true,
  errors: { absent: [invalid("Model ?Package ?Group .*does not exist")] },

  create: "createModelPackageGroup",
  read: {
    op: "describeModelPackageGroup",
    arn: "ModelPackageGroupArn",
    uid: "CreationTime",
    state: {
      at: "ModelPackageGroupStatus",
      ready: ["Completed"],
      failed: ["Failed", "DeleteFailed"],
      deleting: ["Deleting"],
    },
  },
  delete: "deleteModelPackageGroup",
  list: { op: "listModelPackageGroups", at: "ModelPackageGroupSummaryList" },
});
