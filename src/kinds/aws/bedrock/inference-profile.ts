import type { CreateInferenceProfileRequest, GetInferenceProfileResponse } from "@aws-sdk/client-bedrock";
import { bedrock } from "./service.ts";

export default bedrock.resource<CreateInferenceProfileRequest, GetInferenceProfileResponse, "inferenceProfileArn">(
  "InferenceProfile",
  {
    description: "An application inference profile, which tracks the use and cost of a Bedrock model.",
    id: { assigned: "inferenceProfileArn", scan: {} },
    address: (_aws, { inferenceProfileArn }) => ({ inferenceProfileIdentifier: inferenceProfileArn }),
    // A read shows the models that the source stood for, and not the source.
    fields: { modelSource: { writeOnly: true } },

    create: { op: "createInferenceProfile", token: "clientRequestToken" },
    read: { op: "getInferenceProfile", arn: "inferenceProfileArn", state: { at: "status", ready: ["ACTIVE"] } },
    delete: "deleteInferenceProfile",
    list: { op: "listInferenceProfiles", at: "inferenceProfileSummaries", with: { typeEquals: "APPLICATION" } },
  },
);
