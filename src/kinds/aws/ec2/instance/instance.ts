import type { Instance } from "@aws-sdk/client-ec2";
import type { ObservedState } from "moorline";
import { lastSegment, USES_KEY, unless, withRemedies, writeResult } from "moorline";
import { ec2 } from "../service.ts";
import { tagSpecificationsOf } from "../tags.ts";
import { userData } from "../user-data.ts";
import { INSTANCES, type Spec } from "./lookup.ts";
import { updates } from "./updates.ts";

/** A read shows what the launch led to, and what was attached since, but not what was asked for. */
const OF_THE_LAUNCH = { writeOnly: true };
const GUARD = { default: false, protects: true, deletionProtection: true };
const REMEDIES = {
  OperationNotPermitted: "Declare disableAPITermination and disableAPIStop as false, or retain the instance",
};

export default ec2.resource<Spec, Instance, "id">("Instance", {
  description: "A virtual machine.",
  ...INSTANCES.data,
  lasting: true,
  errors: {
    absent: ["InvalidInstanceID.NotFound"],
    ambiguous: [/Invalid IAM Instance Profile/i, /has no associated IAM Roles/],
    terminal: ["InvalidAMIID.Malformed", "InvalidBlockDeviceMapping", "InvalidUserData.Malformed"],
  },
  fields: {
    BlockDeviceMappings: { ...OF_THE_LAUNCH, members: { "Ebs.KmsKeyId": { dependsOn: USES_KEY } } },
    DisableApiStop: GUARD,
    DisableApiTermination: GUARD,
    ElasticGpuSpecification: OF_THE_LAUNCH,
    ElasticInferenceAccelerators: OF_THE_LAUNCH,
    "EnclaveOptions.Enabled": { default: false },
    "HibernationOptions.Configured": { default: false },
    IamInstanceProfile: { whenOmitted: "clear" },
    ImageId: { matches: (declared) => declared.startsWith("resolve:ssm:") },
    InstanceInitiatedShutdownBehavior: { default: "stop" },
    InstanceMarketOptions: OF_THE_LAUNCH,
    Ipv6AddressCount: OF_THE_LAUNCH,
    Ipv6Addresses: OF_THE_LAUNCH,
    LaunchTemplate: OF_THE_LAUNCH,
    LicenseSpecifications: OF_THE_LAUNCH,
    MaxCount: { writeOnly: "request-only" },
    MinCount: {
      writeOnly: "request-only",
      validate: (count) => (Number(count) > 1 ? "must be 1, since an Instance is one instance" : undefined),
    },
    "Monitoring.Enabled": { default: false },
    NetworkInterfaces: OF_THE_LAUNCH,
    "Placement.AvailabilityZone": { immutable: true },
    "Placement.SpreadDomain": { immutable: true },
    SecurityGroupIds: {
      unordered: true,
      ignoreWhen: ({ SecurityGroupIds = [] }) =>
        SecurityGroupIds.length === 0 ? "an instance must keep a security group" : undefined,
    },
    SecurityGroups: OF_THE_LAUNCH,
    SourceDestCheck: { name: "sourceDestCheckEnabled", default: true, whenOmitted: "late-init" },
    UserData: userData,
  },

  async create({ client }, { SourceDestCheck: _later, IamInstanceProfile: profile, ...spec }, { tags, token }) {
    const { Instances: [instance = {}] = [] } = await client.runInstances({
      ...spec,
      MinCount: 1,
      MaxCount: 1,
      // An adopted spec has the profile's ARN and its name, and the call takes one.
      IamInstanceProfile: profile?.Arn ? { Arn: profile.Arn } : profile,
      ClientToken: token,
      TagSpecifications: tagSpecificationsOf("instance", tags),
    });
    return writeResult({ id: INSTANCES.idOf(instance) });
  },
  read: INSTANCES.reader((instance) => ({ spec: specOf(instance), ...stateOf(instance) })),
  update: updates,
  async delete({ client }, { id }, { status }) {
    const request = (status as Instance).SpotInstanceRequestId;
    // A persistent request would launch another instance.
    if (request)
      await unless(
        ["InvalidSpotInstanceRequestID.NotFound"],
        client.cancelSpotInstanceRequests({ SpotInstanceRequestIds: [request] }),
      );
    await withRemedies(REMEDIES, client.terminateInstances({ InstanceIds: [id] }));
  },
});

function specOf(instance: Instance): Partial<Spec> {
  const {
    BlockDeviceMappings: _volumes,
    NetworkInterfaces: _interfaces,
    SecondaryInterfaces: _others,
    SecurityGroups,
    ...shown
  } = instance;
  const Arn = instance.IamInstanceProfile?.Arn;
  return {
    ...shown,
    IamInstanceProfile: Arn ? { Arn, Name: lastSegment(Arn) } : undefined,
    Monitoring: { Enabled: ["enabled", "pending"].includes(String(instance.Monitoring?.State)) },
    SecurityGroupIds: SecurityGroups?.flatMap(({ GroupId }) => GroupId ?? []),
  };
}

/** A stopped instance is ready, since some fields change only then. */
function stateOf({ State }: Instance): Pick<ObservedState, "state" | "note"> {
  const note = `The instance is ${State?.Name}`;
  if (State?.Name === "running") return { state: "ready" };
  if (State?.Name === "stopped") return { state: "ready", note };
  return { state: State?.Name === "shutting-down" ? "deleting" : "busy", note };
}
