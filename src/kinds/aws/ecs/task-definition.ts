import type { ECS, RegisterTaskDefinitionRequest as Spec, TaskDefinition } from "@aws-sdk/client-ecs";
import type { Aws, AwsChange, Json, Tags } from "moorline";
import { lastSegment, listAll, unlessEmpty, writeResult } from "moorline";
import { containerRules, volumeRules } from "./containers.ts";
import { ecs, withKept } from "./service.ts";

type Id = { family: string };

const CLEARED = { whenOmitted: "clear" } as const;
const ROLE = { default: "", matches: (declared: string, observed: string) => declared === lastSegment(observed) };

/** As in ACK, the object stands for a whole family: it shows the newest active revision, and each edit registers another. */
export default ecs.resource<Spec, TaskDefinition, "family">("TaskDefinition", {
  description: "A family of Amazon ECS task definitions, of which each edit registers a new revision.",
  id: {
    key: "family",
    fromStatus: ({ arn = "" }) => /\/(?<family>[^/:]+):\d+$/.exec(arn)?.groups as Id | undefined,
    versionFromStatus: ({ revision }) => revision,
  },
  // ECS reports most bad input in a definition with this code.
  errors: { ambiguous: ["ClientException"] },
  fields: {
    containerDefinitions: containerRules,
    cpu: { default: "", normalize: inUnits },
    ephemeralStorage: CLEARED,
    executionRoleArn: ROLE,
    ipcMode: CLEARED,
    memory: { default: "", normalize: inUnits },
    pidMode: CLEARED,
    proxyConfiguration: CLEARED,
    requiresCompatibilities: { unordered: true },
    runtimePlatform: CLEARED,
    taskRoleArn: ROLE,
    volumes: volumeRules,
  },

  create: ({ client }, spec, { tags }) => register(client, { ...spec, tags: tagListOf(tags) }),
  async read({ client }, { family }) {
    const numbers = await revisionsOf(client, family);
    if (numbers.length === 0) return undefined;
    const taskDefinition = `${family}:${numbers.at(-1)}`;
    const { taskDefinition: live = {}, tags } = await client.describeTaskDefinition({
      taskDefinition,
      include: ["TAGS"],
    });
    // Each revision's own time would take a call. The newest's is an upper bound, by which fewer count as the object's.
    const versions = numbers.map((number) => ({ number, createdAt: live.registeredAt?.getTime() ?? 0 }));
    return { arn: live.taskDefinitionArn, spec: { ...live, tags }, status: live, versions };
  },
  update: [{ fields: "others", write: registerNext }],
  async delete({ client }, { family }, { versions = [] }) {
    for (const number of await revisionsOf(client, family))
      if (versions.includes(number)) await client.deregisterTaskDefinition({ taskDefinition: `${family}:${number}` });
  },
  list: { op: "listTaskDefinitionFamilies", with: { status: "ACTIVE" }, at: "families" },
  tags: {
    add: async ({ client }, id, tags) =>
      client.tagResource({ resourceArn: await newestArn(client, id), tags: tagListOf(tags) }),
    remove: async ({ client }, id, tagKeys) =>
      client.untagResource({ resourceArn: await newestArn(client, id), tagKeys }),
  },
});

/** ECS turns `1 vCPU` and `1 GB` into `1024`. */
function inUnits(size: Json): string {
  const [, amount] = /^([\d.]+)\s*(vcpu|gb)$/i.exec(String(size)) ?? [];
  return amount === undefined ? String(size) : String(Number(amount) * 1024);
}

function tagListOf(tags: Tags): Spec["tags"] {
  return Object.entries(tags).map(([key, value]) => ({ key, value }));
}

/** The numbers of the active revisions, the oldest first. */
async function revisionsOf(client: ECS, family: string): Promise<number[]> {
  const arns = await listAll(
    client,
    "listTaskDefinitions",
    { familyPrefix: family, status: "ACTIVE" },
    "taskDefinitionArns",
  );
  const own = arns.filter((arn) => arn.includes(`/${family}:`));
  return own.map((arn) => Number(lastSegment(arn))).sort((one, other) => one - other);
}

async function newestArn(client: ECS, { family }: Id): Promise<string | undefined> {
  return (await client.describeTaskDefinition({ taskDefinition: family })).taskDefinition?.taskDefinitionArn;
}

async function register(client: ECS, spec: Spec): Promise<object> {
  const { cpu, memory, executionRoleArn, taskRoleArn, proxyConfiguration, ephemeralStorage, runtimePlatform } = spec;
  const { taskDefinition } = await client.registerTaskDefinition({
    ...spec,
    cpu: cpu || undefined,
    memory: memory || undefined,
    executionRoleArn: executionRoleArn || undefined,
    taskRoleArn: taskRoleArn || undefined,
    ephemeralStorage: ephemeralStorage?.sizeInGiB ? ephemeralStorage : undefined,
    proxyConfiguration: proxyConfiguration?.containerName ? proxyConfiguration : undefined,
    runtimePlatform: Object.values(runtimePlatform ?? {}).some(Boolean) ? runtimePlatform : undefined,
  });
  return writeResult({ version: taskDefinition?.revision });
}

/** The new revision gets the tags of the last, and its members for which the spec has no field. */
async function registerNext({ client }: Aws<ECS>, { family }: Id, { whole }: AwsChange<Spec>): Promise<object> {
  const { taskDefinition: live = {}, tags = [] } = await client.describeTaskDefinition({
    taskDefinition: family,
    include: ["TAGS"],
  });
  const containers = unlessEmpty(whole.containerDefinitions) ?? live.containerDefinitions;
  const own = tags.filter(({ key }) => !key?.startsWith("aws:"));
  return register(client, {
    ...whole,
    family,
    enableFaultInjection: live.enableFaultInjection,
    trustedExecutionConfiguration: live.trustedExecutionConfiguration,
    containerDefinitions: withKept(containers, live.containerDefinitions, "name", (each) => ({
      restartPolicy: each.restartPolicy,
      versionConsistency: each.versionConsistency,
    })),
    volumes: withKept(whole.volumes, live.volumes, "name", ({ s3filesVolumeConfiguration }) => ({
      s3filesVolumeConfiguration,
    })),
    tags: unlessEmpty(own),
  });
}
