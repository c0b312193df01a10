import type { ServerlessCache, CreateServerlessCacheRequest as Spec } from "@aws-sdk/client-elasticache";
import { type AwsDeletion, ignoreCase } from "moorline";
import { DELETION_OPTIONS, finalSnapshotOf, leftoverOfCache } from "./final-snapshot.ts";
import { readTags, stateOf, uidOf } from "./observed.ts";
import { keyRules, lowerCase, requestOnly, securityGroupRules } from "./rules.ts";
import { elasticache } from "./service.ts";

/** A limit of 0 is no limit. */
const limits = { Maximum: { default: 0, protects: true }, Minimum: { default: 0 } };

export default elasticache.resource<Spec, ServerlessCache, "ServerlessCacheName">("ServerlessCache", {
  description: "A Valkey, Redis OSS or Memcached cache that ElastiCache scales by itself.",
  id: { key: "ServerlessCacheName", parse: ignoreCase },
  arn: "serverlesscache:{ServerlessCacheName}",
  lasting: true,
  modelOnly: true,
  options: DELETION_OPTIONS,
  errors: { absent: ["ServerlessCacheNotFoundFault"] },
  fields: {
    CacheUsageLimits: { members: { DataStorage: { members: limits }, ECPUPerSecond: { members: limits } } },
    Engine: lowerCase,
    KmsKeyId: keyRules,
    SecurityGroupIds: securityGroupRules,
    ServerlessCacheName: lowerCase,
    SnapshotArnsToRestore: requestOnly,
    SubnetIds: { unordered: true },
    // Without a user group, anybody who can connect has every permission.
    UserGroupId: { ...lowerCase, default: "", protects: true },
  },

  create: { op: "createServerlessCache", omitEmpty: ["UserGroupId"] },
  read: {
    op: "describeServerlessCaches",
    at: "ServerlessCaches",
    state: (cache) => stateOf(cache.Status),
    map: async ({ ARN, Status, CreateTime }, { client }) => ({
      uid: uidOf(CreateTime, Status),
      tags: await readTags(client, ARN, Status),
    }),
  },
  // ElastiCache takes one change in a call.
  update: [
    {
      op: "modifyServerlessCache",
      fields: ["Engine", "MajorEngineVersion"],
      send: "all",
      blocks: true,
    },
    {
      op: "modifyServerlessCache",
      fields: ["UserGroupId"],
      input: ({ whole }) => (whole.UserGroupId ? {} : { UserGroupId: undefined, RemoveUserGroup: true }),
      blocks: true,
    },
    {
      op: "modifyServerlessCache",
      fields: ["CacheUsageLimits"],
      input: ({ whole: { CacheUsageLimits: all } }) => ({
        CacheUsageLimits: {
          ...all,
          DataStorage: all?.DataStorage && { ...all.DataStorage, Unit: all.DataStorage.Unit ?? "GB" },
        },
      }),
      blocks: true,
    },
    {
      op: "modifyServerlessCache",
      fields: ["SecurityGroupIds", "SnapshotRetentionLimit", "DailySnapshotTime", "Description"],
      each: true,
      blocks: true,
    },
  ],
  delete: ({ client }, id, { options, status }: AwsDeletion<Spec, ServerlessCache>) =>
    client.deleteServerlessCache({
      ...id,
      FinalSnapshotName: finalSnapshotOf(id.ServerlessCacheName, options, status.Status),
    }),
  leftoverOf: (id, deletion) => leftoverOfCache(id.ServerlessCacheName, deletion),
  list: { op: "describeServerlessCaches", at: "ServerlessCaches" },
});
