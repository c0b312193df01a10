import type { CreateWorkspaceRequest, WorkspaceDescription } from "@aws-sdk/client-amp";
import { USES_KEY } from "moorline";
import { prometheusservice } from "./service.ts";

export default prometheusservice.resource<CreateWorkspaceRequest, WorkspaceDescription, "workspaceId">("Workspace", {
  description: "A workspace of Amazon Managed Service for Prometheus, which stores metrics and answers queries.",
  id: { assigned: "workspaceId", scan: {} },
  lasting: true,
  fields: {
    // AWS trims an alias, and cannot remove one, so the field has no default.
    alias: { normalize: (alias) => String(alias).trim() },
  },
  status: { kmsKeyArn: { description: "The KMS key of the metrics, unless AWS's own is used.", dependsOn: USES_KEY } },

  create: { op: "createWorkspace", token: "clientToken" },
  read: {
    op: "describeWorkspace",
    at: "workspace",
    arn: "arn",
    state: { at: "status.statusCode", ready: ["ACTIVE"], failed: ["CREATION_FAILED"], deleting: ["DELETING"] },
  },
  update: [{ op: "updateWorkspaceAlias", fields: ["alias"] }],
  delete: "deleteWorkspace",
  list: { op: "listWorkspaces", at: "workspaces" },
});
