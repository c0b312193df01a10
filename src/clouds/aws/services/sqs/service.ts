import { adapt, type ServiceKind } from "../../adapt.ts";
import type { AwsService } from "../../kind.ts";
import { permissions } from "./permissions.ts";
import { queue } from "./queue.ts";

const service: AwsService = {
  name: "sqs",
  actionPrefix: "sqs",
  permissions,
  sharesHandlers: true,
  createClient: async (settings) =>
    new (await import("@aws-sdk/client-sqs")).SQS({ ...settings, useQueueUrlAsEndpoint: false }),
};

export const sqsKinds: ServiceKind[] = [adapt(service, queue)];
