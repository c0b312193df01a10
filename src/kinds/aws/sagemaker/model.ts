import type { CreateModelInput, DescribeModelOutput } from "@aws-sdk/client-sagemaker";
import { named, ROLE, SECRETS } from "./rules.ts";
import { invalid, sagemaker } from "./service.ts";

export default sagemaker.resource<CreateModelInput, DescribeModelOutput, "ModelName">("Model", {
  description: "A SageMaker model: the containers and artifacts that serve predictions.",
  id: named("ModelName"),
  errors: { absent: [invalid("Could not find model (?!data|package)")] },
  fields: {
    // The containers of an inference pipeline run in order.
    Containers: { unordered: false, members: { Environment: SECRETS } },
    ExecutionRoleArn: ROLE,
    "PrimaryContainer.Environment": SECRETS,
  },

  create: "createModel",
  read: { op: "describeModel", arn: "ModelArn", uid: "CreationTime" },
  delete: "deleteModel",
  list: { op: "listModels", at: "Models" },
});
