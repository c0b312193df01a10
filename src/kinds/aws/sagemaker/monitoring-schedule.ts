import type { CreateMonitoringScheduleRequest, DescribeMonitoringScheduleResponse } from "@aws-sdk/client-sagemaker";
import { STORES_WITH_KEY } from "moorline";
import { KEY, named, ROLE, SECRETS } from "./rules.ts";
import { sagemaker } from "./service.ts";
import { overLive } from "./updates.ts";

export default sagemaker.resource<
  CreateMonitoringScheduleRequest,
  DescribeMonitoringScheduleResponse,
  "MonitoringScheduleName"
>("MonitoringSchedule", {
  description: "A schedule on which SageMaker Model Monitor runs a monitoring job.",
  id: named("MonitoringScheduleName"),
  fields: {
    "MonitoringScheduleConfig.MonitoringJobDefinition": {
      members: {
        Environment: SECRETS,
        "MonitoringOutputConfig.KmsKeyId": { dependsOn: STORES_WITH_KEY },
        "MonitoringResources.ClusterConfig.VolumeKmsKeyId": KEY,
        NetworkConfig: { protects: true },
        RoleArn: ROLE,
      },
    },
  },

  create: "createMonitoringSchedule",
  read: {
    op: "describeMonitoringSchedule",
    arn: "MonitoringScheduleArn",
    uid: "CreationTime",
    state: {
      at: "MonitoringScheduleStatus",
      reason: "FailureReason",
      ready: ["Scheduled", "Stopped"],
      failed: ["Failed"],
    },
  },
  update: [
    {
      fields: ["MonitoringScheduleConfig"],
      async write({ client }, id, { whole, declared, observed }) {
        const { MonitoringScheduleConfig: live } = await client.describeMonitoringSchedule(id);
        const config = { ...overLive(live, observed.MonitoringScheduleConfig, whole.MonitoringScheduleConfig) };
        // A schedule names a definition or contains one, and the spec may go from one to the other.
        const { MonitoringJobDefinition: inline, MonitoringJobDefinitionName: name } =
          declared.MonitoringScheduleConfig ?? {};
        if (inline && !name) config.MonitoringJobDefinitionName = undefined;
        if (name && !inline) config.MonitoringJobDefinition = undefined;
        return client.updateMonitoringSchedule({ ...id, MonitoringScheduleConfig: config });
      },
      blocks: true,
    },
  ],
  delete: "deleteMonitoringSchedule",
  list: { op: "listMonitoringSchedules", at: "MonitoringScheduleSummaries" },
});
