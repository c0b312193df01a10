import type {
  CreateWorkGroupInput,
  ResultConfiguration,
  ResultConfigurationUpdates,
  WorkGroup,
  WorkGroupConfiguration,
  WorkGroupConfigurationUpdates,
} from "@aws-sdk/client-athena";
import { exactDocument, keyMeaning, STORES_WITH_KEY, sameJson } from "moorline";
import { athena } from "./service.ts";

const KEY = { normalize: keyMeaning, dependsOn: STORES_WITH_KEY, reference: { dependsOn: STORES_WITH_KEY } };

export default athena.resource<CreateWorkGroupInput, WorkGroup, "Name">("WorkGroup", {
  description: "An Amazon Athena work group, which holds queries, their history and their settings.",
  id: "Name",
  arn: "workgroup/{Name}",
  address: (_aws, { Name }) => ({ WorkGroup: Name }),
  lasting: true,
  fields: {
    Description: { default: "" },
    "Configuration.AdditionalConfiguration": exactDocument,
    "Configuration.BytesScannedCutoffPerQuery": { default: 0, protects: true },
    "Configuration.CustomerContentEncryptionConfiguration.KmsKey": KEY,
    "Configuration.EnableMinimumEncryptionConfiguration": { default: false, protects: true },
    "Configuration.EngineVersion.SelectedEngineVersion": { default: "AUTO" },
    "Configuration.EngineVersion.EffectiveEngineVersion": { volatile: true, ignoreWhen: () => "Athena chooses it" },
    "Configuration.ExecutionRole": { namesPrincipal: true },
    "Configuration.IdentityCenterConfiguration": { immutable: true },
    "Configuration.RequesterPaysEnabled": { default: false },
    "Configuration.ResultConfiguration.EncryptionConfiguration.KmsKey": KEY,
    "Configuration.ResultConfiguration.ExpectedBucketOwner": { default: "", protects: true },
    "Configuration.ResultConfiguration.OutputLocation": { default: "", protects: true },
  },

  create: {
    op: "createWorkGroup",
    input: ({ Configuration: given }) => ({
      Configuration: given && { ...given, BytesScannedCutoffPerQuery: given.BytesScannedCutoffPerQuery || undefined },
    }),
  },
  read: { op: "getWorkGroup", at: "WorkGroup", uid: "CreationTime" },
  update: [
    {
      op: "updateWorkGroup",
      fields: ["Description", "Configuration"],
      input: ({ whole, observed }) => ({
        ConfigurationUpdates: updatesOf(differing(whole.Configuration, observed.Configuration)),
      }),
    },
  ],
  delete: "deleteWorkGroup",
  list: { op: "listWorkGroups", at: "WorkGroups", managedBy: { Athena: /^primary$/ } },
});

/** Work groups for SQL and for Spark each refuse the other's settings, so only those that differ are sent. */
function differing(wanted: WorkGroupConfiguration = {}, live: WorkGroupConfiguration = {}): WorkGroupConfiguration {
  return Object.fromEntries(Object.entries(wanted).filter(([name, value]) => !sameJson(value, Object(live)[name])));
}

function updatesOf({ ResultConfiguration, ...changed }: WorkGroupConfiguration): WorkGroupConfigurationUpdates {
  return {
    ...changed,
    BytesScannedCutoffPerQuery: changed.BytesScannedCutoffPerQuery || undefined,
    RemoveBytesScannedCutoffPerQuery: changed.BytesScannedCutoffPerQuery === 0 || undefined,
    EngineVersion: changed.EngineVersion && { SelectedEngineVersion: changed.EngineVersion.SelectedEngineVersion },
    ResultConfigurationUpdates: ResultConfiguration && resultUpdatesOf(ResultConfiguration),
  };
}

function resultUpdatesOf(results: ResultConfiguration): ResultConfigurationUpdates {
  const { OutputLocation, ExpectedBucketOwner, EncryptionConfiguration: encryption } = results;
  return {
    ...results,
    ...(OutputLocation === "" && { OutputLocation: undefined, RemoveOutputLocation: true }),
    ...(ExpectedBucketOwner === "" && { ExpectedBucketOwner: undefined, RemoveExpectedBucketOwner: true }),
    ...(encryption?.EncryptionOption === "SSE_S3" && { EncryptionConfiguration: { EncryptionOption: "SSE_S3" } }),
  };
}
