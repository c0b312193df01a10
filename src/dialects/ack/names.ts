import type { Vocabulary } from "../../engine/managed-object.ts";
import type { GroupKind } from "../../util/object.ts";
import { OWN } from "../common/annotations.ts";
import { IGNORE_FIELD_DRIFT } from "../common/ignored.ts";
import { ACK_DELETION_POLICY, ACK_READ_ONLY } from "../common/policy.ts";
import { COMMON_VOCABULARY } from "../common/vocabulary.ts";

export const ACK = {
  adopted: "services.k8s.aws/adopted",
  adoptionPolicy: "services.k8s.aws/adoption-policy",
  adoptionFields: "services.k8s.aws/adoption-fields",
  readOnly: ACK_READ_ONLY,
  deletionPolicy: ACK_DELETION_POLICY,
  ignoreFieldDrift: IGNORE_FIELD_DRIFT,
  region: "services.k8s.aws/region",
  defaultRegion: "services.k8s.aws/default-region",
  endpointUrl: "services.k8s.aws/endpoint-url",
  ownerAccountId: "services.k8s.aws/owner-account-id",
  teamId: "services.k8s.aws/team-id",
} as const;

export const SYNCED = "ACK.ResourceSynced";
export const TERMINAL = "ACK.Terminal";
export const RECOVERABLE = "ACK.Recoverable";
export const REFERENCES_RESOLVED = "ACK.ReferencesResolved";

export const VOCABULARY: Vocabulary = {
  adopt: `${ACK.adoptionPolicy}: adopt-or-create`,
  adoptionFields: ACK.adoptionFields,
  ifExists: OWN.ifExists,
  retain: `${ACK.deletionPolicy}: retain`,
  ...COMMON_VOCABULARY,
};

export function finalizerOf({ group, kind }: GroupKind): string {
  return `finalizers.${group}/${kind}`;
}

export function serviceOf({ group }: GroupKind): string {
  return group === "aws.moorline.dev" ? "cloudcontrol" : group.replace(/\.services\.k8s\.aws$/, "");
}
