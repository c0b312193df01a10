import type {
  CreateServerlessCacheSnapshotRequest,
  ModifyServerlessCacheRequest,
  ServerlessCache,
} from "@aws-sdk/client-elasticache";
import { Refusal, type ServiceDescription } from "../description.ts";

function modify(_cache: ServerlessCache, input: ModifyServerlessCacheRequest): ServerlessCache {
  const { ServerlessCacheName: _name, MajorEngineVersion: _version, ...changes } = input;
  if (Object.keys(changes).length > 1)
    throw new Refusal("InvalidParameterCombinationException", "Only one field can be modified in a request");
  return input.RemoveUserGroup ? { UserGroupId: undefined } : {};
}

export default {
  resources: {
    ServerlessCache: {
      key: ["ServerlessCacheName"],
      generated: { ARN: "arn:serverlesscache:{ServerlessCacheName}", CreateTime: "{now}" },
      defaults: { Description: " ", MajorEngineVersion: "7", SnapshotRetentionLimit: 0, DailySnapshotTime: "09:00" },
      states: { at: "Status", creating: "creating", ready: "available", updating: "modifying", deleting: "deleting" },
      errors: {
        absent: "ServerlessCacheNotFoundFault",
        exists: "ServerlessCacheAlreadyExistsFault",
        busy: "InvalidServerlessCacheStateFault",
      },
      show({ ServerlessCacheName, MajorEngineVersion }: ServerlessCache): ServerlessCache {
        const Address = `${ServerlessCacheName}.serverless.cache.amazonaws.com`;
        return {
          Endpoint: { Address, Port: 6379 },
          ReaderEndpoint: { Address, Port: 6380 },
          FullEngineVersion: `${MajorEngineVersion}.1`,
        };
      },
      operations: { ModifyServerlessCache: { verb: "update", store: modify } },
    },
    ServerlessCacheSnapshot: {
      key: ["ServerlessCacheSnapshotName"],
      generated: { ARN: "arn:serverlesscachesnapshot:{ServerlessCacheSnapshotName}", CreateTime: "{now}" },
      defaults: { SnapshotType: "manual" },
      states: { at: "Status", creating: "creating", ready: "available", deleting: "deleting" },
      errors: {
        absent: "ServerlessCacheSnapshotNotFoundFault",
        exists: "ServerlessCacheSnapshotAlreadyExistsFault",
        busy: "InvalidServerlessCacheSnapshotStateFault",
      },
      show: ({ ServerlessCacheName }: CreateServerlessCacheSnapshotRequest) => ({
        ServerlessCacheConfiguration: { ServerlessCacheName },
      }),
    },
  },
} satisfies ServiceDescription;
