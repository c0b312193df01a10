import type { CreateKeyspaceRequest, GetKeyspaceResponse } from "@aws-sdk/client-keyspaces";
import { assertNoBlockers, collect, paginate } from "moorline";
import { keyspaces, SYSTEM_KEYSPACE } from "./service.ts";
import { removeTags } from "./tags.ts";

export default keyspaces.resource<CreateKeyspaceRequest, GetKeyspaceResponse, "keyspaceName">("Keyspace", {
  description: "A keyspace of Amazon Keyspaces, which groups tables and decides where they are replicated.",
  id: "keyspaceName",
  arn: "/keyspace/{keyspaceName}/",
  lasting: true,
  fields: {
    replicationSpecification: {
      members: {
        regionList: {
          unordered: true,
          ignoreWhen: ({ replicationSpecification: wanted }) =>
            wanted?.replicationStrategy === "SINGLE_REGION" ? "the keyspace is in one region" : undefined,
        },
      },
    },
  },

  create: "createKeyspace",
  read: {
    op: "getKeyspace",
    map: ({ replicationStrategy, replicationRegions }) => ({
      spec: { replicationSpecification: { replicationStrategy, regionList: replicationRegions } },
    }),
  },
  async delete({ client }, id) {
    // Keyspaces would delete the tables with it.
    const tables = await collect(paginate(client, "listTables", id, "tables"));
    assertNoBlockers(
      tables.flatMap(({ tableName }) => tableName ?? []).sort(),
      "The keyspace still has the tables",
      "Delete them. To keep the keyspace, set services.k8s.aws/deletion-policy: retain",
    );
    await client.deleteKeyspace(id);
  },
  list: { op: "listKeyspaces", at: "keyspaces", managedBy: { Keyspaces: SYSTEM_KEYSPACE } },
  tags: { remove: removeTags },
});
