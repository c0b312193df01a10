import type {
  CreateModelExplainabilityJobDefinitionRequest,
  DescribeModelExplainabilityJobDefinitionResponse,
} from "@aws-sdk/client-sagemaker";
import { DEFINITION_LIST, DEFINITION_READ, definitionRules } from "./monitoring.ts";
import { named } from "./rules.ts";
import { sagemaker } from "./service.ts";

export default sagemaker.resource<
  CreateModelExplainabilityJobDefinitionRequest,
  DescribeModelExplainabilityJobDefinitionResponse,
  "JobDefinitionName"
>("ModelExplainabilityJobDefinition", {
  description: "The definition of a SageMaker job that monitors a model's feature attributions.",
  id: named("JobDefinitionName"),
  fields: definitionRules("ModelExplainability"),

  create: "createModelExplainabilityJobDefinition",
  read: { op: "describeModelExplainabilityJobDefinition", ...DEFINITION_READ },
  delete: "deleteModelExplainabilityJobDefinition",
  list: { op: "listModelExplainabilityJobDefinitions", ...DEFINITION_LIST },
});
