import type { CreateUserMessage as Spec, User } from "@aws-sdk/client-elasticache";
import { accessStringMayBecome, ignoreCase, toTagList, unlessEmpty, writeResult } from "moorline";
import { readTags, stateOf } from "./observed.ts";
import { lowerCase } from "./rules.ts";
import { elasticache } from "./service.ts";

interface Status extends User {
  /** The access string as it was last sent. */
  LastRequestedAccessString?: string;
}

export default elasticache.resource<Spec, Status, "UserId">("User", {
  description: "A user of Valkey or Redis OSS in ElastiCache, with its permissions and passwords.",
  id: { key: "UserId", parse: ignoreCase },
  arn: "user:{UserId}",
  errors: { absent: ["UserNotFoundFault"] },
  fields: { AccessString: { mayBecome: accessStringMayBecome }, Engine: lowerCase, UserId: lowerCase },
  status: { LastRequestedAccessString: { issuedWith: true } },
  statusCopies: {
    ExpandedAccessString: { from: "AccessString", description: "The access string as the engine has it." },
  },

  async create({ client }, spec, { tags }) {
    const { UserId, UserName, Engine, AccessString } = spec;
    await client.createUser({ UserId, UserName, Engine, AccessString, ...credentialsOf(spec), Tags: toTagList(tags) });
    return writeResult({ status: { LastRequestedAccessString: AccessString } });
  },
  read: {
    op: "describeUsers",
    at: "Users",
    state: (user) => stateOf(user.Status),
    async map({ ARN, Status, UserId, Authentication: { Type } = {} }, { client }) {
      return {
        spec: {
          AuthenticationMode: { Type: Type === "no-password" ? "no-password-required" : Type },
          NoPasswordRequired: Type === "no-password",
        },
        tags: await readTags(client, ARN, Status),
        undeletable: UserId === "default" ? "ElastiCache keeps its default user" : undefined,
      };
    },
  },
  // Credentials come first, so that new permissions never reach whoever has the old ones.
  update: [
    {
      fields: ["AuthenticationMode", "NoPasswordRequired", "Passwords"],
      write: ({ client }, id, { declared }) => client.modifyUser({ ...id, ...credentialsOf(declared) }),
      blocks: true,
    },
    {
      fields: ["AccessString"],
      async write({ client }, id, { whole: { AccessString } }) {
        await client.modifyUser({ ...id, AccessString });
        return writeResult({ status: { LastRequestedAccessString: AccessString } });
      },
      blocks: true,
    },
    { op: "modifyUser", fields: ["Engine"], blocks: true },
  ],
  delete: "deleteUser",
  list: { op: "describeUsers", at: "Users", managedBy: { AWS: /^default$/ } },
});

/** The API has two ways to state credentials, and refuses a mix of them. */
function credentialsOf({ AuthenticationMode: mode, NoPasswordRequired, Passwords }: Partial<Spec>): Partial<Spec> {
  const passwords = unlessEmpty(mode?.Passwords) ?? unlessEmpty(Passwords);
  if (!mode?.Type && !mode?.Passwords?.length) return { NoPasswordRequired, Passwords: passwords };
  return { AuthenticationMode: { Type: mode.Type ?? "password", Passwords: passwords } };
}
