import type { GetFileSystemPolicyResponse } from "@aws-sdk/client-s3files";
import { Refusal, type ServiceDescription } from "../description.ts";

const states = { at: "status", creating: "creating", ready: "available", deleting: "deleting" };
const ownerId = "123456789012";

export default {
  resources: {
    FileSystem: {
      key: ["fileSystemId"],
      generated: { fileSystemId: "fs-{id}", fileSystemArn: "arn:file-system/{fileSystemId}", creationTime: "{now}" },
      defaults: {
        ownerId,
        latestVersionNumber: 1,
        importDataRules: [{ prefix: "", trigger: "ON_DIRECTORY_FIRST_ACCESS", sizeLessThan: 131072 }],
        expirationDataRules: [{ daysAfterLastAccess: 30 }],
      },
      states,
      operations: {
        GetSynchronizationConfiguration: "read",
        PutSynchronizationConfiguration: {
          verb: "update",
          store(_item, sent: { latestVersionNumber?: number }, before: { latestVersionNumber: number }) {
            if (sent.latestVersionNumber !== before.latestVersionNumber)
              throw new Refusal("ConflictException", "The version number is not the latest");
            return { latestVersionNumber: before.latestVersionNumber + 1 };
          },
        },
        GetFileSystemPolicy: {
          verb: "read",
          show({ policy }: GetFileSystemPolicyResponse) {
            if (!policy) throw new Refusal("ResourceNotFoundException", "The file system has no policy");
            return undefined;
          },
        },
        PutFileSystemPolicy: "update",
        DeleteFileSystemPolicy: { verb: "update", store: () => ({ policy: undefined }) },
      },
    },
    AccessPoint: {
      key: ["fileSystemId", "accessPointId"],
      generated: {
        accessPointId: "fsap-{id}",
        accessPointArn: "arn:file-system/{fileSystemId}/access-point/{accessPointId}",
      },
      defaults: { ownerId, rootDirectory: { path: "/" } },
      states,
    },
    MountTarget: {
      key: ["fileSystemId", "mountTargetId"],
      unique: ["subnetId"],
      generated: { mountTargetId: "fsmt-{id}", networkInterfaceId: "eni-{id}" },
      defaults: { ownerId, availabilityZoneId: "usw2-az1", vpcId: "vpc-0123456789abcdef0", ipv4Address: "10.0.1.9" },
      states,
    },
  },
} satisfies ServiceDescription;
