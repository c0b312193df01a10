import type {
  CreateModelQualityJobDefinitionRequest,
  DescribeModelQualityJobDefinitionResponse,
} from "@aws-sdk/client-sagemaker";
import { DEFINITION_LIST, DEFINITION_READ, definitionRules } from "./monitoring.ts";
import { named } from "./rules.ts";
import { sagemaker } from "./service.ts";

export default sagemaker.resource<
  CreateModelQualityJobDefinitionRequest,
  DescribeModelQualityJobDefinitionResponse,
  "JobDefinitionName"
>("ModelQualityJobDefinition", {
  description: "The definition of a SageMaker job that monitors the quality of a model's predictions.",
  id: named("JobDefinitionName"),
  fields: definitionRules("ModelQuality"),

  create: "createModelQualityJobDefinition",
  read: { op: "describeModelQualityJobDefinition", ...DEFINITION_READ },
  delete: "deleteModelQualityJobDefinition",
  list: { op: "listModelQualityJobDefinitions", ...DEFINITION_LIST },
});
