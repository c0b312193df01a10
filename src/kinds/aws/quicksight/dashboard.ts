import type { CreateDashboardRequest, Dashboard, DashboardVersion, QuickSight } from "@aws-sdk/client-quicksight";
import {
  type Aws,
  type AwsChange,
  lastSegment,
  OperationFailed,
  paginate,
  withUnknownMembers,
  writeResult,
} from "moorline";
import { COMMON, FROM_TEMPLATE, ITEMS, idBy, permissionChanges, quicksight, requestOf, STATES } from "./service.ts";

type Spec = Omit<CreateDashboardRequest, "Definition">;
type Id = Record<"AwsAccountId" | "DashboardId", string>;

interface Status extends Omit<Dashboard, "Version"> {
  Version?: Omit<DashboardVersion, "Sheets">;
}

export default quicksight.resource<Spec, Status, keyof Id>("Dashboard", {
  description: "An Amazon QuickSight dashboard, which shows visuals to its readers.",
  id: idBy("DashboardId"),
  lasting: true,
  fields: {
    ...COMMON,
    ...FROM_TEMPLATE,
    DashboardId: { name: "id" },
    DashboardPublishOptions: { name: "publishOptions" },
    LinkEntities: { unordered: true },
    "LinkSharingConfiguration.Permissions": { members: { Actions: { unordered: true } } },
    ThemeArn: { from: "Version.ThemeArn" },
    VersionDescription: { from: "Version.Description" },
  },
  statusCopies: {
    CreationStatus: { from: "Version.Status" },
    VersionArn: { from: "Version.Arn" },
    VersionNumber: { from: "Version.VersionNumber" },
    VersionStatus: { from: "Version.Status" },
  },

  create: { op: "createDashboard", omitEmpty: ["Permissions", "FolderArns", "LinkEntities"] },
  read: {
    op: "describeDashboard",
    at: "Dashboard",
    arn: "Arn",
    uid: "CreatedTime",
    state: { at: "Version.Status", reason: "Version.Errors.0.Message", ...STATES, gone: ["DELETED"] },
  },
  update: [
    {
      fields: ["Permissions", "LinkSharingConfiguration"],
      read: ({ client }, id) => client.describeDashboardPermissions(id),
      write: writePermissions,
    },
    { op: "updateDashboardLinks", fields: ["LinkEntities"] },
    {
      fields: ["Name", "Parameters", "SourceEntity", "ThemeArn", "VersionDescription", "DashboardPublishOptions"],
      async read({ client }, id) {
        const { DashboardPublishOptions } = await client.describeDashboardDefinition(id);
        return { DashboardPublishOptions };
      },
      write: createVersion,
    },
  ],
  isRunning: publishWhenBuilt,
  pollWrites: true,
  errors: { final: ["VersionFailed"] },
  delete: "deleteDashboard",
  async *list({ client, account: AwsAccountId }) {
    for await (const each of paginate(client, "listDashboards", { AwsAccountId }, "DashboardSummaryList"))
      yield { fields: { id: each.DashboardId ?? "", awsAccountID: AwsAccountId } };
  },
});

function writePermissions({ client }: Aws<QuickSight>, id: Id, { whole, observed }: AwsChange<Spec>): Promise<unknown> {
  const [wanted, present] = [whole, observed].map((spec) => spec.LinkSharingConfiguration?.Permissions);
  const link = permissionChanges(wanted, present);
  return client.updateDashboardPermissions({
    ...id,
    ...permissionChanges(whole.Permissions, observed.Permissions),
    GrantLinkPermissions: link.GrantPermissions,
    RevokeLinkPermissions: link.RevokePermissions,
  });
}

/** Unless the source has changed, the new version has the content of the published one. */
async function createVersion({ client }: Aws<QuickSight>, id: Id, change: AwsChange<Spec>): Promise<object> {
  const { SourceEntity, DashboardPublishOptions: options = {} } = change.whole;
  const live = await client.describeDashboardDefinition(id);
  const { VersionArn = "" } = await client.updateDashboard({
    ...requestOf(change.whole, ["Name", "Parameters", "ThemeArn", "ValidationStrategy", "VersionDescription"]),
    ...(change.changed.SourceEntity ? { SourceEntity } : { Definition: live.Definition }),
    DashboardPublishOptions: withUnknownMembers(
      options,
      change.observed.DashboardPublishOptions ?? {},
      live.DashboardPublishOptions,
      ITEMS,
    ),
    ...id,
  });
  return writeResult({ operation: { update: { ...id, version: lastSegment(VersionArn) } } });
}

/** Readers see a new version only once it is published, which QuickSight allows once it is built. */
async function publishWhenBuilt(
  { client }: Aws<QuickSight>,
  { update: { AwsAccountId, DashboardId, version } = {} }: { update?: Record<string, string> },
): Promise<boolean> {
  const named = { AwsAccountId, DashboardId, VersionNumber: Number(version) };
  const { Status = "", Errors = [] } = (await client.describeDashboard(named)).Dashboard?.Version ?? {};
  const message = `The version ${version} is ${Status}. ${Errors.map(({ Message }) => Message).join(" ")}`;
  if (STATES.failed.includes(Status)) throw new OperationFailed({ code: "VersionFailed", message, refused: true });
  if (!STATES.ready.includes(Status)) return true;
  await client.updateDashboardPublishedVersion(named);
  return false;
}
