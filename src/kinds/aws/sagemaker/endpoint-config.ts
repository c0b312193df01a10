import type { CreateEndpointConfigInput, DescribeEndpointConfigOutput } from "@aws-sdk/client-sagemaker";
import { KEY, named, ROLE, USES_MODEL } from "./rules.ts";
import { invalid, sagemaker } from "./service.ts";

export default sagemaker.resource<CreateEndpointConfigInput, DescribeEndpointConfigOutput, "EndpointConfigName">(
  "EndpointConfig",
  {
    description: "The models and instances that a SageMaker endpoint deploys.",
    id: named("EndpointConfigName"),
    errors: { absent: [invalid("Could not find endpoint configuration")] },
    fields: {
      "AsyncInferenceConfig.OutputConfig.KmsKeyId": KEY,
      "DataCaptureConfig.KmsKeyId": KEY,
      ExecutionRoleArn: ROLE,
      KmsKeyId: KEY,
      "ProductionVariants.CoreDumpConfig.KmsKeyId": KEY,
      "ProductionVariants.ModelName": USES_MODEL,
    },

    create: "createEndpointConfig",
    read: { op: "describeEndpointConfig", arn: "EndpointConfigArn", uid: "CreationTime" },
    delete: "deleteEndpointConfig",
    list: { op: "listEndpointConfigs", at: "EndpointConfigs" },
  },
);
