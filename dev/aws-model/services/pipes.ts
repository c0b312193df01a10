import type { DescribePipeResponse, UpdatePipeRequest } from "@aws-sdk/client-pipes";
import type { ServiceDescription } from "../description.ts";

const CREATE_ONLY =
  /^(StartingPosition\w*|TopicName|QueueName|VirtualHost|ConsumerGroupID|AdditionalBootstrapServers)$/;

/** An update replaces a source's parameters, but for those that it has no members for. */
function store(_item: object, sent: UpdatePipeRequest, before: DescribePipeResponse): object {
  const sources = Object.entries(sent.SourceParameters ?? {}).map(([source, members]) => {
    const kept = Object.entries(Object(before.SourceParameters)[source] ?? {}).filter(([name]) =>
      CREATE_ONLY.test(name),
    );
    return [source, { ...Object.fromEntries(kept), ...members }];
  });
  return {
    SourceParameters: { ...before.SourceParameters, ...Object.fromEntries(sources) },
    KmsKeyIdentifier: sent.KmsKeyIdentifier,
  };
}

export default {
  errors: { absent: "NotFoundException" },
  resources: {
    Pipe: {
      key: ["Name"],
      generated: { Arn: "arn:pipe/{Name}", CreationTime: "{now}", LastModifiedTime: "{now}" },
      defaults: { DesiredState: "RUNNING", StateReason: "USER_INITIATED" },
      states: {
        at: "CurrentState",
        creating: "CREATING",
        ready: "RUNNING",
        updating: "UPDATING",
        deleting: "DELETING",
      },
      show: ({ CurrentState, DesiredState }: DescribePipeResponse) =>
        CurrentState === "RUNNING" ? { CurrentState: DesiredState } : undefined,
      operations: { UpdatePipe: { verb: "update", store } },
    },
  },
} satisfies ServiceDescription;
