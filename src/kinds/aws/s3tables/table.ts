import type { CreateTableRequest, GetTableResponse } from "@aws-sdk/client-s3tables";
import { USES_KEY } from "moorline";
import { IN_EACH_BUCKET, s3tables } from "./service.ts";

interface Spec extends CreateTableRequest {
  /** The location of the table's metadata file. It is set only while the table has none. */
  metadataLocation?: string;
}

export default s3tables.resource<Spec, GetTableResponse, "tableBucketARN" | "namespace" | "name">("Table", {
  description: "An Apache Iceberg table in an Amazon S3 table bucket.",
  // The ARN has a generated id in place of the namespace and the name.
  id: { key: ["tableBucketARN", "namespace", "name"], fromStatus: () => undefined },
  lasting: true,
  revision: { at: "versionToken", as: "versionToken" },
  fields: {
    "encryptionConfiguration.kmsKeyArn": {
      reference: { field: "kmsKeyRef", target: USES_KEY.target, path: "status.ackResourceMetadata.arn" },
    },
    metadata: { writeOnly: true },
    metadataLocation: {
      volatile: true,
      ignoreWhen: (_desired, { metadataLocation }) =>
        metadataLocation ? "each commit moves it, and setting it back would discard commits" : undefined,
    },
  },

  create: { op: "createTable", uid: "tableARN" },
  read: {
    op: "getTable",
    arn: "tableARN",
    uid: "tableARN",
    async map(_table, { client }, id) {
      const [encryption, storage] = await Promise.all([client.getTableEncryption(id), client.getTableStorageClass(id)]);
      return { spec: { ...id, ...encryption, ...storage } };
    },
  },
  update: [
    {
      fields: ["metadataLocation"],
      // The token comes from the reply that shows no location, so AWS refuses the write if a commit gets in between.
      async write({ client }, id, { changed: { metadataLocation } }) {
        const { versionToken, metadataLocation: live } = await client.getTable(id);
        if (!live) await client.updateTableMetadataLocation({ ...id, versionToken, metadataLocation });
      },
    },
  ],
  delete: "deleteTable",
  list: {
    op: "listTables",
    at: "tables",
    within: IN_EACH_BUCKET,
    managedBy: ({ type, managedByService }) => managedByService ?? (type === "aws" ? "AWS" : undefined),
  },
});
