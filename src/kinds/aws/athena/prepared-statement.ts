import type { CreatePreparedStatementInput, PreparedStatement } from "@aws-sdk/client-athena";
import { formatArn, goesWith } from "moorline";
import { athena } from "./service.ts";

export default athena.resource<CreatePreparedStatementInput, PreparedStatement, "WorkGroup" | "StatementName">(
  "PreparedStatement",
  {
    description: "A query with parameters, saved in an Amazon Athena work group.",
    id: { key: ["WorkGroup", "StatementName"] },
    fields: { WorkGroup: { dependsOn: goesWith("athena", "WorkGroup") }, Description: { default: "" } },
    parent: { nameOf: (aws, id) => formatArn({ ...aws, service: "athena", resource: `workgroup/${id.WorkGroup}` }) },

    create: { op: "createPreparedStatement", omitEmpty: ["Description"] },
    read: { op: "getPreparedStatement", at: "PreparedStatement" },
    update: [
      {
        op: "updatePreparedStatement",
        fields: ["QueryStatement", "Description"],
        send: "all",
        omitEmpty: ["Description"],
      },
    ],
    delete: "deletePreparedStatement",
    list: {
      op: "listPreparedStatements",
      at: "PreparedStatements",
      within: { op: "listWorkGroups", at: "WorkGroups", name: "Name", as: "WorkGroup" },
      // A work group for Spark has no statements.
      unsupported: ["InvalidRequestException"],
    },
  },
);
