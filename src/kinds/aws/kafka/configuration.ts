import type { CreateConfigurationRequest, DescribeConfigurationResponse, Kafka } from "@aws-sdk/client-kafka";
import { firstWhere, needed, paginate, unless } from "moorline";
import { kafka, ownArn } from "./service.ts";

/** A configuration is looked up by its name until its ARN is known. */
type Id = { Arn?: string; Name?: string };

export default kafka.resource<CreateConfigurationRequest, DescribeConfigurationResponse, Id>("Configuration", {
  description: "A configuration for the brokers of Amazon MSK clusters.",
  id: {
    assigned: "Arn",
    fromSpec: (_aws, { Name }) => (Name ? { Name } : undefined),
    fromAdoption: (aws, { arn, name }) => (arn ? { Arn: ownArn(arn, aws) } : { Name: needed(name, "arn") }),
  },
  fields: { KafkaVersions: { unordered: true } },

  create: { op: "createConfiguration", omitEmpty: ["KafkaVersions"] },
  async read({ client }, id) {
    const found = await find(client, id);
    if (found === undefined) return undefined;
    const { Arn, State, LatestRevision: { Revision, Description } = {} } = found;
    const revision = State === "ACTIVE" ? await client.describeConfigurationRevision({ Arn, Revision }) : undefined;
    return {
      id: { Arn },
      arn: Arn,
      // An update describes its revision, and leaves the first description as it is.
      spec: { ...found, Description, ServerProperties: revision?.ServerProperties },
      status: found,
      state: State === "ACTIVE" ? "ready" : State === "DELETING" ? "deleting" : "failed",
      note: State === "ACTIVE" ? undefined : `The configuration is ${State}`,
    };
  },
  update: [{ op: "updateConfiguration", fields: ["Description", "ServerProperties"], send: "all" }],
  delete: "deleteConfiguration",
  list: {
    op: "listConfigurations",
    at: "Configurations",
    fields: ({ Arn = "", Name = "" }) => ({ arn: Arn, name: Name }),
  },
});

function find(client: Kafka, { Arn, Name }: Id): Promise<DescribeConfigurationResponse | undefined> {
  // MSK reports a missing configuration as a bad request.
  if (Arn) return unless(/Configuration ARN does not exist/, client.describeConfiguration({ Arn }));
  return firstWhere(paginate(client, "listConfigurations", {}, "Configurations"), (each) => each.Name === Name);
}
