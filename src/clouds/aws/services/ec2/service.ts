import { adapt, type ServiceKind } from "../../adapt.ts";
import type { AwsService } from "../../kind.ts";
import { permissions } from "./permissions.ts";

const service: AwsService = {
  name: "ec2",
  actionPrefix: "ec2",
  permissions,
  createClient: async (settings) => new (await import("@aws-sdk/client-ec2")).EC2(settings),
};

export const ec2Kinds: ServiceKind[] = [];
