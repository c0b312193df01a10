import type { CreateFlowLogsRequest, CreateFlowLogsResult, FlowLog, FlowLogsResourceType } from "@aws-sdk/client-ec2";
import { goesWith, writeResult } from "moorline";
import { assertSuccessful } from "./changes.ts";
import { ResourceType } from "./resource-type.ts";
import { ec2 } from "./service.ts";
import { tagSpecificationsOf } from "./tags.ts";

interface Spec extends Omit<CreateFlowLogsRequest, "ResourceIds"> {
  /** The id of the resource to monitor. */
  ResourceId: string;
}
type Status = FlowLog & CreateFlowLogsResult;

const LOGS = new ResourceType<FlowLog>({
  type: "vpc-flow-log",
  prefix: "fl",
  id: "FlowLogId",
  describe: "describeFlowLogs",
  filtersAs: "Filter",
});

/** A read lacks the monitored resource's type, which its id's prefix tells. */
const TYPES: Record<string, FlowLogsResourceType> = {
  eni: "NetworkInterface",
  nat: "RegionalNatGateway",
  subnet: "Subnet",
  tgw: "TransitGateway",
  "tgw-attach": "TransitGatewayAttachment",
  vpc: "VPC",
};

export default ec2.resource<Spec, Status, "id">("FlowLog", {
  description: "A log of the IP traffic of a VPC, a subnet, a network interface or a gateway.",
  ...LOGS.data,
  errors: { absent: ["InvalidFlowLogId.NotFound"], ambiguous: [/Unable to assume given IAM role/] },
  fields: {
    LogDestination: { normalize: (arn) => withoutWildcard(String(arn)) },
    LogDestinationType: { default: "cloud-watch-logs" },
    ResourceId: { dependsOn: goesWith("ec2", "VPC") },
    ResourceType: { ignoreWhen: (_desired, { ResourceType }) => (ResourceType ? undefined : "EC2 does not show it") },
    TrafficType: {
      ignoreWhen: ({ ResourceId }) =>
        isOfTransitGateway(ResourceId) ? "a transit gateway logs all traffic" : undefined,
    },
  },

  async create({ client }, { ResourceId, ...spec }, { tags, token }) {
    const { FlowLogIds: [FlowLogId] = [], Unsuccessful } = await client.createFlowLogs({
      ...spec,
      ResourceIds: [ResourceId],
      LogDestination: spec.LogDestination && withoutWildcard(spec.LogDestination),
      // An adopted spec may have the log group's name and its ARN, and the call takes one.
      LogGroupName: spec.LogDestination?.endsWith(`:log-group:${spec.LogGroupName}`) ? undefined : spec.LogGroupName,
      TrafficType: isOfTransitGateway(ResourceId) ? undefined : spec.TrafficType,
      ClientToken: token,
      TagSpecifications: tagSpecificationsOf("vpc-flow-log", tags),
    });
    assertSuccessful(Unsuccessful);
    return writeResult({ id: LOGS.idOf({ FlowLogId }) });
  },
  read: LOGS.reader((log) => ({
    spec: { ...log, ResourceType: TYPES[String(log.ResourceId).replace(/-[^-]+$/, "")] },
    note: log.DeliverLogsStatus === "FAILED" ? `Logs are not delivered: ${log.DeliverLogsErrorMessage}` : undefined,
  })),
  delete: async ({ client }, { id }) =>
    assertSuccessful((await client.deleteFlowLogs({ FlowLogIds: [id] })).Unsuccessful),
});

/** CloudWatch Logs ends a group's ARN with `:*`, and EC2 does not. */
function withoutWildcard(arn: string): string {
  return arn.replace(/:\*$/, "");
}

function isOfTransitGateway(id = ""): boolean {
  return id.startsWith("tgw-");
}
