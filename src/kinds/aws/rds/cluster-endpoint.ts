import type { DBClusterEndpoint, CreateDBClusterEndpointMessage as Spec } from "@aws-sdk/client-rds";
import { asSetOf, goesWith, ignoreCase, unlessEmpty } from "moorline";
import { stateOf } from "./observed.ts";
import { rds } from "./service.ts";

const instances = { unordered: true, normalize: asSetOf(ignoreCase) };

export default rds.resource<Spec, DBClusterEndpoint, "DBClusterEndpointIdentifier">("DBClusterEndpoint", {
  description: "A custom endpoint of an Aurora cluster, which spreads connections over some of its instances.",
  id: { key: "DBClusterEndpointIdentifier", parse: ignoreCase },
  arn: "cluster-endpoint:{DBClusterEndpointIdentifier}",
  modelOnly: true,
  errors: { absent: ["DBClusterEndpointNotFoundFault"] },
  fields: {
    DBClusterEndpointIdentifier: { normalize: ignoreCase },
    DBClusterIdentifier: {
      normalize: ignoreCase,
      dependsOn: goesWith("rds", "DBCluster", (name) => ({ name: ignoreCase(name) })),
    },
    EndpointType: { from: "CustomEndpointType", normalize: ignoreCase },
    ExcludedMembers: {
      ...instances,
      ignoreWhen: ({ StaticMembers }) => (StaticMembers?.length ? "the endpoint has static members" : undefined),
    },
    StaticMembers: instances,
  },

  create: {
    op: "createDBClusterEndpoint",
    uid: "DBClusterEndpointResourceIdentifier",
    omitEmpty: ["StaticMembers"],
    input: (spec) => ({ ExcludedMembers: unlessEmpty(excludedBy(spec)) }),
  },
  read: {
    op: "describeDBClusterEndpoints",
    idAs: "DBClusterEndpointIdentifier",
    at: "DBClusterEndpoints",
    uid: "DBClusterEndpointResourceIdentifier",
    state: ({ Status }) =>
      Status === "inactive"
        ? { note: "The endpoint is inactive, since its type does not suit the cluster" }
        : stateOf(Status),
  },
  update: [
    {
      op: "modifyDBClusterEndpoint",
      fields: ["EndpointType", "ExcludedMembers", "StaticMembers"],
      send: "all",
      input: ({ whole }) => ({ ExcludedMembers: excludedBy(whole) }),
      blocks: true,
    },
  ],
  delete: "deleteDBClusterEndpoint",
  list: {
    op: "describeDBClusterEndpoints",
    at: "DBClusterEndpoints",
    // A cluster's own writer and reader endpoints are listed too, and have no name.
    fields: ({ DBClusterEndpointIdentifier: name, DBClusterIdentifier = "" }) =>
      name ? { dbClusterEndpointIdentifier: name, dbClusterIdentifier: DBClusterIdentifier } : undefined,
  },
  tags: { list: { op: "listTagsForResource", at: "TagList" } },
});

/** An endpoint has one list at a time, and the static one wins. */
function excludedBy({ StaticMembers, ExcludedMembers }: Spec): string[] | undefined {
  return StaticMembers?.length ? [] : ExcludedMembers;
}
