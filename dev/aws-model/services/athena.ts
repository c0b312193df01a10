import type { UpdateWorkGroupInput, WorkGroup } from "@aws-sdk/client-athena";
import type { ServiceDescription } from "../description.ts";

function update({ Configuration: before }: WorkGroup, { ConfigurationUpdates: updates = {} }: UpdateWorkGroupInput) {
  const results = { ...before?.ResultConfiguration, ...updates.ResultConfigurationUpdates };
  const ResultConfiguration = {
    ...results,
    ...(updates.ResultConfigurationUpdates?.RemoveOutputLocation && { OutputLocation: undefined }),
    ...(updates.ResultConfigurationUpdates?.RemoveExpectedBucketOwner && { ExpectedBucketOwner: undefined }),
  };
  const limit = updates.RemoveBytesScannedCutoffPerQuery && { BytesScannedCutoffPerQuery: undefined };
  return { Configuration: { ...before, ...updates, ResultConfiguration, ...limit } };
}

export default {
  errors: { exists: "InvalidRequestException", busy: "InvalidRequestException" },
  resources: {
    WorkGroup: {
      key: ["Name"],
      aliases: { WorkGroup: "Name" },
      generated: { Arn: "arn:workgroup/{Name}", CreationTime: "{now}" },
      defaults: { State: "ENABLED" },
      errors: { absent: "InvalidRequestException" },
      notFound: "WorkGroup is not found.",
      operations: { UpdateWorkGroup: { verb: "update", store: update } },
    },
    DataCatalog: {
      key: ["Name"],
      aliases: { CatalogName: "Name" },
      generated: { Arn: "arn:datacatalog/{Name}" },
      errors: { absent: "InvalidRequestException" },
      notFound: "DataCatalog was not found",
      operations: { UpdateDataCatalog: { verb: "update", replaces: true } },
    },
    PreparedStatement: {
      key: ["WorkGroup", "StatementName"],
      aliases: { WorkGroupName: "WorkGroup" },
      operations: { UpdatePreparedStatement: { verb: "update", replaces: true } },
    },
  },
} satisfies ServiceDescription;
