import type { CreateUserGroupMessage, UserGroup } from "@aws-sdk/client-elasticache";
import { differenceOf, ignoreCase, unlessEmpty, uses } from "moorline";
import { readTags, stateOf } from "./observed.ts";
import { idSet, inLowerCase, lowerCase } from "./rules.ts";
import { elasticache } from "./service.ts";

export default elasticache.resource<CreateUserGroupMessage, UserGroup, "UserGroupId">("UserGroup", {
  description: "The users that may connect to the ElastiCache caches which name the group.",
  id: { key: "UserGroupId", parse: ignoreCase },
  arn: "usergroup:{UserGroupId}",
  errors: { absent: ["UserGroupNotFoundFault"] },
  fields: {
    Engine: lowerCase,
    UserGroupId: lowerCase,
    // ElastiCache would delete a user that is in a group, and so lock out its clients.
    UserIds: { ...idSet, dependsOn: uses("elasticache", "User", inLowerCase) },
  },

  create: { op: "createUserGroup", omitEmpty: ["UserIds"] },
  read: {
    op: "describeUserGroups",
    at: "UserGroups",
    state: (group) => stateOf(group.Status),
    map: async ({ ARN, Status }, { client }) => ({ tags: await readTags(client, ARN, Status) }),
  },
  update: [
    {
      // A group of Redis OSS needs exactly one user named default, so one call must swap the two.
      op: "modifyUserGroup",
      fields: ["Engine", "UserIds"],
      input({ whole, observed }) {
        const { added, removed } = differenceOf(whole.UserIds, observed.UserIds, ignoreCase);
        return { UserIdsToAdd: unlessEmpty(added), UserIdsToRemove: unlessEmpty(removed) };
      },
      blocks: true,
    },
  ],
  delete: "deleteUserGroup",
  list: { op: "describeUserGroups", at: "UserGroups" },
});
