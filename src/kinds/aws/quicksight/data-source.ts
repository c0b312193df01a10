import type { CreateDataSourceRequest, DataSource } from "@aws-sdk/client-quicksight";
import { paginate, withUnknownMembers } from "moorline";
import { COMMON, ITEMS, idBy, permissionChanges, quicksight, requestOf, STATES } from "./service.ts";

type Key = "AwsAccountId" | "DataSourceId";

const SETTINGS = ["Name", "DataSourceParameters", "Credentials", "VpcConnectionProperties", "SslProperties"] as const;

export default quicksight.resource<CreateDataSourceRequest, DataSource, Key>("DataSource", {
  description: "A connection of Amazon QuickSight to a database or another source of data.",
  id: idBy("DataSourceId"),
  fields: {
    ...COMMON,
    DataSourceId: { name: "id" },
    DataSourceParameters: { name: "parameters" },
    Credentials: { writeOnly: true },
    "SslProperties.DisableSsl": { default: false },
  },

  create: { op: "createDataSource", omitEmpty: ["Permissions", "FolderArns"] },
  read: {
    op: "describeDataSource",
    at: "DataSource",
    arn: "Arn",
    uid: "CreatedTime",
    state: { at: "Status", reason: "ErrorInfo.Message", ...STATES, gone: ["DELETED"] },
  },
  update: [
    {
      fields: ["Permissions"],
      read: ({ client }, id) => client.describeDataSourcePermissions(id),
      write: ({ client }, id, { changed, observed }) =>
        client.updateDataSourcePermissions({ ...id, ...permissionChanges(changed.Permissions, observed.Permissions) }),
    },
    {
      fields: [...SETTINGS],
      blocks: true,
      repairs: () => true,
      async write({ client }, id, { whole, observed }) {
        const { DataSource: live } = await client.describeDataSource(id);
        const Credentials = whole.Credentials ?? { SecretArn: live?.SecretArn };
        const source = { ...withUnknownMembers(whole, observed, live, ITEMS), Credentials };
        return client.updateDataSource({ ...requestOf(source, SETTINGS), ...id });
      },
    },
  ],
  delete: "deleteDataSource",
  async *list({ client, account: AwsAccountId }) {
    for await (const { DataSourceId: id = "" } of paginate(client, "listDataSources", { AwsAccountId }, "DataSources"))
      yield { fields: { id, awsAccountID: AwsAccountId } };
  },
});
