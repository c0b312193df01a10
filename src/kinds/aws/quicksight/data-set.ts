import type {
  CreateDataSetRequest,
  CreateDataSetResponse,
  DataSet,
  SemanticModelConfiguration as Model,
} from "@aws-sdk/client-quicksight";
import { nameMatching, paginate, toTagList, uses, withUnknownMembers, writeResult } from "moorline";
import { COMMON, ITEMS, idBy, permissionChanges, quicksight, requestOf, withoutEmpty } from "./service.ts";

type Spec = Omit<CreateDataSetRequest, "LogicalTableMap" | `RowLevelPermission${string}`>;
type Ingestion = Pick<CreateDataSetResponse, "IngestionArn" | "IngestionId">;
type Status = Pick<
  DataSet,
  "Arn" | "ConsumedSpiceCapacityInBytes" | "CreatedTime" | "LastUpdatedTime" | "OutputColumns"
> &
  Ingestion;

const SOURCE = { dependsOn: uses("quicksight", "DataSource", nameMatching(/^datasource\/(.+)$/)) };

const REPLACED = [
  "Name",
  "PhysicalTableMap",
  "LogicalTableMap",
  "ImportMode",
  "ColumnGroups",
  "FieldFolders",
  "RowLevelPermissionDataSet",
  "RowLevelPermissionTagConfiguration",
  "ColumnLevelPermissionRules",
  "DataSetUsageConfiguration",
  "DatasetParameters",
  "PerformanceConfiguration",
  "DataPrepConfiguration",
  "SemanticModelConfiguration",
] as const;

export default quicksight.resource<Spec, Status, "AwsAccountId" | "DataSetId">("DataSet", {
  description: "An Amazon QuickSight data set, which prepares tables of data sources for analyses.",
  id: idBy("DataSetId"),
  lasting: true,
  fields: {
    ...COMMON,
    DataSetId: { name: "id" },
    DataSetUsageConfiguration: { name: "usageConfiguration" },
    DatasetParameters: { name: "parameters" },
    UseAs: { immutable: true },
    ColumnLevelPermissionRules: { protects: true },
    // These hold the filters of rows, and the rules for who sees which.
    DataPrepConfiguration: { protects: true },
    SemanticModelConfiguration: { protects: true },
    "PhysicalTableMap.CustomSql.DataSourceArn": SOURCE,
    "PhysicalTableMap.RelationalTable.DataSourceArn": SOURCE,
    "PhysicalTableMap.S3Source.DataSourceArn": SOURCE,
    "PhysicalTableMap.SaaSTable.DataSourceArn": SOURCE,
  },
  status: { IngestionArn: { issuedWith: true }, IngestionId: { issuedWith: true } },

  create: async ({ client }, spec, { tags }) =>
    ingestionIn(await client.createDataSet(withoutEmpty({ ...spec, Tags: toTagList(tags) }))),
  read: { op: "describeDataSet", at: "DataSet", arn: "Arn", uid: "CreatedTime" },
  update: [
    {
      fields: ["Permissions"],
      read: ({ client }, id) => client.describeDataSetPermissions(id),
      write: ({ client }, id, { changed, observed }) =>
        client.updateDataSetPermissions({ ...id, ...permissionChanges(changed.Permissions, observed.Permissions) }),
    },
    {
      fields: "others",
      // An update drops what it is not sent, also the row-level security for which the spec has no field.
      async write({ client }, id, { whole, observed }) {
        const { DataSet: live } = await client.describeDataSet(id);
        const set: CreateDataSetRequest = withUnknownMembers(whole, observed, live, ITEMS);
        set.SemanticModelConfiguration = withRowSecurity(
          set.SemanticModelConfiguration,
          live?.SemanticModelConfiguration,
        );
        return ingestionIn(await client.updateDataSet({ ...requestOf(set, REPLACED), ...id }));
      },
    },
  ],
  delete: "deleteDataSet",
  async *list({ client, account: AwsAccountId }) {
    for await (const { DataSetId: id = "" } of paginate(client, "listDataSets", { AwsAccountId }, "DataSetSummaries"))
      yield { fields: { id, awsAccountID: AwsAccountId } };
  },
});

function ingestionIn({ IngestionArn, IngestionId }: Ingestion): object {
  return writeResult({ status: { IngestionArn, IngestionId } });
}

/** A declared table that is silent on its row-level security keeps what it has. */
function withRowSecurity(wanted: Model | undefined, live: Model | undefined): Model | undefined {
  if (wanted?.TableMap === undefined) return wanted;
  const tables = Object.entries(wanted.TableMap).map(([name, table]) => {
    const { RowLevelPermissionConfiguration = live?.TableMap?.[name]?.RowLevelPermissionConfiguration } = table;
    return [name, { ...table, RowLevelPermissionConfiguration }];
  });
  return { ...wanted, TableMap: Object.fromEntries(tables) };
}
