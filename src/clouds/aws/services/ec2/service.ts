import { adapt, type ServiceKind } from "../../adapt.ts";
import type { AwsService } from "../../kind.ts";
import { networkAcl } from "./network-acl/network-acl.ts";
import { permissions } from "./permissions.ts";
import { securityGroup } from "./security-group/security-group.ts";

const service: AwsService = {
  name: "ec2",
  actionPrefix: "ec2",
  permissions,
  createClient: async (settings) => new (await import("@aws-sdk/client-ec2")).EC2(settings),
};

export const ec2Kinds: ServiceKind[] = [adapt(service, networkAcl), adapt(service, securityGroup)];
