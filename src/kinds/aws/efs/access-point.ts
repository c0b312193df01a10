import type { AccessPointDescription, CreateAccessPointRequest } from "@aws-sdk/client-efs";
import {
  firstWhere,
  goesWith,
  lastSegment,
  nameMatching,
  paginate,
  recode,
  toTagList,
  unless,
  writeResult,
} from "moorline";
import { efs, LIFE_CYCLE } from "./service.ts";

export default efs.resource<CreateAccessPointRequest, AccessPointDescription, "AccessPointId">("AccessPoint", {
  description: "An entry to an Amazon EFS file system, with its own root directory and user.",
  id: { assigned: "AccessPointId", recovery: "token", scan: {} },
  errors: { absent: ["AccessPointNotFound"] },
  fields: {
    FileSystemId: {
      normalize: (id) => lastSegment(String(id)),
      dependsOn: goesWith("efs", "FileSystem", nameMatching(/^file-system\/(.+)$/)),
    },
    "PosixUser.SecondaryGids": { unordered: true },
    "RootDirectory.Path": { default: "/" },
  },

  /** EFS may answer a repeated token with an error, and not with the access point that it made. */
  async create({ client }, spec, { tags, token: ClientToken }) {
    const siblings = paginate(client, "describeAccessPoints", { FileSystemId: spec.FileSystemId }, "AccessPoints");
    const made =
      (await unless(
        ["AccessPointAlreadyExists"],
        client.createAccessPoint({ ...spec, ClientToken, Tags: toTagList(tags) }),
      )) ??
      (await firstWhere(siblings, (each) => each.ClientToken === ClientToken).catch(recode(/./, { refused: false })));
    if (made === undefined) throw new Error("EFS has an access point for the create's token, but does not list it yet");
    return writeResult({ id: { AccessPointId: made.AccessPointId } });
  },
  read: { op: "describeAccessPoints", at: "AccessPoints", arn: "AccessPointArn", state: LIFE_CYCLE },
  delete: "deleteAccessPoint",
  list: {
    op: "describeAccessPoints",
    at: "AccessPoints",
    fields: ({ AccessPointId = "", FileSystemId = "" }) => ({
      accessPointID: AccessPointId,
      fileSystemID: FileSystemId,
    }),
    managedBy: ({ Tags = [] }) =>
      Tags.some(({ Key }) => Key === "efs.csi.aws.com/cluster") ? "EFS CSI driver" : undefined,
  },
});
