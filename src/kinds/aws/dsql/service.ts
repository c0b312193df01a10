import { awsService, linkRoleOf, SECOND, useKeyVia } from "moorline";

export const dsql = awsService({
  name: "dsql",
  sdk: () => import("@aws-sdk/client-dsql"),
  lag: 10 * SECOND,
  modelOnly: true,
  errors: { absent: ["ResourceNotFoundException"] },
  tags: { add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [
      linkRoleOf(["dsql"], "Aurora DSQL makes its linked role with an account's first cluster"),
      useKeyVia("dsql", "A cluster may be encrypted with a customer's key", [
        "kms:Decrypt",
        "kms:DescribeKey",
        "kms:Encrypt",
        "kms:GenerateDataKey",
      ]),
      {
        name: "MultiRegion",
        actions: [
          "dsql:AddPeerCluster",
          "dsql:PutMultiRegionProperties",
          "dsql:PutWitnessRegion",
          "dsql:RemovePeerCluster",
        ],
        reason: "A cluster may have peers in other regions",
      },
    ],
  },
});
