import type { GetNamespaceResponse } from "@aws-sdk/client-s3tables";
import { IN_EACH_BUCKET, s3tables } from "./service.ts";

interface Spec {
  /** The ARN of the table bucket that has the namespace. */
  tableBucketARN: string;
  /** The name of the namespace. */
  namespace: string;
}

export default s3tables.resource<Spec, GetNamespaceResponse, "tableBucketARN" | "namespace">("Namespace", {
  description: "A namespace, which groups the tables of an Amazon S3 table bucket.",
  id: { key: ["tableBucketARN", "namespace"] },
  parent: { nameOf: (_aws, id) => id.tableBucketARN },

  create: "createNamespace",
  // Replies have the name in a list.
  read: { op: "getNamespace", uid: "namespaceId", map: (_item, _aws, id) => ({ spec: id }) },
  delete: "deleteNamespace",
  list: {
    op: "listNamespaces",
    at: "namespaces",
    within: IN_EACH_BUCKET,
    managedBy: ({ createdBy = "" }) => (createdBy.endsWith(".amazonaws.com") ? createdBy : undefined),
  },
});
