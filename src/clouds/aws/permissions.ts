import type { Fields } from "../../support/json.ts";
import type { AwsService } from "./kind.ts";
import { applicationAutoScalingPermissions } from "./services/applicationautoscaling/permissions.ts";
import { iamPermissions } from "./services/iam/permissions.ts";
import { kmsPermissions } from "./services/kms/permissions.ts";
import { secretsManagerPermissions } from "./services/secretsmanager/permissions.ts";
import { sqsPermissions } from "./services/sqs/permissions.ts";

/** What AWS demands of the caller of a write, beyond the call's own name. */
export interface ImpliedPermission {
  /** Names the statement. Letters only. */
  name: string;
  actions: string[];
  reason: string;
  /** Patterns, by condition key, that confine the actions to this purpose. */
  onlyWhere?: Record<string, string[]>;
}

/** What the kinds of one service need. Reads and writes are operations, without the service's prefix. */
export interface Permissions {
  reads: string[];
  /** Reads that only import makes. */
  lists?: string[];
  writes: string[];
  implied?: ImpliedPermission[];
  /** What writes may also need, which depends on the manifests and is too much to grant unasked. */
  leftOut?: string;
}

export interface Statement {
  Sid: string;
  Effect: "Allow";
  Action: string[];
  Resource: "*";
  Condition?: Fields;
}

export interface PolicyDocument {
  Version: "2012-10-17";
  Statement: Statement[];
}

export interface Purpose {
  readOnly: boolean;
  import?: boolean;
}

const PERMISSIONS: Record<string, Permissions> = {
  applicationautoscaling: applicationAutoScalingPermissions,
  iam: iamPermissions,
  kms: kmsPermissions,
  secretsmanager: secretsManagerPermissions,
  sqs: sqsPermissions,
};

export function permissionsOf({ name }: AwsService): Permissions {
  const permissions = PERMISSIONS[name];
  if (!permissions) throw new Error(`The service ${name} lists no permissions`);
  return permissions;
}

/** Manifests choose the resources' names, so the policy limits actions and not resources. */
export function policyFor(services: AwsService[], purpose: Purpose): PolicyDocument {
  return { Version: "2012-10-17", Statement: services.flatMap((service) => statementsOf(service, purpose)) };
}

function statementsOf(service: AwsService, purpose: Purpose): Statement[] {
  const { reads, lists = [], writes, implied = [] } = permissionsOf(service);
  const allow = (name: string, actions: string[], onlyWhere?: Fields): Statement => ({
    Sid: service.name + name,
    Effect: "Allow",
    Action: actions.toSorted(),
    Resource: "*",
    Condition: onlyWhere && { StringLike: onlyWhere },
  });
  const prefixed = (operation: string): string => `${service.actionPrefix}:${operation}`;
  const reading = allow("Read", [...reads, ...(purpose.import ? lists : [])].map(prefixed));
  if (purpose.readOnly || purpose.import) return [reading];
  return [
    reading,
    allow("Write", writes.map(prefixed)),
    ...implied.map(({ name, actions, onlyWhere }) => allow(name, actions, onlyWhere)),
  ];
}
