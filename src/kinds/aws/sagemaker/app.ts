import type { CreateAppRequest, DescribeAppResponse } from "@aws-sdk/client-sagemaker";
import { needed } from "moorline";
import { sagemaker } from "./service.ts";

/** An app belongs to a space or to a user profile. */
type Id = { DomainId: string; AppType: string; AppName: string; SpaceName?: string; UserProfileName?: string };

export default sagemaker.resource<CreateAppRequest, DescribeAppResponse, Id>("App", {
  description: "A running application of a user profile or a space in SageMaker Studio.",
  id: {
    key: ["DomainId", "AppType", "AppName"],
    fromSpec: (_aws, spec) => idOf(spec),
    fromStatus: ({ arn, spec }) => (arn ? idOf(spec) : undefined),
    fromAdoption: (_aws, fields, spec) =>
      idOf({
        DomainId: needed(fields.domainID ?? spec.DomainId, "domainID"),
        AppType: needed(fields.appType ?? spec.AppType, "appType"),
        AppName: needed(fields.appName ?? spec.AppName, "appName"),
        SpaceName: fields.spaceName ?? (fields.userProfileName ? undefined : spec.SpaceName),
        UserProfileName: fields.userProfileName ?? (fields.spaceName ? undefined : spec.UserProfileName),
      }),
  },

  create: "createApp",
  read: {
    op: "describeApp",
    arn: "AppArn",
    uid: "CreationTime",
    state: {
      at: "Status",
      reason: "FailureReason",
      ready: ["InService"],
      failed: ["Failed"],
      deleting: ["Deleting"],
      gone: ["Deleted"],
    },
    map: ({ Status }) => (Status === "Failed" ? { undeletable: "SageMaker removes a failed app by itself" } : {}),
  },
  delete: "deleteApp",
  list: {
    op: "listApps",
    at: "Apps",
    fields: ({ DomainId = "", AppType = "", AppName = "", SpaceName, UserProfileName = "" }) => ({
      appName: AppName,
      appType: AppType,
      domainID: DomainId,
      ...(SpaceName ? { spaceName: SpaceName } : { userProfileName: UserProfileName }),
    }),
  },
});

function idOf({ DomainId, AppType, AppName, SpaceName, UserProfileName }: Partial<Id>): Id | undefined {
  if (!DomainId || !AppType || !AppName) return undefined;
  return { DomainId, AppType, AppName, ...(SpaceName && { SpaceName }), ...(UserProfileName && { UserProfileName }) };
}
