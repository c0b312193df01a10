import type { CreateVirtualClusterRequest, JobRunState, VirtualCluster } from "@aws-sdk/client-emr-containers";
import { assertNoBlockers, listAll, uses } from "moorline";
import { emrcontainers } from "./service.ts";

const UNFINISHED: JobRunState[] = ["PENDING", "SUBMITTED", "RUNNING", "CANCEL_PENDING"];

export default emrcontainers.resource<CreateVirtualClusterRequest, VirtualCluster, "id">("VirtualCluster", {
  description: "A namespace of an EKS cluster in which Amazon EMR runs jobs.",
  id: { assigned: "id", scan: {} },
  fields: { "containerProvider.id": { dependsOn: uses("eks", "Cluster") } },

  create: { op: "createVirtualCluster", token: "clientToken" },
  read: {
    op: "describeVirtualCluster",
    at: "virtualCluster",
    arn: "arn",
    state: {
      at: "state",
      reason: "stateDetails",
      ready: ["RUNNING"],
      failed: ["ARRESTED"],
      deleting: ["TERMINATING"],
      gone: ["TERMINATED"],
    },
  },
  async delete({ client }, { id }) {
    const jobs = await listAll(client, "listJobRuns", { virtualClusterId: id, states: UNFINISHED }, "jobRuns");
    assertNoBlockers(
      jobs.map((job) => job.id ?? ""),
      "The virtual cluster still runs the jobs",
      "Wait for them, or cancel them",
    );
    await client.deleteVirtualCluster({ id });
  },
  list: { op: "listVirtualClusters", at: "virtualClusters" },
});
