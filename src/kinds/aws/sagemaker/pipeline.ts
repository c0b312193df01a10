import type { CreatePipelineRequest, DescribePipelineResponse } from "@aws-sdk/client-sagemaker";
import { exactDocument } from "moorline";
import { named, ROLE } from "./rules.ts";
import { sagemaker } from "./service.ts";

export default sagemaker.resource<CreatePipelineRequest, DescribePipelineResponse, "PipelineName">("Pipeline", {
  description: "A SageMaker pipeline: a workflow of processing, training and other steps.",
  id: named("PipelineName"),
  fields: { PipelineDefinition: exactDocument, PipelineDescription: { default: "" }, RoleArn: ROLE },

  create: "createPipeline",
  read: {
    op: "describePipeline",
    arn: "PipelineArn",
    uid: "CreationTime",
    state: { at: "PipelineStatus", ready: ["Active"], deleting: ["Deleting"] },
  },
  update: [
    {
      op: "updatePipeline",
      fields: [
        "ParallelismConfiguration",
        "PipelineDefinition",
        "PipelineDescription",
        "PipelineDisplayName",
        "RoleArn",
      ],
    },
  ],
  delete: "deletePipeline",
  list: { op: "listPipelines", at: "PipelineSummaries" },
});
