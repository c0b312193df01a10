import type { ACL, CreateACLRequest } from "@aws-sdk/client-memorydb";
import { asSetOf, differenceOf, ignoreCase, unlessEmpty, uses } from "moorline";
import { readEvents, readTags, stateOf, type WithEvents } from "./observed.ts";
import { lowerCase } from "./rules.ts";
import { memorydb } from "./service.ts";

export default memorydb.resource<CreateACLRequest, ACL & WithEvents, "ACLName">("ACL", {
  description: "The users that may connect to the MemoryDB clusters which name this access control list.",
  id: { key: "ACLName", parse: ignoreCase },
  arn: "acl/{ACLName}",
  errors: { absent: ["ACLNotFoundFault"] },
  fields: {
    ACLName: lowerCase,
    UserNames: {
      unordered: true,
      normalize: asSetOf(ignoreCase),
      // MemoryDB would delete a user that is in a list, and so lock out its clients.
      dependsOn: uses("memorydb", "User", (name) => ({ name: name.toLowerCase() })),
    },
  },

  create: { op: "createACL", omitEmpty: ["UserNames"] },
  read: {
    op: "describeACLs",
    at: "ACLs",
    state: stateOf,
    map: async (acl, { client }) => ({
      status: await readEvents(client, "acl", acl.Name),
      tags: await readTags(client, acl),
      undeletable: acl.Name === "open-access" ? "MemoryDB keeps its list open-access" : undefined,
    }),
  },
  update: [
    {
      op: "updateACL",
      fields: ["UserNames"],
      input({ whole, observed }) {
        const { added, removed } = differenceOf(whole.UserNames, observed.UserNames, ignoreCase);
        return { UserNamesToAdd: unlessEmpty(added), UserNamesToRemove: unlessEmpty(removed) };
      },
      blocks: true,
    },
  ],
  delete: "deleteACL",
  list: { op: "describeACLs", at: "ACLs", id: "Name", managedBy: { AWS: /^open-access$/ } },
});
