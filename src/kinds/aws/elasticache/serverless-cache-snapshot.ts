import type {
  ServerlessCacheSnapshot,
  CreateServerlessCacheSnapshotRequest as Spec,
} from "@aws-sdk/client-elasticache";
import { ignoreCase } from "moorline";
import { readTags, stateOf, uidOf } from "./observed.ts";
import { keyRules, lowerCase } from "./rules.ts";
import { elasticache } from "./service.ts";

export default elasticache.resource<Spec, ServerlessCacheSnapshot, "ServerlessCacheSnapshotName">(
  "ServerlessCacheSnapshot",
  {
    description: "A backup of a serverless cache in ElastiCache.",
    id: { key: "ServerlessCacheSnapshotName", parse: ignoreCase },
    arn: "serverlesscachesnapshot:{ServerlessCacheSnapshotName}",
    lasting: true,
    modelOnly: true,
    errors: { absent: ["ServerlessCacheSnapshotNotFoundFault"] },
    fields: {
      KmsKeyId: keyRules,
      ServerlessCacheName: { ...lowerCase, from: "ServerlessCacheConfiguration.ServerlessCacheName" },
      ServerlessCacheSnapshotName: lowerCase,
    },

    create: "createServerlessCacheSnapshot",
    read: {
      op: "describeServerlessCacheSnapshots",
      at: "ServerlessCacheSnapshots",
      state: (snapshot) => stateOf(snapshot.Status),
      map: async ({ ARN, Status, CreateTime }, { client }) => ({
        uid: uidOf(CreateTime, Status),
        tags: await readTags(client, ARN, Status),
      }),
    },
    delete: "deleteServerlessCacheSnapshot",
    list: {
      op: "describeServerlessCacheSnapshots",
      at: "ServerlessCacheSnapshots",
      fields: (snapshot) => ({
        serverlessCacheSnapshotName: snapshot.ServerlessCacheSnapshotName ?? "",
        serverlessCacheName: snapshot.ServerlessCacheConfiguration?.ServerlessCacheName ?? "",
        snapshotType: snapshot.SnapshotType ?? "",
      }),
      managedBy: ({ SnapshotType }) => (SnapshotType === "automated" ? "ElastiCache" : undefined),
    },
  },
);
