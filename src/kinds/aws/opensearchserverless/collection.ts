import type {
  CollectionDetail,
  CreateCollectionRequest,
  OpenSearchServerless,
} from "@aws-sdk/client-opensearchserverless";
import type { Aws, Scanner, State } from "moorline";
import {
  arnIn,
  CloudError,
  collect,
  findByOwner,
  lastSegment,
  needed,
  paginate,
  resourceIn,
  USES_KEY,
  unless,
} from "moorline";
import { opensearchserverless } from "./service.ts";

const STATES: Record<string, State> = {
  ACTIVE: "ready",
  DELETING: "deleting",
  FAILED: "failed",
  UPDATE_FAILED: "failed",
};

export default opensearchserverless.resource<CreateCollectionRequest, CollectionDetail, "id">("Collection", {
  description: "A collection of OpenSearch Serverless: a group of indexes for one workload.",
  id: {
    assigned: "id",
    fromAdoption: (aws, { arn }) => ({ id: lastSegment(resourceIn(aws, "aoss", needed(arn, "arn"))) }),
    async find(aws, query) {
      const { ids, unreadable } = await findByOwner(aws.client, scannerOf(aws), query);
      return { ids: ids.map((id) => ({ id })), unreadable };
    },
  },
  arn: "collection/{id}",
  lasting: true,
  fields: { description: { default: "" } },
  status: { kmsKeyArn: { dependsOn: USES_KEY } },

  create: { op: "createCollection", at: "createCollectionDetail", token: "clientToken" },
  async read({ client }, { id }) {
    const collection = await describe(client, id);
    if (!collection) return undefined;
    const { arn, status = "", failureMessage = `The collection is ${status}` } = collection;
    const state = STATES[status] ?? "busy";
    return { arn, spec: collection, status: collection, state, note: state === "ready" ? undefined : failureMessage };
  },
  update: [{ op: "updateCollection", fields: ["description"] }],
  delete: "deleteCollection",
  list: { op: "listCollections", at: "collectionSummaries", id: "arn" },
});

/** The call succeeds even if it cannot read the collection, which must not pass for its absence. */
async function describe(client: OpenSearchServerless, id: string): Promise<CollectionDetail | undefined> {
  const { collectionDetails = [], collectionErrorDetails = [] } = await client.batchGetCollection({ ids: [id] });
  const { errorCode: code = "NOT_FOUND", errorMessage: message = code } = collectionErrorDetails[0] ?? {};
  if (code !== "NOT_FOUND") throw new CloudError({ code, message, refused: true });
  return collectionDetails.find((each) => each.id === id);
}

function scannerOf(aws: Aws<OpenSearchServerless>): Scanner {
  const { client } = aws;
  return {
    kind: "Collection",
    list: async () =>
      (await collect(paginate(client, "listCollections", {}, "collectionSummaries"))).flatMap(({ id }) => id ?? []),
    async readTags(id) {
      const resourceArn = arnIn(aws, "aoss", `collection/${id}`);
      const reply = await unless(["ResourceNotFoundException"], client.listTagsForResource({ resourceArn }));
      return reply && Object.fromEntries((reply.tags ?? []).map(({ key, value }) => [key, value]));
    },
    isCandidate: async (id) => ((await describe(client, id))?.status ?? "DELETING") !== "DELETING",
  };
}
