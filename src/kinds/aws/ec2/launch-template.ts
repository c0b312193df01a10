import type * as Sdk from "@aws-sdk/client-ec2";
import { type Aws, type AwsChange, type RulesOf, USES_KEY, withUnknownMembers } from "moorline";
import { type Id, ResourceType } from "./resource-type.ts";
import { ec2 } from "./service.ts";
import { userData } from "./user-data.ts";

interface Spec extends Sdk.CreateLaunchTemplateRequest {
  /** The version that a launch uses unless it names another. */
  DefaultVersion?: number;
}

const TEMPLATES = new ResourceType<Sdk.LaunchTemplate>({
  type: "launch-template",
  prefix: "lt",
  id: "LaunchTemplateId",
  adoptionKey: "id",
  describe: "describeLaunchTemplates",
  managedBy: ({ Operator, CreatedBy = "" }) =>
    Operator?.Managed ? (Operator.Principal ?? "AWS") : /\/AWSServiceRoleFor(\w+)/.exec(CreatedBy)?.[1],
});

/** What a volume gets in place of these depends on the account and the image. */
const VOLUME: RulesOf<Sdk.LaunchTemplateEbsBlockDeviceRequest, Spec> = {
  DeleteOnTermination: { protects: (live) => live === false, loweredBy: "it as true" },
  Encrypted: { protects: (live) => live === true, loweredBy: "it as false" },
  KmsKeyId: {
    dependsOn: USES_KEY,
    protects: (_live, _declared, _observed, { encrypted }) => encrypted !== false,
    loweredBy: "another key, such as alias/aws/ebs",
  },
};

export default ec2.resource<Spec, Sdk.LaunchTemplate, "id">("LaunchTemplate", {
  description: "The settings with which instances are launched, as a series of versions.",
  ...TEMPLATES.data,
  partialItems: true,
  errors: {
    absent: ["InvalidLaunchTemplateId.NotFound"],
    terminal: ["InvalidLaunchTemplateName.MalformedException", "InvalidUserData.Malformed"],
  },
  fields: {
    DefaultVersion: { whenOmitted: "late-init" },
    LaunchTemplateName: { name: "name" },
    LaunchTemplateData: {
      name: "data",
      whenOmitted: "clear",
      members: {
        BlockDeviceMappings: { itemKey: "deviceName", members: { Ebs: { members: VOLUME } } },
        DisableApiStop: { default: false, protects: true },
        DisableApiTermination: { default: false, protects: true },
        // These guard the instance's credentials, and their defaults depend on the account and the image.
        "MetadataOptions.HttpEndpoint": { whenOmitted: undefined },
        "MetadataOptions.HttpTokens": { whenOmitted: undefined },
        SecurityGroupIds: { unordered: true },
        SecurityGroups: { unordered: true },
        UserData: userData,
      },
    },
    VersionDescription: { default: "" },
  },
  status: { LatestVersionNumber: { name: "latestVersion" } },

  create: { op: "createLaunchTemplate", at: "LaunchTemplate", token: "ClientToken" },
  read: TEMPLATES.reader(async ({ LaunchTemplateName, DefaultVersionNumber }, aws, id) => ({
    spec: { ...(await latestVersion(aws, id)), LaunchTemplateName, DefaultVersion: DefaultVersionNumber },
  })),
  update: [
    { fields: ["LaunchTemplateData", "VersionDescription"], write: addVersion },
    {
      op: "modifyLaunchTemplate",
      fields: ["DefaultVersion"],
      input: ({ changed }) => ({ DefaultVersion: String(changed.DefaultVersion) }),
    },
  ],
  delete: "deleteLaunchTemplate",
});

async function latestVersion({ client }: Aws<Sdk.EC2>, { id }: Id): Promise<Partial<Spec>> {
  const reply = await client.describeLaunchTemplateVersions({ LaunchTemplateId: id, Versions: ["$Latest"] });
  const { LaunchTemplateData, VersionDescription } = reply.LaunchTemplateVersions?.[0] ?? {};
  const { Operator: _operator, ...data } = LaunchTemplateData ?? {};
  return { LaunchTemplateData: data as Sdk.RequestLaunchTemplateData, VersionDescription };
}

/** A version that is based on another cannot drop a setting, so each is sent whole. */
async function addVersion(aws: Aws<Sdk.EC2>, id: Id, { whole, observed }: AwsChange<Spec>): Promise<void> {
  const { LaunchTemplateData: live } = await latestVersion(aws, id);
  const data = withUnknownMembers(whole.LaunchTemplateData ?? {}, observed.LaunchTemplateData, live, { keyOf });
  await aws.client.createLaunchTemplateVersion({
    LaunchTemplateId: id.id,
    LaunchTemplateData: data as Sdk.RequestLaunchTemplateData,
    VersionDescription: whole.VersionDescription || undefined,
  });
}

/** Of a block device, or a network interface. */
function keyOf({ DeviceName, DeviceIndex, NetworkCardIndex = 0 }: Record<string, unknown>): unknown {
  return DeviceIndex === undefined ? DeviceName : `${NetworkCardIndex}/${DeviceIndex}`;
}
