import type {
  CreateModelBiasJobDefinitionRequest,
  DescribeModelBiasJobDefinitionResponse,
} from "@aws-sdk/client-sagemaker";
import { DEFINITION_LIST, DEFINITION_READ, definitionRules } from "./monitoring.ts";
import { named } from "./rules.ts";
import { sagemaker } from "./service.ts";

export default sagemaker.resource<
  CreateModelBiasJobDefinitionRequest,
  DescribeModelBiasJobDefinitionResponse,
  "JobDefinitionName"
>("ModelBiasJobDefinition", {
  description: "The definition of a SageMaker job that monitors a model's bias.",
  id: named("JobDefinitionName"),
  fields: definitionRules("ModelBias"),

  create: "createModelBiasJobDefinition",
  read: { op: "describeModelBiasJobDefinition", ...DEFINITION_READ },
  delete: "deleteModelBiasJobDefinition",
  list: { op: "listModelBiasJobDefinitions", ...DEFINITION_LIST },
});
