import { adapt, type ServiceKind } from "../../adapt.ts";
import type { AwsService } from "../../kind.ts";
import { permissions } from "./permissions.ts";
import { policy } from "./policy.ts";
import { role } from "./role.ts";

const service: AwsService = {
  name: "iam",
  actionPrefix: "iam",
  global: true,
  permissions,
  createClient: async (settings) => new (await import("@aws-sdk/client-iam")).IAM(settings),
};

export const iamKinds: ServiceKind[] = [adapt(service, policy), adapt(service, role)];
