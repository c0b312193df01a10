import type { CreateDataCatalogInput, DataCatalog } from "@aws-sdk/client-athena";
import { asJsonObject, isEmpty, type Json } from "moorline";
import { athena } from "./service.ts";

export default athena.resource<CreateDataCatalogInput, DataCatalog, "Name">("DataCatalog", {
  description: "A data catalog that is registered with Amazon Athena.",
  id: "Name",
  arn: "datacatalog/{Name}",
  fields: {
    Description: { default: "" },
    Parameters: {
      satisfiedBy: isShownIn,
      mayBecome: isShownIn,
      protects: true,
      sensitive: (parameters) => "connection-properties" in asJsonObject(parameters),
      ignoreWhen: (_desired, { Type }) =>
        Type === "FEDERATED" ? "Athena turns the parameters of a federated catalog into a Glue connection" : undefined,
    },
  },

  create: { op: "createDataCatalog", omitEmpty: ["Description"] },
  read: {
    op: "getDataCatalog",
    at: "DataCatalog",
    state: {
      at: "Status",
      reason: "Error",
      ready: ["CREATE_COMPLETE"],
      failed: ["CREATE_FAILED", "CREATE_FAILED_CLEANUP_COMPLETE", "CREATE_FAILED_CLEANUP_FAILED", "DELETE_FAILED"],
      deleting: ["DELETE_IN_PROGRESS"],
      gone: ["DELETE_COMPLETE"],
    },
  },
  update: [
    { op: "updateDataCatalog", fields: ["Type", "Description", "Parameters"], send: "all", omitEmpty: ["Description"] },
  ],
  delete: "deleteDataCatalog",
  list: {
    op: "listDataCatalogs",
    at: "DataCatalogsSummary",
    id: "CatalogName",
    managedBy: { Athena: /^AwsDataCatalog$/ },
  },
});

/** Athena adds parameters of its own, and may show `function` as the functions for metadata and for records. */
function isShownIn(declared: Json, observed: Json): boolean {
  if (isEmpty(declared)) return isEmpty(observed);
  const live = asJsonObject(observed);
  const shown: typeof live = { function: live["metadata-function"], ...live };
  return Object.entries(asJsonObject(declared)).every(([name, value]) => shown[name] === value);
}
