import type { GetAccessPointPolicyResult } from "@aws-sdk/client-s3-control";
import { Refusal, type ServiceDescription } from "../description.ts";

export default {
  unmodelledErrors: { NoSuchAccessPoint: 404, NoSuchAccessPointPolicy: 404, AccessPointAlreadyOwnedByYou: 409 },
  errors: { absent: "NoSuchAccessPoint", exists: "AccessPointAlreadyOwnedByYou" },
  resources: {
    AccessPoint: {
      key: ["Name"],
      generated: { AccessPointArn: "arn:accesspoint/{Name}", Alias: "{id}-s3alias", CreationDate: "{now}" },
      defaults: {
        NetworkOrigin: "Internet",
        PublicAccessBlockConfiguration: {
          BlockPublicAcls: true,
          IgnorePublicAcls: true,
          BlockPublicPolicy: true,
          RestrictPublicBuckets: true,
        },
      },
      operations: {
        GetAccessPointPolicy: {
          verb: "read",
          show({ Policy }: GetAccessPointPolicyResult) {
            if (!Policy)
              throw new Refusal("NoSuchAccessPointPolicy", "The specified accesspoint policy does not exist");
            return undefined;
          },
        },
        PutAccessPointPolicy: "update",
        DeleteAccessPointPolicy: { verb: "update", store: () => ({ Policy: undefined }) },
      },
    },
  },
} satisfies ServiceDescription;
