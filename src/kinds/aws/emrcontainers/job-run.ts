import type { JobRun, StartJobRunRequest } from "@aws-sdk/client-emr-containers";
import { unless } from "moorline";
import { overridesText } from "./overrides.ts";
import { emrcontainers } from "./service.ts";

const FINISHED = ["COMPLETED", "FAILED", "CANCELLED"];

export default emrcontainers.resource<StartJobRunRequest, JobRun, "virtualClusterId" | "id">("JobRun", {
  description: "One run of a job in a virtual cluster of Amazon EMR.",
  id: { assigned: "id", within: ["virtualClusterId"], scan: {} },
  lasting: true,
  fields: {
    // EMR adds to the overrides, and the CRD refuses to edit them, so they are not compared.
    configurationOverrides: { ...overridesText, writeOnly: "request-only", immutable: false },
    executionRoleArn: { namesPrincipal: true },
  },

  create: { op: "startJobRun", token: "clientToken" },
  read: {
    op: "describeJobRun",
    at: "jobRun",
    arn: "arn",
    state: {
      at: "state",
      reason: "stateDetails",
      ready: ["COMPLETED", "RUNNING"],
      failed: ["FAILED", "CANCELLED"],
      deleting: ["CANCEL_PENDING"],
    },
    map: ({ state = "" }) => ({
      spec: { configurationOverrides: undefined },
      undeletable: FINISHED.includes(state) ? "EMR keeps the record of a job that has ended" : undefined,
      ...(state === "RUNNING" && { note: undefined }),
    }),
  },
  delete: ({ client }, id) => unless(/is not in a cancellable state/, client.cancelJobRun(id)),
  list: {
    op: "listJobRuns",
    at: "jobRuns",
    within: {
      op: "listVirtualClusters",
      at: "virtualClusters",
      with: { states: ["RUNNING", "ARRESTED"] },
      name: "id",
      as: "virtualClusterId",
    },
  },
});
