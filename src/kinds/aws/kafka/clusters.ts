/* What Cluster and ServerlessCluster share. Both use the API's second version, which serves clusters of either type. */
import type { Cluster, CreateClusterV2Request, Kafka } from "@aws-sdk/client-kafka";
import type { Aws, AwsObservedState, AwsUpdate, KindOption, Listed, RulesOf, StringMap } from "moorline";
import {
  CloudError,
  differenceOf,
  firstWhere,
  inBatches,
  listAll,
  needed,
  OperationFailed,
  paginate,
  resourcePolicy,
  SECOND,
  unless,
  writeResult,
} from "moorline";
import { forCreate } from "./provisioned.ts";
import { NOT_FOUND, ownArn } from "./service.ts";

/** A cluster is looked up by its name until its ARN is known. */
export type ClusterId = { ClusterArn?: string; ClusterName?: string };

export interface Access {
  /** The ARNs of the secrets in Secrets Manager that hold the users for SASL/SCRAM. */
  AssociatedScramSecrets?: string[];
  /** The cluster's resource policy, as JSON. */
  Policy?: string;
}

export const accessRules: RulesOf<Access> = { AssociatedScramSecrets: { unordered: true }, Policy: resourcePolicy };

const SECRETS_MANAGERS = ["external", "ack-kafka-controller"];
const SECRETS_PER_CALL = 10;

const options: Record<string, KindOption> = {
  "scram-secrets-managed-by": {
    description: "With external, associatedSCRAMSecrets is left to someone else. The default is ack-kafka-controller.",
    validate: (value) => (SECRETS_MANAGERS.includes(value) ? undefined : SECRETS_MANAGERS.join(" or ")),
    ignores: (value) => (value === "external" ? ["associatedSCRAMSecrets"] : []),
  },
};

export const anyCluster = {
  id: {
    assigned: "ClusterArn" as const,
    fromSpec: (_aws: unknown, { ClusterName }: ClusterId): ClusterId | undefined =>
      ClusterName ? { ClusterName } : undefined,
    fromAdoption: (aws: Aws<Kafka>, { arn, name }: StringMap): ClusterId =>
      arn ? { ClusterArn: ownArn(arn, aws) } : { ClusterName: needed(name, "arn") },
  },
  arn: (_aws: unknown, { ClusterArn = "" }: ClusterId): string => ClusterArn,
  lasting: true,
  // The lag is short, because it counts from when MSK reports an update as done.
  lag: 2 * SECOND,
  options,
  isRunning,
};

export async function createCluster(client: Kafka, request: CreateClusterV2Request): Promise<object> {
  const { ClusterName, Provisioned, Serverless, Tags } = request;
  const sent = { ClusterName, Provisioned: Provisioned && forCreate(Provisioned), Serverless, Tags };
  const { ClusterArn } = await client.createClusterV2(sent);
  return writeResult({ id: { ClusterArn } });
}

export async function findCluster(client: Kafka, { ClusterArn, ClusterName }: ClusterId): Promise<Cluster | undefined> {
  if (ClusterArn) return (await client.describeClusterV2({ ClusterArn })).ClusterInfo;
  const byPrefix = paginate(client, "listClustersV2", { ClusterNameFilter: ClusterName }, "ClusterInfoList");
  return firstWhere(byPrefix, (cluster) => cluster.ClusterName === ClusterName);
}

const STATES = { ACTIVE: "ready", FAILED: "failed", DELETING: "deleting" } as const;

export function observedOf(cluster: Cluster): Omit<AwsObservedState<object, object, ClusterId>, "spec" | "status"> {
  const { ClusterArn, State, StateInfo, Tags = {} } = cluster;
  const state = STATES[State as keyof typeof STATES] ?? "busy";
  const note = state === "ready" ? undefined : (StateInfo?.Message ?? `The cluster is ${State}`);
  return { id: { ClusterArn }, arn: ClusterArn, tags: Tags, state, note };
}

export async function* listClusters(client: Kafka, ClusterTypeFilter: string): AsyncIterable<Listed> {
  const clusters = paginate(client, "listClustersV2", { ClusterTypeFilter }, "ClusterInfoList");
  for await (const { ClusterArn = "", ClusterName = "" } of clusters)
    yield { fields: { arn: ClusterArn, name: ClusterName } };
}

/** MSK refuses these reads for a cluster that is being created, and that of the secrets for a serverless one. */
const NOT_NOW = ["BadRequestException"];

export const accessUpdates: AwsUpdate<Kafka, Access, ClusterId>[] = [
  {
    fields: ["AssociatedScramSecrets"],
    read: async ({ client }, { ClusterArn }) => ({
      AssociatedScramSecrets: await unless(
        NOT_NOW,
        listAll(client, "listScramSecrets", { ClusterArn }, "SecretArnList"),
      ),
    }),
    async write({ client }, { ClusterArn }, { changed, observed }) {
      const { added, removed } = differenceOf(changed.AssociatedScramSecrets, observed.AssociatedScramSecrets);
      for (const SecretArnList of inBatches(added, SECRETS_PER_CALL))
        assertProcessed(await client.batchAssociateScramSecret({ ClusterArn, SecretArnList }));
      for (const SecretArnList of inBatches(removed, SECRETS_PER_CALL))
        assertProcessed(await client.batchDisassociateScramSecret({ ClusterArn, SecretArnList }));
    },
  },
  {
    fields: ["Policy"],
    read: async ({ client }, { ClusterArn }) => ({
      Policy: (await unless([...NOT_FOUND, ...NOT_NOW], client.getClusterPolicy({ ClusterArn })))?.Policy,
    }),
    async write({ client }, { ClusterArn }, { changed: { Policy } }) {
      if (!Policy) return unless(NOT_FOUND, client.deleteClusterPolicy({ ClusterArn }));
      // The policy has a version of its own.
      const current = await unless(NOT_FOUND, client.getClusterPolicy({ ClusterArn }));
      return client.putClusterPolicy({ ClusterArn, Policy, CurrentVersion: current?.CurrentVersion });
    },
  },
];

/** A batch succeeds even if MSK refuses each of its secrets. */
function assertProcessed(reply: { UnprocessedScramSecrets?: { SecretArn?: string; ErrorMessage?: string }[] }): void {
  const causes = (reply.UnprocessedScramSecrets ?? []).map((each) => `${each.SecretArn}: ${each.ErrorMessage}`);
  if (causes.length > 0)
    throw new CloudError({ code: "UnprocessedScramSecrets", message: causes.join("; "), refused: true });
}

async function isRunning({ client }: Aws<Kafka>, { task }: { task?: string }): Promise<boolean> {
  const reply = await unless(NOT_FOUND, client.describeClusterOperationV2({ ClusterOperationArn: task }));
  const { OperationState = "COMPLETE", OperationType, ErrorInfo } = reply?.ClusterOperationInfo ?? {};
  if (!OperationState.endsWith("FAILED")) return !OperationState.endsWith("COMPLETE");
  const message = `The ${OperationType} that MSK accepted has failed. ${ErrorInfo?.ErrorString ?? ""}`.trim();
  throw new OperationFailed({ code: "UpdateFailed", message, refused: true });
}
