import type { Backup, BackupSelection, GetBackupSelectionOutput } from "@aws-sdk/client-backup";
import { formatArn, listAll, paginate, unless } from "moorline";
import { backup, managerOf } from "./service.ts";

interface Spec extends BackupSelection {
  /** The id of the plan that backs up the selected resources. */
  BackupPlanId: string;
}

type Id = Record<"BackupPlanId" | "SelectionId", string>;

export default backup.resource<Spec, GetBackupSelectionOutput, keyof Id>("BackupSelection", {
  description: "The resources that an AWS Backup plan backs up.",
  id: {
    assigned: "SelectionId",
    within: ["BackupPlanId"],
    find: ({ client }, { token }) => findByToken(client, token),
  },
  fields: {
    SelectionName: { name: "name" },
    IamRoleArn: { namesPrincipal: true },
    Resources: { unordered: true },
    NotResources: { unordered: true },
  },
  errors: { absent: [/^InvalidParameterValueException: Cannot find Backup plan/] },
  parent: { nameOf: (aws, id) => formatArn({ ...aws, service: "backup", resource: `backup-plan:${id.BackupPlanId}` }) },

  create: {
    op: "createBackupSelection",
    token: "CreatorRequestId",
    input: ({ BackupPlanId: _plan, ...BackupSelection }) => ({ BackupSelection }),
  },
  read: { op: "getBackupSelection", map: ({ BackupSelection }) => ({ spec: BackupSelection }) },
  delete: "deleteBackupSelection",
  list: {
    op: "listBackupSelections",
    at: "BackupSelectionsList",
    within: { op: "listBackupPlans", at: "BackupPlansList", name: "BackupPlanId", as: "BackupPlanId" },
    managedBy: (selection) => managerOf(selection.BackupPlanId),
  },
});

/** A selection takes no tags, but shows the token of its create. */
async function findByToken(client: Backup, token: string | undefined): Promise<{ ids: Id[]; unreadable: string[] }> {
  const ids: Id[] = [];
  if (token === undefined) return { ids, unreadable: [] };
  for await (const { BackupPlanId = "" } of paginate(client, "listBackupPlans", {}, "BackupPlansList")) {
    const selections = listAll(client, "listBackupSelections", { BackupPlanId }, "BackupSelectionsList");
    for (const { SelectionId = "", CreatorRequestId } of (await unless(["ResourceNotFoundException"], selections)) ??
      [])
      if (CreatorRequestId === token) ids.push({ BackupPlanId, SelectionId });
  }
  return { ids, unreadable: [] };
}
