import type {
  CreateDeliveryStreamInput,
  DeliveryStreamDescription,
  HttpEndpointDestinationConfiguration,
  Processor,
} from "@aws-sdk/client-firehose";
import { eachItem, sameJson } from "moorline";
import { firehose } from "./service.ts";

interface Status extends DeliveryStreamDescription {
  /** The id of the stream's destination. */
  DestinationId?: string;
}

const ENCRYPTION = "DeliveryStreamEncryptionConfiguration";
const HTTP = "HttpEndpointDestinationConfiguration";

/** Some collectors take their token in the URL: as its user, in its query, or as a long segment of its path. */
const HAS_TOKEN = /[?@]|\/[\w=-]{32,}(\/|$)/;

export default firehose.resource<CreateDeliveryStreamInput, Status, "DeliveryStreamName">("DeliveryStream", {
  description: "An Amazon Data Firehose stream, which delivers records to an HTTP endpoint.",
  id: "DeliveryStreamName",
  arn: "deliverystream/{DeliveryStreamName}",
  // A deletion discards the records that are not delivered yet.
  lasting: true,
  fields: {
    DeliveryStreamType: { default: "DirectPut" },
    DeliveryStreamEncryptionConfigurationInput: { name: "deliveryStreamEncryptionConfiguration", from: ENCRYPTION },
    [`${HTTP}.EndpointConfiguration.Url`]: { sensitive: (url: unknown) => HAS_TOKEN.test(String(url)) },
    [`${HTTP}.ProcessingConfiguration.Processors`]: { protects: true, unordered: false, matches: sameProcessors },
    [`${HTTP}.RequestConfiguration.CommonAttributes`]: { sensitive: true },
    [`${HTTP}.S3Configuration.EncryptionConfiguration`]: { union: true },
  },
  statusCopies: {
    DeliveryStreamEncryptionConfigurationStatus: { from: `${ENCRYPTION}.Status` },
    DeliveryStreamEncryptionConfigurationFailureDescription: { from: `${ENCRYPTION}.FailureDescription` },
  },

  create: "createDeliveryStream",
  read: {
    op: "describeDeliveryStream",
    at: "DeliveryStreamDescription",
    uid: "CreateTimestamp",
    state({ DeliveryStreamStatus: own, FailureDescription, [ENCRYPTION]: encryption }) {
      if (own === "DELETING") return { state: "deleting" };
      if (own?.endsWith("_FAILED")) return { state: "failed", note: FailureDescription?.Details };
      if (own !== "ACTIVE") return { state: "busy", note: `The stream is ${own}` };
      if (encryption?.Status?.endsWith("ING")) return { state: "busy", note: `Encryption is ${encryption.Status}` };
      if (encryption?.Status?.endsWith("_FAILED"))
        return { state: "failed", note: encryption.FailureDescription?.Details };
      return { state: "ready" };
    },
    map({ Destinations: [destination] = [] }) {
      const http = destination?.HttpEndpointDestinationDescription;
      const shown = http && { ...http, S3Configuration: http.S3DestinationDescription };
      return {
        spec: { [HTTP]: shown as HttpEndpointDestinationConfiguration | undefined },
        status: { DestinationId: destination?.DestinationId },
      };
    },
  },
  update: [
    {
      fields: [HTTP],
      async write({ client }, id, { whole, observed }) {
        const { DeliveryStreamDescription: live } = await client.describeDeliveryStream(id);
        const { S3Configuration: S3Update, EndpointConfiguration: endpoint, ...others } = whole[HTTP] ?? {};
        // No read shows the access key, so an endpoint that is sent back as it was read would lack it.
        const isAsRead = sameJson(endpoint, observed[HTTP]?.EndpointConfiguration);
        return client.updateDestination({
          ...id,
          CurrentDeliveryStreamVersionId: live?.VersionId,
          DestinationId: live?.Destinations?.[0]?.DestinationId,
          HttpEndpointDestinationUpdate: {
            ...others,
            S3Update,
            EndpointConfiguration: isAsRead ? undefined : endpoint,
          },
        });
      },
    },
    {
      op: "startDeliveryStreamEncryption",
      fields: ["DeliveryStreamEncryptionConfigurationInput"],
      blocks: true,
      // AWS refuses a key's ARN beside its own key.
      input: ({ whole: { DeliveryStreamEncryptionConfigurationInput: wanted } }) => ({
        DeliveryStreamEncryptionConfigurationInput:
          wanted?.KeyType === "AWS_OWNED_CMK" ? { KeyType: wanted.KeyType } : wanted,
      }),
    },
  ],
  delete: "deleteDeliveryStream",
  async *list({ client }) {
    const names = eachItem(
      (ExclusiveStartDeliveryStreamName) => client.listDeliveryStreams({ ExclusiveStartDeliveryStreamName }),
      ({ DeliveryStreamNames: page, HasMoreDeliveryStreams }) => [
        page,
        HasMoreDeliveryStreams ? page?.at(-1) : undefined,
      ],
    );
    for await (const deliveryStreamName of names) yield { fields: { deliveryStreamName } };
  },
});

/** AWS adds parameters to a processor, such as its role and its buffer's size. */
function sameProcessors(declared: unknown, observed: unknown): boolean {
  const [wanted, live] = [declared, observed] as [Processor[], Processor[]];
  const covers = ({ Type, Parameters = [] }: Processor, other: Processor | undefined): boolean =>
    Type === other?.Type &&
    Parameters.every(({ ParameterName, ParameterValue }) =>
      other?.Parameters?.some((each) => each.ParameterName === ParameterName && each.ParameterValue === ParameterValue),
    );
  return wanted.length === live.length && wanted.every((processor, index) => covers(processor, live[index]));
}
