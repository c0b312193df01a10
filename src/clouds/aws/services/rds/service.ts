import type { ServiceKind } from "../../adapt.ts";
import type { AwsService } from "../../kind.ts";
import { permissions } from "./permissions.ts";

export const service: AwsService = {
  name: "rds",
  actionPrefix: "rds",
  permissions,
  createClient: async (settings) => new (await import("@aws-sdk/client-rds")).RDS(settings),
};

export const rdsKinds: ServiceKind[] = [];
