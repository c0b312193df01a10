import type { Instance, RunInstancesRequest } from "@aws-sdk/client-ec2";
import { fromTagList } from "moorline";
import { ResourceType } from "../resource-type.ts";

export interface Spec extends RunInstancesRequest {
  /** Whether the instance drops traffic of which it is neither the source nor the destination. */
  SourceDestCheck?: boolean;
}

/** By the tag that each puts on its instances. */
const MANAGERS = {
  "aws:autoscaling:groupName": "Auto Scaling",
  "aws:ec2:fleet-id": "EC2 Fleet",
  "aws:ec2spot:fleet-request-id": "Spot Fleet",
  "aws:elasticmapreduce:job-flow-id": "EMR",
};

export const INSTANCES = new ResourceType<Instance>({
  type: "instance",
  prefix: "i",
  id: "InstanceId",
  describe: "describeInstances",
  at: "Reservations",
  groupedAs: "Instances",
  isGone: ({ State }) => State?.Name === "terminated",
  managedBy: ({ Operator, Tags }) =>
    Operator?.Managed
      ? (Operator.Principal ?? "AWS")
      : Object.entries(MANAGERS).find(([key]) => key in fromTagList(Tags))?.[1],
});
