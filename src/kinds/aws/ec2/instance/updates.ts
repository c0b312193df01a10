import type { EC2, InstanceAttributeName } from "@aws-sdk/client-ec2";
import type { Aws, AwsChange, AwsUpdate } from "moorline";
import { lastSegment, listAll, Terminal, unless, withRemedies } from "moorline";
import { assertSuccessful, differing } from "../changes.ts";
import { filtersOf, type Id } from "../resource-type.ts";
import { INSTANCES, type Spec } from "./lookup.ts";

type Update = AwsUpdate<EC2, Spec, Id>;
type Attribute = "DisableApiStop" | "DisableApiTermination" | "InstanceInitiatedShutdownBehavior" | "UserData";

const STOP_FIRST = {
  IncorrectInstanceState: "Stop the instance, and start it once the change is made. Moorline does neither",
};
const NOT_BURSTABLE = ["InstanceCreditSpecification.NotSupported", "UnsupportedOperation"];

/** What needs a stopped instance comes last, so that it holds nothing else back. */
export const updates: Update[] = [
  attribute("DisableApiTermination", "disableApiTermination"),
  attribute("DisableApiStop", "disableApiStop"),
  attribute("InstanceInitiatedShutdownBehavior", "instanceInitiatedShutdownBehavior"),
  { fields: ["SecurityGroupIds"], write: writeGroups },
  { op: "modifyInstanceAttribute", fields: ["SourceDestCheck"] },
  {
    op: "modifyInstanceMetadataOptions",
    fields: ["MetadataOptions"],
    input: ({ changed }) => ({ ...changed.MetadataOptions }),
  },
  {
    op: "modifyInstanceMaintenanceOptions",
    fields: ["MaintenanceOptions"],
    input: ({ changed }) => ({ ...changed.MaintenanceOptions }),
  },
  {
    fields: ["Monitoring"],
    write: ({ client }, { id }, { changed }) =>
      changed.Monitoring?.Enabled
        ? client.monitorInstances({ InstanceIds: [id] })
        : client.unmonitorInstances({ InstanceIds: [id] }),
  },
  { fields: ["IamInstanceProfile"], write: writeProfile },
  { fields: ["CreditSpecification"], read: readCredits, write: writeCredits },

  whenStopped("PrivateDnsNameOptions", (client, InstanceId, { changed, observed }) => {
    const { HostnameType, ...records } = differing(changed.PrivateDnsNameOptions, observed.PrivateDnsNameOptions);
    return client.modifyPrivateDnsNameOptions({ InstanceId, PrivateDnsHostnameType: HostnameType, ...records });
  }),
  whenStopped("InstanceType", (client, InstanceId, { changed }) =>
    client.modifyInstanceAttribute({ InstanceId, InstanceType: { Value: changed.InstanceType } }),
  ),
  whenStopped("EbsOptimized", (client, InstanceId, { changed }) =>
    client.modifyInstanceAttribute({ InstanceId, EbsOptimized: { Value: changed.EbsOptimized } }),
  ),
  whenStopped("KernelId", (client, InstanceId, { changed }) =>
    client.modifyInstanceAttribute({ InstanceId, Kernel: { Value: changed.KernelId } }),
  ),
  whenStopped("RamdiskId", (client, InstanceId, { changed }) =>
    client.modifyInstanceAttribute({ InstanceId, Ramdisk: { Value: changed.RamdiskId } }),
  ),
  {
    // The SDK encodes the bytes in this call, though not in the launch.
    ...whenStopped("UserData", (client, InstanceId, { changed }) =>
      client.modifyInstanceAttribute({
        InstanceId,
        UserData: { Value: Buffer.from(changed.UserData ?? "", "base64") },
      }),
    ),
    read: attributeReader("UserData", "userData"),
  },
  whenStopped("CpuOptions", (client, InstanceId, { whole }) => {
    const { CoreCount, ThreadsPerCore, NestedVirtualization } = whole.CpuOptions ?? {};
    return client.modifyInstanceCpuOptions({ InstanceId, CoreCount, ThreadsPerCore, NestedVirtualization });
  }),
  whenStopped("Placement", (client, InstanceId, { changed, observed }) =>
    client.modifyInstancePlacement({ InstanceId, ...differing<object>(changed.Placement, observed.Placement) }),
  ),
  whenStopped(
    "CapacityReservationSpecification",
    (client, InstanceId, { declared: { CapacityReservationSpecification } }) =>
      client.modifyInstanceCapacityReservationAttributes({ InstanceId, CapacityReservationSpecification }),
  ),
];

