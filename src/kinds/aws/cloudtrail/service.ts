import type { CloudTrail } from "@aws-sdk/client-cloudtrail";
import {
  type Aws,
  awsService,
  fromTagList,
  linkRoleOf,
  listAll,
  MINUTE,
  passRoleTo,
  type Tags,
  type TagsData,
  toTagList,
  unless,
} from "moorline";

export const cloudtrail = awsService({
  name: "cloudtrail",
  sdk: () => import("@aws-sdk/client-cloudtrail"),
  lag: MINUTE,
  partialItems: true,
  errors: {
    absent: ["EventDataStoreNotFoundException", "ResourceNotFoundException", "TrailNotFoundException"],
    // CloudTrail tries the role on the log group, and a new role or policy takes a while to count.
    ambiguous: ["InvalidCloudWatchLogsLogGroupArnException", "InvalidCloudWatchLogsRoleArnException"],
    terminal: [
      "CloudTrailARNInvalidException",
      "EventDataStoreARNInvalidException",
      "InvalidEventSelectorsException",
      "InvalidHomeRegionException",
      "InvalidKmsKeyIdException",
      "InvalidParameterCombinationException",
      "InvalidParameterException",
      "InvalidS3BucketNameException",
      "InvalidS3PrefixException",
      "InvalidSnsTopicNameException",
      "InvalidTagParameterException",
      "InvalidTrailNameException",
      "TagsLimitExceededException",
    ],
  },
  permissions: {
    implied: [
      passRoleTo("cloudtrail"),
      linkRoleOf(["cloudtrail"], "An organization's trail or store works under this role"),
    ],
    leftOut:
      "An organization's trail or event data store needs iam:GetRole, organizations:DescribeOrganization, organizations:ListAccounts and organizations:ListAWSServiceAccessForOrganization",
  },
});

/** CloudTrail's calls for tags take and give them in forms of their own. */
export function tagsAt<Id>(arnOf: (aws: Aws<CloudTrail>, id: Id) => string): TagsData<CloudTrail, Id> {
  return {
    inCreate: (tags) => ({ TagsList: toTagList(tags) }),
    list: (aws, id) => listTags(aws.client, arnOf(aws, id)),
    add: (aws, id, tags) => aws.client.addTags({ ResourceId: arnOf(aws, id), TagsList: toTagList(tags) }),
    remove: (aws, id, keys) =>
      aws.client.removeTags({ ResourceId: arnOf(aws, id), TagsList: keys.map((Key) => ({ Key })) }),
  };
}

/** A store that is pending deletion may refuse to show its tags. */
async function listTags(client: CloudTrail, arn: string): Promise<Tags> {
  const listing = listAll(client, "listTags", { ResourceIdList: [arn] }, "ResourceTagList");
  const resources = (await unless(["InactiveEventDataStoreException"], listing)) ?? [];
  return fromTagList(resources.flatMap(({ TagsList = [] }) => TagsList));
}
