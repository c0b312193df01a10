import type { CreateDBSnapshotMessage, DBSnapshot } from "@aws-sdk/client-rds";
import { ignoreCase, USES_KEY } from "moorline";
import { stateOf } from "./observed.ts";
import { rds } from "./service.ts";
import { factsOf, managerOf } from "./snapshots.ts";

export default rds.resource<CreateDBSnapshotMessage, DBSnapshot, "DBSnapshotIdentifier">("DBSnapshot", {
  description: "A manual snapshot of a DB instance.",
  id: { key: "DBSnapshotIdentifier", parse: ignoreCase },
  arn: "snapshot:{DBSnapshotIdentifier}",
  lasting: true,
  errors: { absent: ["DBSnapshotNotFoundFault"] },
  fields: { DBInstanceIdentifier: { normalize: ignoreCase }, DBSnapshotIdentifier: { normalize: ignoreCase } },
  status: { KmsKeyId: { dependsOn: USES_KEY } },

  create: "createDBSnapshot",
  read: {
    op: "describeDBSnapshots",
    idAs: "DBSnapshotIdentifier",
    at: "DBSnapshots",
    state: ({ Status }) => stateOf(Status),
    map: factsOf,
  },
  delete: "deleteDBSnapshot",
  list: { op: "describeDBSnapshots", at: "DBSnapshots", managedBy: managerOf },
});