function attribute(field: Attribute, name: InstanceAttributeName): Update {
  return { op: "modifyInstanceAttribute", fields: [field], read: attributeReader(field, name) };
}

function attributeReader(
  field: Attribute,
  Attribute: InstanceAttributeName,
): (aws: Aws<EC2>, id: Id) => Promise<Partial<Spec>> {
  return async ({ client }, { id }) => ({
    [field]: (await client.describeInstanceAttribute({ InstanceId: id, Attribute }))[field]?.Value,
  });
}

function whenStopped(
  field: keyof Spec,
  call: (client: EC2, id: string, change: AwsChange<Spec>) => Promise<unknown>,
): Extract<Update, { write: unknown }> {
  return { fields: [field], write: ({ client }, { id }, change) => withRemedies(STOP_FIRST, call(client, id, change)) };
}

/** The groups are the primary interface's. ModifyInstanceAttribute refuses an instance that has several interfaces. */
async function writeGroups({ client }: Aws<EC2>, id: Id, { changed }: AwsChange<Spec>): Promise<void> {
  const primary = (await INSTANCES.one(client, id))?.NetworkInterfaces?.find(
    ({ Attachment }) => Attachment?.DeviceIndex === 0 && !Attachment.NetworkCardIndex,
  );
  const NetworkInterfaceId = primary?.NetworkInterfaceId;
  await client.modifyNetworkInterfaceAttribute({ NetworkInterfaceId, Groups: changed.SecurityGroupIds });
}

/** Only a running instance's profile can be replaced in one call. */
async function writeProfile({ client }: Aws<EC2>, id: Id, { declared, observed }: AwsChange<Spec>): Promise<unknown> {
  const { Arn, Name } = declared.IamInstanceProfile ?? {};
  // Each write would satisfy one member, and the instance would alternate between two roles.
  if (Arn && Name && lastSegment(Arn).toLowerCase() !== Name.toLowerCase())
    throw new Terminal("The arn and the name of spec.iamInstanceProfile name different profiles. Remove one");
  const edited = differing(declared.IamInstanceProfile, observed.IamInstanceProfile);
  if ((Arn || Name) && !edited.Arn && !edited.Name) return undefined;
  const IamInstanceProfile = edited.Arn ? { Arn } : edited.Name ? { Name } : undefined;
  const Filters = filtersOf({ "instance-id": id.id, state: ["associating", "associated"] });
  const [present] = await listAll(
    client,
    "describeIamInstanceProfileAssociations",
    { Filters },
    "IamInstanceProfileAssociations",
  );
  const AssociationId = present?.AssociationId;
  if (AssociationId && IamInstanceProfile && (await INSTANCES.one(client, id))?.State?.Name === "running")
    return client.replaceIamInstanceProfileAssociation({ AssociationId, IamInstanceProfile });
  if (AssociationId) await client.disassociateIamInstanceProfile({ AssociationId });
  return IamInstanceProfile && client.associateIamInstanceProfile({ InstanceId: id.id, IamInstanceProfile });
}

async function readCredits({ client }: Aws<EC2>, { id }: Id): Promise<Partial<Spec>> {
  const reply = await unless(NOT_BURSTABLE, client.describeInstanceCreditSpecifications({ InstanceIds: [id] }));
  const CpuCredits = reply?.InstanceCreditSpecifications?.[0]?.CpuCredits;
  return CpuCredits ? { CreditSpecification: { CpuCredits } } : {};
}

async function writeCredits({ client }: Aws<EC2>, { id }: Id, { changed }: AwsChange<Spec>): Promise<void> {
  const InstanceCreditSpecifications = [{ InstanceId: id, ...changed.CreditSpecification }];
  const reply = await client.modifyInstanceCreditSpecification({ InstanceCreditSpecifications });
  assertSuccessful(reply.UnsuccessfulInstanceCreditSpecifications?.map(({ Error: error }) => ({ Error: error })));
}
