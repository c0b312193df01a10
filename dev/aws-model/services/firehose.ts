import type {
  CreateDeliveryStreamInput,
  HttpEndpointDestinationConfiguration,
  UpdateDestinationInput,
} from "@aws-sdk/client-firehose";
import type { ServiceDescription } from "../description.ts";

const DestinationId = "destinationId-000000000001";

/** An update is merged into the destination. */
function store(
  { HttpEndpointDestinationConfiguration: before }: CreateDeliveryStreamInput,
  { HttpEndpointDestinationUpdate: { S3Update, ...sent } = {} }: UpdateDestinationInput,
): object {
  const S3Configuration = { ...before?.S3Configuration, ...S3Update };
  return { HttpEndpointDestinationConfiguration: { ...before, ...sent, S3Configuration } };
}

function show(stream: CreateDeliveryStreamInput): object {
  const http: Partial<HttpEndpointDestinationConfiguration> = stream.HttpEndpointDestinationConfiguration ?? {};
  const key = stream.DeliveryStreamEncryptionConfigurationInput;
  return {
    DeliveryStreamEncryptionConfiguration: { ...key, Status: key ? "ENABLED" : "DISABLED" },
    Destinations: [
      {
        DestinationId,
        HttpEndpointDestinationDescription: { ...http, S3DestinationDescription: http.S3Configuration },
      },
    ],
  };
}

export default {
  errors: { exists: "ResourceInUseException", busy: "ResourceInUseException" },
  resources: {
    DeliveryStream: {
      key: ["DeliveryStreamName"],
      generated: {
        DeliveryStreamARN: "arn:deliverystream/{DeliveryStreamName}",
        CreateTimestamp: "{now}",
        LastUpdateTimestamp: "{now}",
      },
      defaults: { DeliveryStreamType: "DirectPut", HasMoreDestinations: false },
      states: { at: "DeliveryStreamStatus", creating: "CREATING", ready: "ACTIVE", deleting: "DELETING" },
      revision: { shown: "VersionId", sent: "CurrentDeliveryStreamVersionId" },
      show,
      operations: { UpdateDestination: { verb: "update", store }, StartDeliveryStreamEncryption: "update" },
    },
  },
} satisfies ServiceDescription;
