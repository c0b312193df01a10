import type { CreateEnvironmentInput, Environment, UpdateEnvironmentInput } from "@aws-sdk/client-mwaa";
import {
  type AwsChange,
  aliasResolved,
  asJsonObject,
  type Json,
  keyMeaning,
  OperationFailed,
  uses,
  writeResult,
} from "moorline";
import { mwaa } from "./service.ts";

const REDACTED = "***";
const FILES = ["Plugins", "Requirements", "StartupScript"] as const;
const UPDATING = ["UPDATING", "CREATING_SNAPSHOT", "ROLLING_BACK"];

export default mwaa.resource<CreateEnvironmentInput, Environment, "Name">("Environment", {
  description: "An environment of Amazon Managed Workflows for Apache Airflow.",
  id: "Name",
  arn: "environment/{Name}",
  lasting: true,
  fields: {
    // The options may name the secrets backend, or hold the key of the stored connections.
    AirflowConfigurationOptions: { sensitive: true, protects: true, satisfiedBy: isShownAs, mayBecome: isShownAs },
    ExecutionRoleArn: { namesPrincipal: true },
    KmsKey: { normalize: keyMeaning, ignoreWhen: (desired, live) => aliasResolved(desired.KmsKey, live.KmsKey) },
    "NetworkConfiguration.SecurityGroupIds": { unordered: true, protects: true },
    "NetworkConfiguration.SubnetIds": { unordered: true },
    SourceBucketArn: { dependsOn: uses("s3", "Bucket", (arn) => ({ name: arn.replace(/^arn:.*:/, "") })) },
  },

  create: "createEnvironment",
  read: {
    op: "getEnvironment",
    at: "Environment",
    uid: "CreatedAt",
    state: {
      at: "Status",
      ready: ["AVAILABLE"],
      failed: ["CREATE_FAILED", "UPDATE_FAILED", "UNAVAILABLE"],
      deleting: ["DELETING"],
      gone: ["DELETED"],
    },
  },
  update: [
    {
      fields: "others",
      async write({ client }, { Name }, change) {
        await client.updateEnvironment({ ...updateOf(change), Name });
        return writeResult({ operation: { task: Name } });
      },
    },
  ],
  // MWAA rolls a failed update back, after which only `LastUpdate` shows the failure.
  async isRunning({ client }, { task: Name }) {
    const { Status = "", LastUpdate: last } = (await client.getEnvironment({ Name })).Environment ?? {};
    if (UPDATING.includes(Status)) return true;
    if (last?.Status !== "FAILED") return false;
    const message = last.Error?.ErrorMessage ?? "MWAA gives no reason";
    throw new OperationFailed({ code: "UpdateFailed", message, refused: true });
  },
  errors: { final: ["UpdateFailed"] },
  delete: "deleteEnvironment",
  list: { op: "listEnvironments", at: "Environments" },
});

function isShownAs(declared: Json, observed: Json): boolean {
  const [own, live] = [asJsonObject(declared), asJsonObject(observed)];
  return Object.keys({ ...own, ...live }).every((name) => name in own && [own[name], REDACTED].includes(live[name]));
}

/** A file's path and version go together, as do a log's switch and level. */
function updateOf({ changed, whole, declared }: AwsChange<CreateEnvironmentInput>): Partial<UpdateEnvironmentInput> {
  const files = FILES.filter((file) => `${file}S3Path` in changed || `${file}S3ObjectVersion` in changed).map(
    (file) => ({
      [`${file}S3Path`]: whole[`${file}S3Path`],
      [`${file}S3ObjectVersion`]: declared[`${file}S3ObjectVersion`],
    }),
  );
  return {
    ...Object.assign({}, changed, ...files),
    LoggingConfiguration: changed.LoggingConfiguration && whole.LoggingConfiguration,
    NetworkConfiguration: changed.NetworkConfiguration && {
      SecurityGroupIds: whole.NetworkConfiguration?.SecurityGroupIds,
    },
  };
}
