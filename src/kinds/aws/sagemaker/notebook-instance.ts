import type { CreateNotebookInstanceInput, DescribeNotebookInstanceOutput, SageMaker } from "@aws-sdk/client-sagemaker";
import {
  type Aws,
  type AwsChange,
  fromTagList,
  listAll,
  type Tags,
  Terminal,
  Unavailable,
  unless,
  uses,
  writeResult,
} from "moorline";
import { KEY, named, ROLE } from "./rules.ts";
import { invalid, sagemaker } from "./service.ts";

type Status = DescribeNotebookInstanceOutput & {
  /** Present while the instance is stopped for an update, after which it is started again. */
  StoppedByControllerMetadata?: string;
};

const ABSENT = invalid("RecordNotFound");
const RUNNING = ["InService", "PendingMaintenance"];
/** Tells an instance that was stopped for an update from one that its user stopped, which must stay so. */
const STOPPED_TAG = "moorline.dev/stopped-for-update";

export default sagemaker.resource<CreateNotebookInstanceInput, Status, "NotebookInstanceName">("NotebookInstance", {
  description: "A SageMaker notebook instance, which runs Jupyter on a volume of its own.",
  id: named("NotebookInstanceName"),
  lasting: true,
  errors: { absent: [ABSENT] },
  fields: {
    DefaultCodeRepository: { default: "" },
    KmsKeyId: KEY,
    // An instance cannot start without its scripts.
    LifecycleConfigName: {
      from: "NotebookInstanceLifecycleConfigName",
      default: "",
      dependsOn: uses("sagemaker", "NotebookInstanceLifecycleConfig"),
    },
    RoleArn: ROLE,
    SecurityGroupIds: { from: "SecurityGroups", unordered: true },
  },

  create: { op: "createNotebookInstance", omitEmpty: ["DefaultCodeRepository", "LifecycleConfigName"] },
  read: {
    op: "describeNotebookInstance",
    arn: "NotebookInstanceArn",
    uid: "CreationTime",
    state: {
      at: "NotebookInstanceStatus",
      reason: "FailureReason",
      ready: ["InService", "Stopped", "PendingMaintenance"],
      failed: ["Failed"],
      deleting: ["Deleting"],
    },
    async map({ NotebookInstanceArn }, { client }) {
      const { [STOPPED_TAG]: StoppedByControllerMetadata, ...tags } = await tagsOf(client, NotebookInstanceArn);
      return { tags, status: { StoppedByControllerMetadata } };
    },
  },
  update: [
    {
      fields: [
        "AcceleratorTypes",
        "AdditionalCodeRepositories",
        "DefaultCodeRepository",
        "InstanceType",
        "IpAddressType",
        "LifecycleConfigName",
        "PlatformIdentifier",
        "RoleArn",
        "RootAccess",
        "VolumeSizeInGB",
      ],
      write: stopOrUpdate,
    },
  ],
  isRunning: restartWhenUpdated,
  pollWrites: true,
  async delete({ client }, id) {
    const { NotebookInstanceStatus: status = "" } = await client.describeNotebookInstance(id);
    if (RUNNING.includes(status)) return client.stopNotebookInstance(id);
    if (["Stopped", "Failed"].includes(status)) return client.deleteNotebookInstance(id);
    throw new Unavailable(
      `The notebook instance is ${status}, and can be deleted only when it has stopped`,
      "CloudBusy",
    );
  },
  list: { op: "listNotebookInstances", at: "NotebookInstances" },
});

async function tagsOf(client: SageMaker, ResourceArn: string | undefined): Promise<Tags> {
  return fromTagList(await listAll(client, "listTags", { ResourceArn }, "Tags"));
}

/** Only a stopped instance takes an update. The difference outlasts the stop, and so leads here again. */
async function stopOrUpdate(
  { client }: Aws<SageMaker>,
  id: { NotebookInstanceName: string },
  { changed, observed }: AwsChange<CreateNotebookInstanceInput>,
): Promise<object> {
  if ((changed.VolumeSizeInGB ?? Infinity) < (observed.VolumeSizeInGB ?? 0))
    throw new Terminal(
      `A notebook's volume cannot shrink. Set spec.volumeSizeInGB to ${observed.VolumeSizeInGB} or more`,
    );
  const { NotebookInstanceArn: ResourceArn, NotebookInstanceStatus = "" } = await client.describeNotebookInstance(id);
  if (RUNNING.includes(NotebookInstanceStatus)) {
    await client.addTags({ ResourceArn, Tags: [{ Key: STOPPED_TAG, Value: "UpdatePending" }] });
    await client.stopNotebookInstance(id);
    return writeResult({ operation: {} });
  }
  const members = Object.entries(changed).map(([name, value]) =>
    Object(value).length === 0 ? [`Disassociate${name.replace(/Name$/, "")}`, true] : [name, value],
  );
  await client.updateNotebookInstance({ ...Object.fromEntries(members), ...id });
  return writeResult({ operation: { task: id.NotebookInstanceName } });
}

/** No field differs after the update, so no write follows that could start the instance. */
async function restartWhenUpdated({ client }: Aws<SageMaker>, { task }: { task?: string }): Promise<boolean> {
  const id = { NotebookInstanceName: task };
  const live = await unless(ABSENT, client.describeNotebookInstance(id));
  if (live?.NotebookInstanceStatus === "Updating") return true;
  if (!live || !(STOPPED_TAG in (await tagsOf(client, live.NotebookInstanceArn)))) return false;
  if (live.NotebookInstanceStatus === "Stopped") await client.startNotebookInstance(id);
  await client.deleteTags({ ResourceArn: live.NotebookInstanceArn, TagKeys: [STOPPED_TAG] });
  return false;
}
