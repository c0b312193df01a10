import { permission } from "../conformance/sdk.ts";
import type { World } from "./world.ts";

export const managed = (name: string) => `arn:aws:iam::aws:policy/${name}`;

/** The policies of a role, user or group, and edits that add one, change or keep one, and drop one. */
export const policies = {
  spec: {
    inlinePolicies: { read: permission("s3:GetObject"), send: permission("sqs:SendMessage") },
    policies: [managed("AmazonS3ReadOnlyAccess"), managed("AmazonSQSReadOnlyAccess")],
  },
  edits: {
    inlinePolicies: { to: { list: permission("s3:ListBucket"), read: permission("s3:Get*") }, removed: {} },
    policies: { to: [managed("AmazonEC2ReadOnlyAccess"), managed("AmazonS3ReadOnlyAccess")], removed: [] },
  },
};

/** As a spec has them. */
export async function readPolicies({ iam }: World["aws"], holder: "Role" | "User" | "Group", name: string) {
  const id = { [`${holder}Name`]: name };
  const { AttachedPolicies } = await iam[`listAttached${holder}Policies`](id);
  const inlinePolicies = {};
  for (const PolicyName of (await iam[`list${holder}Policies`](id)).PolicyNames) {
    const { PolicyDocument } = await iam[`get${holder}Policy`]({ ...id, PolicyName });
    inlinePolicies[PolicyName] = decodeURIComponent(PolicyDocument);
  }
  return { policies: AttachedPolicies.map(({ PolicyArn }) => PolicyArn).sort(), inlinePolicies };
}
