import type { Keyspaces } from "@aws-sdk/client-keyspaces";
import { type Aws, arnIn, collect, paginate } from "moorline";

interface Names {
  keyspaceName: string;
  tableName?: string;
}

/** Keyspaces removes a tag by its key and its value, so the values are read first. */
export async function removeTags(
  aws: Aws<Keyspaces>,
  { keyspaceName, tableName }: Names,
  keys: string[],
): Promise<void> {
  const resourceArn = arnIn(aws, "cassandra", `/keyspace/${keyspaceName}/${tableName ? `table/${tableName}` : ""}`);
  const present = await collect(paginate(aws.client, "listTagsForResource", { resourceArn }, "tags"));
  const tags = present.filter(({ key = "" }) => keys.includes(key));
  if (tags.length > 0) await aws.client.untagResource({ resourceArn, tags });
}
