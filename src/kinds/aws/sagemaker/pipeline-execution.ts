import type { DescribePipelineExecutionResponse, StartPipelineExecutionRequest } from "@aws-sdk/client-sagemaker";
import { goesWith, ignoreCase, lastSegment, listAll, nameMatching } from "moorline";
import { including, jobState } from "./rules.ts";
import { sagemaker } from "./service.ts";

export default sagemaker.resource<
  StartPipelineExecutionRequest,
  DescribePipelineExecutionResponse,
  "PipelineExecutionArn"
>("PipelineExecution", {
  description: "One run of a SageMaker pipeline.",
  id: { assigned: "PipelineExecutionArn" },
  lasting: true,
  fields: {
    PipelineExecutionDescription: { default: "" },
    PipelineName: {
      normalize: (name) => ignoreCase(lastSegment(String(name))),
      dependsOn: goesWith("sagemaker", "Pipeline", nameMatching(/^pipeline\/(.+)$/)),
    },
    // A read shows the parameters that were left at their defaults too.
    PipelineParameters: including,
  },
  parent: { nameOf: (_aws, id) => id.PipelineExecutionArn.replace(/\/execution\/[^/]+$/, "") },

  create: { op: "startPipelineExecution", token: "ClientRequestToken" },
  read: {
    op: "describePipelineExecution",
    arn: "PipelineExecutionArn",
    map: async (run, { client }, id) => ({
      ...jobState(run.PipelineExecutionStatus, run.FailureReason),
      spec: {
        PipelineName: lastSegment(run.PipelineArn ?? ""),
        PipelineParameters: await listAll(client, "listPipelineParametersForExecution", id, "PipelineParameters"),
      },
    }),
  },
  update: [
    {
      op: "updatePipelineExecution",
      fields: ["ParallelismConfiguration", "PipelineExecutionDescription", "PipelineExecutionDisplayName"],
    },
  ],
  delete: "stopPipelineExecution",
  list: {
    op: "listPipelineExecutions",
    at: "PipelineExecutionSummaries",
    within: { op: "listPipelines", at: "PipelineSummaries", name: "PipelineName", as: "PipelineName" },
  },
});
