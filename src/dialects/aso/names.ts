import { ASO_IF_EXISTS, ASO_POLICY } from "../common/policy.ts";

const PREFIX = "serviceoperator.azure.com/";

export const ASO = {
  policy: ASO_POLICY,
  ifExists: ASO_IF_EXISTS,
  credentialFrom: `${PREFIX}credential-from`,
  resourceId: `${PREFIX}resource-id`,
  childResourceId: `${PREFIX}child-resource-id-override`,
  nameFromConfig: `${PREFIX}azure-name-from-config`,
  pollerToken: `${PREFIX}poller-resume-token`,
  pollerId: `${PREFIX}poller-resume-id`,
  ownerName: `${PREFIX}owner-name`,
  ownerGroupKind: `${PREFIX}owner-group-kind`,
  ownerUid: `${PREFIX}owner-uid`,
} as const;

export const FINALIZER = `${PREFIX}finalizer`;

/** The API group of Moorline's own kinds, such as ArmResource, that follow ASO's conventions. */
export const OWN_GROUP = "azure.moorline.dev";

export function isAzureGroup(group: string): boolean {
  return group === OWN_GROUP || group.endsWith(".azure.com");
}
