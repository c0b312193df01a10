import { adapt, type ServiceKind } from "../../adapt.ts";
import type { AwsService } from "../../kind.ts";
import { permissions } from "./permissions.ts";
import { secret } from "./secret.ts";

const service: AwsService = {
  name: "secretsmanager",
  actionPrefix: "secretsmanager",
  permissions,
  createClient: async (settings) => new (await import("@aws-sdk/client-secrets-manager")).SecretsManager(settings),
};

export const secretsManagerKinds: ServiceKind[] = [adapt(service, secret)];
