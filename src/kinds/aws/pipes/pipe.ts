import type { CreatePipeRequest, DescribePipeResponse, PipeSourceParameters } from "@aws-sdk/client-pipes";
import { exactDocument, USES_KEY } from "moorline";
import { pipes } from "./service.ts";

/** The members of each source's parameters that only the create takes. */
const FIXED: Record<string, string[]> = {
  ActiveMQBrokerParameters: ["QueueName"],
  DynamoDBStreamParameters: ["StartingPosition"],
  KinesisStreamParameters: ["StartingPosition", "StartingPositionTimestamp"],
  ManagedStreamingKafkaParameters: ["TopicName", "StartingPosition", "ConsumerGroupID"],
  RabbitMQBrokerParameters: ["QueueName", "VirtualHost"],
  SelfManagedKafkaParameters: ["TopicName", "StartingPosition", "ConsumerGroupID", "AdditionalBootstrapServers"],
};

const fixedRules = Object.entries(FIXED).flatMap(([source, members]) =>
  members.map((member) => [`SourceParameters.${source}.${member}`, { immutable: true }]),
);

export default pipes.resource<CreatePipeRequest, DescribePipeResponse, "Name">("Pipe", {
  description: "An Amazon EventBridge pipe, which moves events from a source to a target.",
  id: "Name",
  arn: "pipe/{Name}",
  fields: {
    ...Object.fromEntries(fixedRules),
    Description: { default: "" },
    Enrichment: { default: "" },
    RoleArn: { namesPrincipal: true },
    // A pipe that no manifest declares running or stopped is left as it is, so DesiredState has no default.
    EnrichmentParameters: { whenOmitted: "clear" },
    "EnrichmentParameters.InputTemplate": { default: "" },
    "EnrichmentParameters.HttpParameters.HeaderParameters": { sensitive: true },
    "EnrichmentParameters.HttpParameters.QueryStringParameters": { sensitive: true },
    "SourceParameters.FilterCriteria.Filters.Pattern": exactDocument,
    "SourceParameters.SelfManagedKafkaParameters.Vpc": { protects: true },
    TargetParameters: { whenOmitted: "clear" },
    "TargetParameters.InputTemplate": { default: "" },
    "TargetParameters.HttpParameters.HeaderParameters": { sensitive: true },
    "TargetParameters.HttpParameters.PathParameterValues": { unordered: false },
    "TargetParameters.HttpParameters.QueryStringParameters": { sensitive: true },
    "TargetParameters.BatchJobParameters.ContainerOverrides.Environment.Value": { sensitive: true },
    "TargetParameters.EcsTaskParameters.Overrides.ContainerOverrides.Environment.value": { sensitive: true },
  },
  status: { KmsKeyIdentifier: { dependsOn: USES_KEY } },

  create: { op: "createPipe", uid: "CreationTime", omitEmpty: ["Enrichment"] },
  read: {
    op: "describePipe",
    uid: "CreationTime",
    state: {
      at: "CurrentState",
      reason: "StateReason",
      ready: ["RUNNING", "STOPPED"],
      deleting: ["DELETING"],
      failed: [
        ...["CREATE", "UPDATE", "START", "STOP", "DELETE"].map((step) => `${step}_FAILED`),
        ...["CREATE", "UPDATE", "DELETE"].map((step) => `${step}_ROLLBACK_FAILED`),
      ],
    },
    // EventBridge stops a pipe whose source or target keeps refusing it.
    map: ({ CurrentState, DesiredState }) =>
      CurrentState === "STOPPED" && DesiredState === "RUNNING" ? { state: "failed" } : {},
  },
  update: [
    {
      fields: [
        "Description",
        "DesiredState",
        "Enrichment",
        "EnrichmentParameters",
        "RoleArn",
        "SourceParameters",
        "Target",
        "TargetParameters",
      ],
      // AWS replaces each object of parameters whole. The spec has no field for the key, or for Timestream's parameters.
      async write({ client }, id, { changed, whole }) {
        const live = await client.describePipe(id);
        const TimestreamParameters = changed.Target ? undefined : live.TargetParameters?.TimestreamParameters;
        return client.updatePipe({
          ...id,
          RoleArn: whole.RoleArn,
          KmsKeyIdentifier: live.KmsKeyIdentifier,
          Description: changed.Description,
          DesiredState: whole.DesiredState,
          Enrichment: changed.Enrichment,
          Target: changed.Target,
          SourceParameters: "SourceParameters" in changed ? updatable(whole.SourceParameters) : undefined,
          EnrichmentParameters: "EnrichmentParameters" in changed ? pruned(whole.EnrichmentParameters) : undefined,
          TargetParameters:
            "TargetParameters" in changed ? pruned({ ...whole.TargetParameters, TimestreamParameters }) : undefined,
        });
      },
    },
  ],
  delete: "deletePipe",
  list: { op: "listPipes", at: "Pipes" },
});

function updatable(parameters: PipeSourceParameters = {}): object {
  const sources = Object.entries(parameters).map(([source, members]) => [
    source,
    Object.fromEntries(Object.entries(members ?? {}).filter(([name]) => !FIXED[source]?.includes(name))),
  ]);
  return Object.fromEntries(sources);
}

/** Leaves out the lists and objects that removals have emptied, as AWS refuses parameters for another type of target. */
function pruned<Value extends object>(value: Value | null | undefined): Partial<Value> {
  const members = Object.entries(value ?? {})
    .map(([name, member]) => [name, typeof member === "object" && !Array.isArray(member) ? pruned(member) : member])
    .filter(([, member]) => (typeof member === "object" ? Object.keys(member).length > 0 : member !== undefined));
  return Object.fromEntries(members);
}
