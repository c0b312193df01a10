import type { CreateBrokerRequest, DescribeUserResponse, Mq, User } from "@aws-sdk/client-mq";
import { type AwsUpdate, asJsonObject, differenceOf, hasSameItems, type Json, type MemberRules } from "moorline";

type Spec = CreateBrokerRequest;

export function isRabbit({ EngineType }: Partial<Spec>): boolean {
  return EngineType?.toUpperCase() === "RABBITMQ";
}

export const userRules: MemberRules<User[], Spec> = {
  // The CRD cannot require them, since a broker is imported and adopted without their passwords.
  required: false,
  // The API shows no users of RabbitMQ.
  matches: (declared, observed) =>
    observed.length === 0 || declared.every((user) => observed.some((live) => isAsDeclared(user, live))),
  // ACK writes users only at the create, so a broker's later users are in no manifest.
  protectedItems: (wanted, live) =>
    Object.fromEntries(differenceOf(wanted, live, nameOf).removed.map((user) => [nameOf(user), user])),
  loweredBy: "the user with a new password, or delete it in Amazon MQ",
  ignoreWhen: (desired, observed) =>
    isRabbit({ ...desired, ...observed })
      ? "RabbitMQ takes only its first user from AWS. Use its own console or API"
      : undefined,
};

function nameOf(user: Json): string {
  return String(asJsonObject(user).username);
}

/** A right that the manifest omits is left as it is. */
function isAsDeclared(declared: User, live: User): boolean {
  const { Username, ConsoleAccess = live.ConsoleAccess, Groups = live.Groups } = declared;
  return (
    Username === live.Username &&
    Boolean(ConsoleAccess) === Boolean(live.ConsoleAccess) &&
    hasSameItems(Groups ?? [], live.Groups ?? [])
  );
}

export const users: AwsUpdate<Mq, Spec, { BrokerId: string }> = {
  fields: ["Users"],
  async read({ client }, id) {
    const live = (await describeUsers(client, id.BrokerId)).filter(isManaged);
    return { Users: live.map((user) => ({ Username: user.Username, Password: undefined, ...rightsIn(user) })) };
  },
  async write({ client }, { BrokerId }, { declared: { Users = [] }, observed }) {
    if (isRabbit(observed)) return;
    const live = await describeUsers(client, BrokerId);
    for (const user of Users) {
      const present = live.find(({ Username }) => Username === user.Username);
      const request = { BrokerId, ...(present && rightsIn(present)), ...user };
      await (present ? client.updateUser(request) : client.createUser(request));
    }
  },
};

async function describeUsers(client: Mq, BrokerId: string): Promise<DescribeUserResponse[]> {
  const broker = await client.describeBroker({ BrokerId });
  const described: DescribeUserResponse[] = [];
  for (const { Username } of isRabbit({ EngineType: broker.EngineType }) ? [] : (broker.Users ?? []))
    described.push(await client.describeUser({ BrokerId, Username }));
  return described;
}

/** The spec cannot declare the user through which a replica connects. */
function isManaged({ ReplicationUser, Pending }: DescribeUserResponse): boolean {
  return !ReplicationUser && Pending?.PendingChange !== "DELETE";
}

function rightsIn({ ConsoleAccess, Groups, Pending }: DescribeUserResponse): Pick<User, "ConsoleAccess" | "Groups"> {
  return { ConsoleAccess: Pending?.ConsoleAccess ?? ConsoleAccess, Groups: Pending?.Groups ?? Groups };
}
