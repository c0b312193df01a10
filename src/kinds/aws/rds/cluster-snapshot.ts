import type { CreateDBClusterSnapshotMessage, DBClusterSnapshot } from "@aws-sdk/client-rds";
import { ignoreCase, USES_KEY } from "moorline";
import { stateOf } from "./observed.ts";
import { rds } from "./service.ts";
import { factsOf, managerOf } from "./snapshots.ts";

export default rds.resource<CreateDBClusterSnapshotMessage, DBClusterSnapshot, "DBClusterSnapshotIdentifier">(
  "DBClusterSnapshot",
  {
    description: "A manual snapshot of an Aurora cluster or a Multi-AZ DB cluster.",
    id: { key: "DBClusterSnapshotIdentifier", parse: ignoreCase },
    arn: "cluster-snapshot:{DBClusterSnapshotIdentifier}",
    lasting: true,
    errors: { absent: ["DBClusterSnapshotNotFoundFault"] },
    fields: { DBClusterIdentifier: { normalize: ignoreCase }, DBClusterSnapshotIdentifier: { normalize: ignoreCase } },
    status: { KmsKeyId: { dependsOn: USES_KEY } },

    create: "createDBClusterSnapshot",
    read: {
      op: "describeDBClusterSnapshots",
      idAs: "DBClusterSnapshotIdentifier",
      at: "DBClusterSnapshots",
      state: ({ Status }) => stateOf(Status),
      map: factsOf,
    },
    delete: "deleteDBClusterSnapshot",
    list: { op: "describeDBClusterSnapshots", at: "DBClusterSnapshots", managedBy: managerOf },
  },
);
