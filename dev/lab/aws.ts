import { ApplicationAutoScaling } from "@aws-sdk/client-application-auto-scaling";
import { IAM } from "@aws-sdk/client-iam";
import { KMS } from "@aws-sdk/client-kms";
import { SecretsManager } from "@aws-sdk/client-secrets-manager";
import { SQS } from "@aws-sdk/client-sqs";
import { ensure } from "../../src/util/memo.ts";

export const ACCOUNT = "123456789012";
export const REGION = "us-west-2";

export interface AwsClients {
  autoScaling: ApplicationAutoScaling;
  iam: IAM;
  kms: KMS;
  secretsManager: SecretsManager;
  sqs: SQS;
}

/** Clients for looking at the emulator, and changing it, behind the operator's back. */
export function awsClients(endpoint: string, region: string = REGION): AwsClients {
  const settings = settingsFor(endpoint, region);
  return {
    autoScaling: new ApplicationAutoScaling(settings),
    iam: new IAM(settings),
    kms: new KMS(settings),
    secretsManager: new SecretsManager(settings),
    sqs: new SQS({ ...settings, useQueueUrlAsEndpoint: false }),
  };
}

const clients = new Map<string, unknown>();

/** Any other service's client, such as `clientOf(S3, lab)`. */
export function clientOf<Client>(
  type: new (settings: object) => Client,
  lab: { emulator: { url: string }; direct?: { url: string } },
): Client {
  const { url } = lab.direct ?? lab.emulator;
  const create = (): Client => new type({ ...settingsFor(url, REGION), forcePathStyle: true, disableHostPrefix: true });
  return ensure(clients, `${type.name} ${url}`, create) as Client;
}

export function settingsFor(endpoint: string, region: string): object {
  return { endpoint, region, credentials: { accessKeyId: "testing", secretAccessKey: "testing" } };
}
