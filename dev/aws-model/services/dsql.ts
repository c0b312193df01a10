import type { CreateClusterInput, GetClusterOutput } from "@aws-sdk/client-dsql";
import { Refusal, type ServiceDescription } from "../description.ts";

type Cluster = CreateClusterInput & GetClusterOutput;

function encryptionOf({ kmsEncryptionKey: key = "AWS_OWNED_KMS_KEY" }: Cluster): object {
  const own =
    key === "AWS_OWNED_KMS_KEY"
      ? { encryptionType: key }
      : { encryptionType: "CUSTOMER_MANAGED_KMS_KEY", kmsKeyArn: key };
  return { encryptionDetails: { ...own, encryptionStatus: "ENABLED" } };
}

export default {
  resources: {
    Cluster: {
      key: ["identifier"],
      generated: { identifier: "{id}", arn: "arn:cluster/{identifier}", creationTime: "{now}" },
      defaults: { deletionProtectionEnabled: true },
      states: { at: "status", creating: "CREATING", ready: "ACTIVE", updating: "UPDATING", deleting: "DELETING" },
      show: encryptionOf,
      operations: {
        DeleteCluster: {
          verb: "delete",
          store({ deletionProtectionEnabled }: Cluster) {
            if (deletionProtectionEnabled)
              throw new Refusal("ValidationException", "The cluster has deletion protection");
            return undefined;
          },
        },
        GetClusterPolicy: {
          verb: "read",
          show({ policy }: Cluster) {
            if (!policy) throw new Refusal("ResourceNotFoundException", "The cluster has no policy");
            return { policyVersion: "1" };
          },
        },
        PutClusterPolicy: "update",
        DeleteClusterPolicy: { verb: "update", store: () => ({ policy: undefined }) },
      },
    },
  },
} satisfies ServiceDescription;
