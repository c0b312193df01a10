import type { CreateKeyspaceRequest, CreateTableRequest, UpdateTableRequest } from "@aws-sdk/client-keyspaces";
import { Refusal, type ServiceDescription } from "../description.ts";

function addColumns({ schemaDefinition }: CreateTableRequest, input: UpdateTableRequest): object {
  if (Object.keys(input).length !== 3)
    throw new Refusal("ValidationException", "Change one property of a table at a time");
  const allColumns = [...(schemaDefinition?.allColumns ?? []), ...(input.addColumns ?? [])];
  return { schemaDefinition: { ...schemaDefinition, allColumns } };
}

export default {
  resources: {
    Keyspace: {
      key: ["keyspaceName"],
      generated: { resourceArn: "arn:/keyspace/{keyspaceName}/" },
      show: ({ replicationSpecification: replication }: CreateKeyspaceRequest) => ({
        replicationStrategy: replication?.replicationStrategy ?? "SINGLE_REGION",
        replicationRegions: replication?.regionList,
      }),
    },
    Table: {
      key: ["keyspaceName", "tableName"],
      generated: { resourceArn: "arn:/keyspace/{keyspaceName}/table/{tableName}", creationTimestamp: "{now}" },
      defaults: {
        capacitySpecification: { throughputMode: "PAY_PER_REQUEST" },
        comment: { message: "" },
        defaultTimeToLive: 0,
        encryptionSpecification: { type: "AWS_OWNED_KMS_KEY" },
        pointInTimeRecovery: { status: "DISABLED" },
      },
      states: { at: "status", creating: "CREATING", ready: "ACTIVE", updating: "UPDATING", deleting: "DELETING" },
      operations: { UpdateTable: { verb: "update", store: addColumns } },
    },
  },
} satisfies ServiceDescription;
