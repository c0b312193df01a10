import { expect, test } from "vitest";
import { scripted } from "../support/scripted-aws.ts";

const id = { id: "i-1" };

test("a profile whose ARN and name disagree is not written", async () => {
  const { write, writes } = scripted("ec2/Instance", {});
  const iamInstanceProfile = { arn: "arn:aws:iam::123456789012:instance-profile/old", name: "old" };
  const writing = write(id, { iamInstanceProfile: { ...iamInstanceProfile, name: "new" } }, { iamInstanceProfile });
  await expect(writing).rejects.toThrow("name different profiles");
  expect(writes()).toEqual([]);
});
