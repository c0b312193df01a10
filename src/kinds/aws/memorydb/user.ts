import type { AuthenticationMode, CreateUserRequest, User } from "@aws-sdk/client-memorydb";
import { accessStringMayBecome, ignoreCase } from "moorline";
import { readEvents, readTags, stateOf, type WithEvents } from "./observed.ts";
import { lowerCase } from "./rules.ts";
import { memorydb } from "./service.ts";

export default memorydb.resource<CreateUserRequest, User & WithEvents, "UserName">("User", {
  description: "A user of MemoryDB, with its permissions and passwords.",
  id: { key: "UserName", parse: ignoreCase },
  arn: "user/{UserName}",
  errors: { absent: ["UserNotFoundFault"] },
  fields: {
    AccessString: { mayBecome: accessStringMayBecome },
    "AuthenticationMode.Type": lowerCase,
    UserName: lowerCase,
  },

  create: "createUser",
  read: {
    op: "describeUsers",
    at: "Users",
    state: stateOf,
    map: async (user, { client }) => ({
      spec: { AuthenticationMode: { Type: user.Authentication?.Type as AuthenticationMode["Type"] } },
      status: await readEvents(client, "user", user.Name),
      tags: await readTags(client, user),
      undeletable: user.Name === "default" ? "MemoryDB keeps its default user" : undefined,
    }),
  },
  update: [{ op: "updateUser", fields: ["AccessString", "AuthenticationMode"], blocks: true }],
  delete: "deleteUser",
  list: { op: "describeUsers", at: "Users", id: "Name", managedBy: { AWS: /^default$/ } },
});
