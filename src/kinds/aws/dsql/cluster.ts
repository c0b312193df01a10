import type { CreateClusterInput, GetClusterOutput } from "@aws-sdk/client-dsql";
import {
  type AwsChange,
  aliasResolved,
  deleteConflict,
  keyMeaning,
  resourcePolicy,
  USES_KEY,
  unlessEmpty,
} from "moorline";
import { dsql } from "./service.ts";

const OWNED_KEY = "AWS_OWNED_KMS_KEY";

export default dsql.resource<CreateClusterInput, GetClusterOutput, "identifier">("Cluster", {
  description: "An Aurora DSQL cluster: a serverless, distributed database that speaks PostgreSQL's protocol.",
  id: { assigned: "identifier", scan: {} },
  arn: "cluster/{identifier}",
  lasting: true,
  fields: {
    deletionProtectionEnabled: { deletionProtection: true },
    kmsEncryptionKey: {
      default: OWNED_KEY,
      protects: true,
      normalize: keyMeaning,
      ignoreWhen: ({ kmsEncryptionKey: desired }, { kmsEncryptionKey: key }) =>
        key === OWNED_KEY ? undefined : aliasResolved(desired, key),
    },
    multiRegionProperties: {
      members: {
        // Aurora DSQL adds the cluster itself to its peers. So a peer that the list lacks is never split off.
        clusters: { unordered: true, matches: (declared, observed) => declared.every((arn) => observed.includes(arn)) },
      },
    },
    policy: resourcePolicy,
  },
  status: { "encryptionDetails.kmsKeyArn": { dependsOn: USES_KEY } },

  create: { op: "createCluster", token: "clientToken", omitEmpty: ["policy"] },
  read: {
    op: "getCluster",
    state: {
      at: "status",
      // A connection wakes an idle or inactive cluster, and one that waits for its peer must take the update that names it.
      ready: ["ACTIVE", "IDLE", "INACTIVE", "PENDING_SETUP"],
      failed: ["FAILED"],
      deleting: ["DELETING", "PENDING_DELETE"],
      gone: ["DELETED"],
    },
    map: ({ encryptionDetails }) => ({ spec: { kmsEncryptionKey: encryptionDetails?.kmsKeyArn ?? OWNED_KEY } }),
  },
  update: [
    { op: "updateCluster", fields: ["deletionProtectionEnabled"], blocks: true },
    { op: "updateCluster", fields: ["kmsEncryptionKey"], blocks: true },
    { op: "updateCluster", fields: ["multiRegionProperties"], input: withLivePeers, blocks: true },
    {
      setting: "policy",
      get: { op: "getClusterPolicy", at: "policy" },
      put: "putClusterPolicy",
      delete: "deleteClusterPolicy",
      unset: ["ResourceNotFoundException"],
    },
  ],
  delete({ client }, id, { observed }) {
    if (!observed.deletionProtectionEnabled) return client.deleteCluster(id);
    throw deleteConflict(
      "The cluster has deletion protection",
      "Set spec.deletionProtectionEnabled to false. To keep the cluster, set services.k8s.aws/deletion-policy: retain",
    );
  },
  list: { op: "listClusters", at: "clusters" },
});

/** An update replaces the list of peers. */
function withLivePeers({ whole, observed }: AwsChange<CreateClusterInput>): object {
  const peers = [observed, whole].flatMap((spec) => spec.multiRegionProperties?.clusters ?? []);
  return { multiRegionProperties: { ...whole.multiRegionProperties, clusters: unlessEmpty([...new Set(peers)]) } };
}
