import { randomUUID } from "node:crypto";
import type { GlobalTableDescription, UpdateGlobalTableInput } from "@aws-sdk/client-dynamodb";
import { Refusal, type ServiceDescription } from "../description.ts";

/** A global table ends with its last replica, which frees its name. */
function updateReplicas(item: GlobalTableDescription, { ReplicaUpdates = [] }: UpdateGlobalTableInput): object {
  const regions = new Set(item.ReplicationGroup?.map(({ RegionName }) => RegionName));
  for (const { Create, Delete } of ReplicaUpdates) {
    if (Create && regions.has(Create.RegionName))
      throw new Refusal("ReplicaAlreadyExistsException", "The replica exists");
    if (Create) regions.add(Create.RegionName);
    if (Delete && !regions.delete(Delete.RegionName))
      throw new Refusal("ReplicaNotFoundException", "There is no such replica");
  }
  const ReplicationGroup = [...regions].map((RegionName) => ({ RegionName }));
  return { ReplicationGroup, ...(regions.size === 0 && { GlobalTableName: `ended-${randomUUID()}` }) };
}

export default {
  global: true,
  errors: {
    absent: "GlobalTableNotFoundException",
    exists: "GlobalTableAlreadyExistsException",
    busy: "ResourceInUseException",
  },
  resources: {
    GlobalTable: {
      key: ["GlobalTableName"],
      generated: { GlobalTableArn: "arn:global-table/{GlobalTableName}", CreationDateTime: "{now}" },
      states: { at: "GlobalTableStatus", creating: "CREATING", ready: "ACTIVE", updating: "UPDATING" },
      operations: { UpdateGlobalTable: { verb: "update", store: updateReplicas } },
    },
  },
} satisfies ServiceDescription;
