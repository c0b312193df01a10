import type { CreateBrokerRequest, DescribeUserResponse, Mq, User } from "@aws-sdk/client-mq";
import { type AwsUpdate, asJsonObject, asList, canonical, hasSameItems, type Json, type MemberRules } from "moorline";

type Spec = CreateBrokerRequest;

function isRabbit({ EngineType }: Partial<Spec>): boolean {
  return EngineType?.toUpperCase() === "RABBITMQ";
}

export const userRules: MemberRules<User[], Spec> = {
  // The CRD cannot require them, since a broker is imported and adopted without their passwords.
  required: false,
  // The API shows no users of RabbitMQ.
  satisfiedBy: (declared, observed) =>
    asList(observed).length === 0 || hasSameItems(rightsOf(declared), rightsOf(observed)),
  ignoreWhen: (desired, observed) =>
    isRabbit({ ...desired, ...observed })
      ? "RabbitMQ takes only its first user from AWS. Use its own console or API"
      : undefined,
};

function rightsOf(users: Json): string[] {
  return asList(users)
    .map(asJsonObject)
    .map(({ username, consoleAccess = false, groups }) =>
      canonical([username ?? "", consoleAccess, asList(groups).toSorted()]),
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
    for (const { Username, Password, ConsoleAccess = false, Groups = [] } of Users) {
      const request = { BrokerId, Username, Password, ConsoleAccess, Groups };
      await (live.some((user) => user.Username === Username) ? client.updateUser(request) : client.createUser(request));
    }
    const unwanted = live.filter(isManaged).filter(({ Username }) => !Users.some((user) => user.Username === Username));
    for (const { Username } of unwanted) await client.deleteUser({ BrokerId, Username });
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
