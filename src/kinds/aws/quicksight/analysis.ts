import type { Analysis, CreateAnalysisRequest } from "@aws-sdk/client-quicksight";
import { DAY, paginate } from "moorline";
import { COMMON, FROM_TEMPLATE, idBy, permissionChanges, quicksight, requestOf, STATES } from "./service.ts";

type Spec = Omit<CreateAnalysisRequest, "Definition">;

const RECOVERY_DAYS = 30;

export default quicksight.resource<Spec, Omit<Analysis, "Sheets">, "AwsAccountId" | "AnalysisId">("Analysis", {
  description: "An Amazon QuickSight analysis, in which authors build visuals from data sets.",
  id: idBy("AnalysisId"),
  lasting: true,
  fields: { ...COMMON, ...FROM_TEMPLATE, AnalysisId: { name: "id" } },

  create: { op: "createAnalysis", omitEmpty: ["Permissions", "FolderArns"] },
  read: {
    op: "describeAnalysis",
    at: "Analysis",
    arn: "Arn",
    uid: "CreatedTime",
    state: { at: "Status", reason: "Errors.0.Message", ...STATES, scheduled: ["DELETED"] },
  },
  update: [
    {
      fields: ["Permissions"],
      read: ({ client }, id) => client.describeAnalysisPermissions(id),
      write: ({ client }, id, { changed, observed }) =>
        client.updateAnalysisPermissions({ ...id, ...permissionChanges(changed.Permissions, observed.Permissions) }),
    },
    {
      fields: ["Name", "Parameters", "SourceEntity", "ThemeArn"],
      blocks: true,
      // Building it from its template again would discard its authors' work, so only a new source does that.
      async write({ client }, id, { changed, whole }) {
        const content = changed.SourceEntity
          ? { SourceEntity: whole.SourceEntity }
          : { Definition: (await client.describeAnalysisDefinition(id)).Definition };
        const settings = requestOf(whole, ["Name", "Parameters", "ThemeArn", "ValidationStrategy"]);
        return client.updateAnalysis({ ...settings, ...content, ...id });
      },
    },
  ],
  delete: { op: "deleteAnalysis", with: { RecoveryWindowInDays: RECOVERY_DAYS } },
  recoveryWindow: () => RECOVERY_DAYS * DAY,
  restore: ({ client }, id) => client.restoreAnalysis({ ...id, RestoreToFolders: true }),
  async *list({ client, account: AwsAccountId }) {
    for await (const each of paginate(client, "listAnalyses", { AwsAccountId }, "AnalysisSummaryList"))
      if (each.Status !== "DELETED") yield { fields: { id: each.AnalysisId ?? "", awsAccountID: AwsAccountId } };
  },
});
