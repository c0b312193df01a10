import type {
  CreateNotebookInstanceLifecycleConfigInput,
  DescribeNotebookInstanceLifecycleConfigOutput,
} from "@aws-sdk/client-sagemaker";
import { named, SECRETS } from "./rules.ts";
import { invalid, sagemaker } from "./service.ts";

export default sagemaker.resource<
  CreateNotebookInstanceLifecycleConfigInput,
  DescribeNotebookInstanceLifecycleConfigOutput,
  "NotebookInstanceLifecycleConfigName"
>("NotebookInstanceLifecycleConfig", {
  description: "The scripts that a SageMaker notebook instance runs when it is created or started.",
  id: named("NotebookInstanceLifecycleConfigName"),
  errors: { absent: [invalid(".*Lifecycle Config.* does not exist")] },
  fields: { "OnCreate.Content": SECRETS, "OnStart.Content": SECRETS },

  create: "createNotebookInstanceLifecycleConfig",
  read: {
    op: "describeNotebookInstanceLifecycleConfig",
    arn: "NotebookInstanceLifecycleConfigArn",
    uid: "CreationTime",
  },
  update: [{ op: "updateNotebookInstanceLifecycleConfig", fields: ["OnCreate", "OnStart"], send: "all" }],
  delete: "deleteNotebookInstanceLifecycleConfig",
  list: { op: "listNotebookInstanceLifecycleConfigs", at: "NotebookInstanceLifecycleConfigs" },
});
