const PREFIX = "serviceoperator.azure.com/";

export const ASO = {
  policy: `${PREFIX}reconcile-policy`,
  ifExists: `${PREFIX}reconcile-policy-if-exists`,
  credentialFrom: `${PREFIX}credential-from`,
  resourceId: `${PREFIX}resource-id`,
  pollerToken: `${PREFIX}poller-resume-token`,
  pollerId: `${PREFIX}poller-resume-id`,
  ownerName: `${PREFIX}owner-name`,
  ownerGroupKind: `${PREFIX}owner-group-kind`,
  ownerUid: `${PREFIX}owner-uid`,
} as const;

export const FINALIZER = `${PREFIX}finalizer`;

/** The group of our own kinds that speak this dialect. */
export const OWN_GROUP = "azure.moorline.dev";
