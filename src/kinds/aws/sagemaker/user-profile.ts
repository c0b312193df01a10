import type { CreateUserProfileRequest, DescribeUserProfileResponse } from "@aws-sdk/client-sagemaker";
import { STORES_WITH_KEY } from "moorline";
import { named, ROLE, STUDIO_STATE } from "./rules.ts";
import { sagemaker } from "./service.ts";
import { overLive } from "./updates.ts";

export default sagemaker.resource<
  CreateUserProfileRequest,
  DescribeUserProfileResponse,
  "DomainId" | "UserProfileName"
>("UserProfile", {
  description: "A user of a SageMaker domain, with a home directory and settings.",
  id: named("DomainId", "UserProfileName"),
  lasting: true,
  fields: {
    "UserSettings.ExecutionRole": ROLE,
    "UserSettings.SharingSettings.S3KmsKeyId": { dependsOn: STORES_WITH_KEY },
  },

  create: "createUserProfile",
  read: { op: "describeUserProfile", arn: "UserProfileArn", uid: "CreationTime", state: STUDIO_STATE },
  update: [
    {
      fields: ["UserSettings"],
      async write({ client }, id, { whole, observed }) {
        const live = await client.describeUserProfile(id);
        const UserSettings = overLive(live.UserSettings, observed.UserSettings, whole.UserSettings);
        return client.updateUserProfile({ ...id, UserSettings });
      },
      blocks: true,
    },
  ],
  delete: "deleteUserProfile",
  list: { op: "listUserProfiles", at: "UserProfiles" },
});
