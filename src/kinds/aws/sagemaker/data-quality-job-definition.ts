import type {
  CreateDataQualityJobDefinitionRequest,
  DescribeDataQualityJobDefinitionResponse,
} from "@aws-sdk/client-sagemaker";
import { DEFINITION_LIST, DEFINITION_READ, definitionRules } from "./monitoring.ts";
import { named } from "./rules.ts";
import { sagemaker } from "./service.ts";

export default sagemaker.resource<
  CreateDataQualityJobDefinitionRequest,
  DescribeDataQualityJobDefinitionResponse,
  "JobDefinitionName"
>("DataQualityJobDefinition", {
  description: "The definition of a SageMaker job that monitors the quality of a model's input data.",
  id: named("JobDefinitionName"),
  fields: definitionRules("DataQuality"),

  create: "createDataQualityJobDefinition",
  read: { op: "describeDataQualityJobDefinition", ...DEFINITION_READ },
  delete: "deleteDataQualityJobDefinition",
  list: { op: "listDataQualityJobDefinitions", ...DEFINITION_LIST },
});
