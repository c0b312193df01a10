import type { CreateMountTargetRequest, GetMountTargetResponse, S3Files } from "@aws-sdk/client-s3files";
import { firstWhere, lastSegment, paginate, type State, unlessEmpty, writeResult } from "moorline";
import { IN_EACH_FILE_SYSTEM, s3files } from "./service.ts";

/** A spec names a mount target by its file system and subnet. Once it is read, its own id takes their place. */
type Id = { mountTargetId?: string; fileSystemId?: string; subnetId?: string };

const STATES: Record<string, State> = { available: "ready", error: "failed", deleting: "deleting" };

export default s3files.resource<CreateMountTargetRequest, GetMountTargetResponse, Id>("MountTarget", {
  description: "The address in a subnet at which an Amazon S3 Files file system is mounted.",
  id: {
    assigned: "mountTargetId",
    fromSpec: (_aws, { fileSystemId, subnetId }) =>
      fileSystemId && subnetId ? { fileSystemId: lastSegment(fileSystemId), subnetId } : undefined,
  },
  fields: {
    fileSystemId: { normalize: (id) => lastSegment(String(id)) },
    securityGroups: {
      unordered: true,
      ignoreWhen: ({ securityGroups }) =>
        securityGroups?.length ? undefined : "a mount target cannot be without a security group",
    },
  },

  async create({ client }, spec) {
    const made = await client.createMountTarget({ ...spec, securityGroups: unlessEmpty(spec.securityGroups) });
    return writeResult({ id: { mountTargetId: made.mountTargetId } });
  },
  async read({ client }, id) {
    const mountTargetId = id.mountTargetId ?? (await inSubnet(client, id));
    const live = mountTargetId === undefined ? undefined : await client.getMountTarget({ mountTargetId });
    if (live === undefined || live.status === "deleted") return undefined;
    const state = STATES[live.status ?? ""] ?? "busy";
    return {
      id: { mountTargetId },
      arn: undefined,
      spec: { ...live, ipAddressType: addressTypeOf(live) },
      status: live,
      state,
      note: state === "ready" ? undefined : live.statusMessage,
    };
  },
  update: [{ op: "updateMountTarget", fields: ["securityGroups"] }],
  delete: "deleteMountTarget",
  list: { op: "listMountTargets", at: "mountTargets", within: IN_EACH_FILE_SYSTEM },
  parent: {
    nameOf: (_aws, _id, { fileSystemId }) => fileSystemId,
    async readTags(client, fileSystemId) {
      const { tags = [] } = await client.getFileSystem({ fileSystemId });
      return Object.fromEntries(tags.map(({ key, value }) => [key, value]));
    },
  },
});

async function inSubnet(client: S3Files, { fileSystemId, subnetId }: Id): Promise<string | undefined> {
  const all = paginate(client, "listMountTargets", { fileSystemId }, "mountTargets");
  return (await firstWhere(all, (each) => each.subnetId === subnetId && each.status !== "deleted"))?.mountTargetId;
}

/** No reply has the type, but the addresses show it. */
function addressTypeOf({
  ipv4Address,
  ipv6Address,
}: GetMountTargetResponse): CreateMountTargetRequest["ipAddressType"] {
  if (ipv6Address) return ipv4Address ? "DUAL_STACK" : "IPV6_ONLY";
  return ipv4Address ? "IPV4_ONLY" : undefined;
}
