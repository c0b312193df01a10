import type { CreateDomainRequest, DescribeDomainResponse, SageMaker } from "@aws-sdk/client-sagemaker";
import { type Aws, type AwsChange, STORES_WITH_KEY } from "moorline";
import { KEY, ROLE, STUDIO_STATE } from "./rules.ts";
import { sagemaker } from "./service.ts";
import { overLive } from "./updates.ts";

export default sagemaker.resource<CreateDomainRequest, DescribeDomainResponse, "DomainId">("Domain", {
  description: "A SageMaker domain: the users, settings and home file system of SageMaker Studio.",
  id: { assigned: "DomainId", scan: {} },
  arn: "domain/{DomainId}",
  lasting: true,
  fields: {
    "DefaultUserSettings.SharingSettings.S3KmsKeyId": { dependsOn: STORES_WITH_KEY },
    "DefaultUserSettings.ExecutionRole": ROLE,
    HomeEfsFileSystemKmsKeyId: KEY,
    KmsKeyId: KEY,
    SubnetIds: { unordered: true, protects: true },
  },

  create: "createDomain",
  read: { op: "describeDomain", state: STUDIO_STATE },
  update: [
    {
      op: "updateDomain",
      fields: ["AppNetworkAccessType", "AppSecurityGroupManagement", "SubnetIds", "VpcId"],
      blocks: true,
    },
    { fields: ["DefaultSpaceSettings", "DefaultUserSettings", "DomainSettings"], write: writeSettings, blocks: true },
  ],
  delete: { op: "deleteDomain", with: { RetentionPolicy: { HomeEfsFileSystem: "Retain" } } },
  leftoverOf: ({ DomainId }, { observed }) => ({
    data: `the home file system of the SageMaker domain ${DomainId}`,
    needs: observed.KmsKeyId ? "KmsKeyId" : "HomeEfsFileSystemKmsKeyId",
  }),
  list: { op: "listDomains", at: "Domains" },
});

async function writeSettings(
  { client }: Aws<SageMaker>,
  id: { DomainId: string },
  { changed, observed }: AwsChange<CreateDomainRequest>,
): Promise<unknown> {
  const live = await client.describeDomain(id);
  const { DefaultSpaceSettings: spaces, DefaultUserSettings: users, DomainSettings: domain } = changed;
  const { RStudioServerProDomainSettings, ...settings } =
    overLive(live.DomainSettings, observed.DomainSettings, domain) ?? {};
  return client.updateDomain({
    ...id,
    DefaultSpaceSettings: spaces && overLive(live.DefaultSpaceSettings, observed.DefaultSpaceSettings, spaces),
    DefaultUserSettings: users && overLive(live.DefaultUserSettings, observed.DefaultUserSettings, users),
    DomainSettingsForUpdate: domain && {
      ...settings,
      RStudioServerProDomainSettingsForUpdate: RStudioServerProDomainSettings,
    },
  });
}
