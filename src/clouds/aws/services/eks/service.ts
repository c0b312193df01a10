import { adapt, type ServiceKind } from "../../adapt.ts";
import type { AwsService } from "../../kind.ts";
import { accessEntry } from "./access-entry.ts";
import { permissions } from "./permissions.ts";
import { podIdentityAssociation } from "./pod-identity-association.ts";

const service: AwsService = {
  name: "eks",
  actionPrefix: "eks",
  permissions,
  createClient: async (settings) => new (await import("@aws-sdk/client-eks")).EKS(settings),
};

export const eksKinds: ServiceKind[] = [adapt(service, accessEntry), adapt(service, podIdentityAssociation)];
