import type { CreateAccessPointRequest, GetAccessPointResponse } from "@aws-sdk/client-s3files";
import { goesWith, lastSegment, nameMatching } from "moorline";
import { IN_EACH_FILE_SYSTEM, LIFE_CYCLE, s3files } from "./service.ts";

type Spec = Omit<CreateAccessPointRequest, "clientToken">;

export default s3files.resource<Spec, GetAccessPointResponse, "accessPointId">("AccessPoint", {
  description: "An entry to an Amazon S3 Files file system, with its own root directory and user.",
  id: { assigned: "accessPointId", scan: {} },
  fields: {
    fileSystemId: {
      normalize: (id) => lastSegment(String(id)),
      dependsOn: goesWith("s3files", "FileSystem", nameMatching(/^file-system\/(.+)$/)),
    },
    "posixUser.secondaryGids": { unordered: true },
    "rootDirectory.path": { default: "/" },
  },

  create: { op: "createAccessPoint", token: "clientToken" },
  read: { op: "getAccessPoint", arn: "accessPointArn", state: LIFE_CYCLE },
  delete: "deleteAccessPoint",
  list: { op: "listAccessPoints", at: "accessPoints", within: IN_EACH_FILE_SYSTEM },
});
