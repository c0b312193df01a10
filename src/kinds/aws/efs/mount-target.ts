import type { CreateMountTargetRequest, EFS, MountTargetDescription } from "@aws-sdk/client-efs";
import { firstWhere, fromTagList, lastSegment, paginate, unless, unlessEmpty, writeResult } from "moorline";
import { efs, FILE_SYSTEMS } from "./service.ts";

/** A spec names a mount target by its file system and subnet. Once it is read, its own id takes their place. */
type Id = { MountTargetId?: string; FileSystemId?: string; SubnetId?: string };

const STATES = {
  available: "ready",
  error: "failed",
  deleting: "deleting",
  creating: "busy",
  updating: "busy",
} as const;

export default efs.resource<CreateMountTargetRequest, MountTargetDescription, Id>("MountTarget", {
  description: "The address in a subnet at which an Amazon EFS file system is mounted.",
  id: {
    assigned: "MountTargetId",
    fromSpec: (_aws, { FileSystemId, SubnetId }) =>
      FileSystemId && SubnetId ? { FileSystemId: lastSegment(FileSystemId), SubnetId } : undefined,
  },
  createIsUpsert: true,
  errors: { absent: ["MountTargetNotFound"], ambiguous: ["MountTargetConflict"] },
  fields: {
    FileSystemId: { normalize: (id) => lastSegment(String(id)) },
    SecurityGroups: {
      unordered: true,
      ignoreWhen: ({ SecurityGroups }) =>
        SecurityGroups?.length ? undefined : "a mount target cannot be without a security group",
    },
  },

  async create({ client }, spec) {
    const { MountTargetId } = await client.createMountTarget({
      ...spec,
      SecurityGroups: unlessEmpty(spec.SecurityGroups),
    });
    return writeResult({ id: { MountTargetId } });
  },
  async read({ client }, id) {
    const live = await unless(["FileSystemNotFound"], describe(client, id));
    if (live?.LifeCycleState === undefined || live.LifeCycleState === "deleted") return undefined;
    const { MountTargetId, LifeCycleState } = live;
    // EFS refuses to show the groups in any other state.
    const groups =
      LifeCycleState === "available" ? await client.describeMountTargetSecurityGroups({ MountTargetId }) : {};
    return {
      id: { MountTargetId },
      arn: undefined,
      spec: { ...live, ...groups },
      status: live,
      state: STATES[LifeCycleState],
    };
  },
  update: [{ op: "modifyMountTargetSecurityGroups", fields: ["SecurityGroups"] }],
  delete: "deleteMountTarget",
  list: {
    within: FILE_SYSTEMS,
    op: "describeMountTargets",
    at: "MountTargets",
    unsupported: ["FileSystemNotFound"],
    fields: ({ MountTargetId = "" }, fileSystemID) => ({ mountTargetID: MountTargetId, fileSystemID }),
  },
  parent: {
    nameOf: (_aws, _id, { FileSystemId }) => FileSystemId,
    absent: ["FileSystemNotFound"],
    readTags: async (client, FileSystemId) =>
      fromTagList((await client.describeFileSystems({ FileSystemId })).FileSystems?.[0]?.Tags),
  },
});

function describe(
  client: EFS,
  { MountTargetId, FileSystemId, SubnetId }: Id,
): Promise<MountTargetDescription | undefined> {
  const all = paginate(
    client,
    "describeMountTargets",
    MountTargetId ? { MountTargetId } : { FileSystemId },
    "MountTargets",
  );
  return firstWhere(all, (each) => (MountTargetId ? each.MountTargetId === MountTargetId : each.SubnetId === SubnetId));
}
