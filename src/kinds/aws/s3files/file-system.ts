import type {
  CreateFileSystemRequest,
  GetFileSystemResponse,
  GetSynchronizationConfigurationResponse as Synchronization,
} from "@aws-sdk/client-s3files";
import { aliasResolved, keyMeaning, resourcePolicy } from "moorline";
import { LIFE_CYCLE, s3files } from "./service.ts";

interface Spec extends Omit<CreateFileSystemRequest, "clientToken">, Synchronization {
  /** The file system's resource policy, as JSON. */
  policy?: string;
}

export default s3files.resource<Spec, GetFileSystemResponse & Partial<Synchronization>, "fileSystemId">("FileSystem", {
  description: "An Amazon S3 Files file system, which shows a bucket's objects as files.",
  id: { assigned: "fileSystemId", scan: {} },
  lasting: true,
  fields: {
    acceptBucketWarning: { writeOnly: "request-only" },
    kmsKeyId: {
      normalize: keyMeaning,
      ignoreWhen: (desired, observed) => aliasResolved(desired.kmsKeyId, observed.kmsKeyId),
    },
    roleArn: { namesPrincipal: true },
    policy: { ...resourcePolicy, namesPrincipal: true },
    // AWS takes neither list empty.
    importDataRules: { default: [{ prefix: "", trigger: "ON_DIRECTORY_FIRST_ACCESS", sizeLessThan: 131072 }] },
    "importDataRules.prefix": { emptyIsValue: true },
    expirationDataRules: { default: [{ daysAfterLastAccess: 30 }] },
  },

  create: { op: "createFileSystem", token: "clientToken" },
  read: {
    op: "getFileSystem",
    arn: "fileSystemArn",
    state: { ...LIFE_CYCLE, reason: "statusMessage" },
    async map({ status }, { client }, id) {
      const rules = status === "available" ? await client.getSynchronizationConfiguration(id) : {};
      return { spec: rules, status: rules };
    },
  },
  update: [
    {
      setting: "policy",
      get: { op: "getFileSystemPolicy", at: "policy" },
      put: "putFileSystemPolicy",
      delete: "deleteFileSystemPolicy",
      unset: ["ResourceNotFoundException"],
    },
    {
      fields: ["importDataRules", "expirationDataRules"],
      async write({ client }, id, { changed }) {
        const live = await client.getSynchronizationConfiguration(id);
        return client.putSynchronizationConfiguration({
          ...id,
          latestVersionNumber: live.latestVersionNumber,
          importDataRules: changed.importDataRules ?? live.importDataRules,
          expirationDataRules: changed.expirationDataRules ?? live.expirationDataRules,
        });
      },
    },
  ],
  // Without `forceDelete`, AWS refuses while changes have not reached the bucket.
  delete: "deleteFileSystem",
  list: { op: "listFileSystems", at: "fileSystems" },
});
