import type * as Sdk from "@aws-sdk/client-ec2";
import { type Aws, type AwsChange, filterEntries, mapValues, USES_KEY } from "moorline";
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
        "BlockDeviceMappings.Ebs.KmsKeyId": { dependsOn: USES_KEY },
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
  const data = withUnknown(whole.LaunchTemplateData ?? {}, observed.LaunchTemplateData, live);
  await aws.client.createLaunchTemplateVersion({
    LaunchTemplateId: id.id,
    LaunchTemplateData: data as Sdk.RequestLaunchTemplateData,
    VersionDescription: whole.VersionDescription || undefined,
  });
}

/** Adds the live members that the spec has no field for, which are those that `observed` lacks. */
function withUnknown(wanted: unknown, observed: unknown, live: unknown): unknown {
  if (typeof wanted !== "object" || wanted instanceof Date) return wanted;
  if (Array.isArray(wanted))
    return wanted.map((item) => withUnknown(item, sameDevice(item, observed), sameDevice(item, live)));
  const [known, all] = [Object(observed), Object(live)];
  return {
    ...filterEntries(all, (name) => known[name] === undefined),
    ...mapValues({ ...wanted } as Record<string, unknown>, (value, name) => withUnknown(value, known[name], all[name])),
  };
}

/** The block device or network interface in the list that the item stands for. */
function sameDevice(item: unknown, list: unknown): unknown {
  const keyOf = ({ DeviceName, DeviceIndex, NetworkCardIndex = 0 }: Record<string, unknown>): unknown =>
    DeviceIndex === undefined ? DeviceName : `${NetworkCardIndex}/${DeviceIndex}`;
  const key = keyOf(Object(item));
  return key && Array.isArray(list) ? list.find((other) => keyOf(other) === key) : undefined;
}
