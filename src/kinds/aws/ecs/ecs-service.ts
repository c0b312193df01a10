import type { ECS, CreateServiceRequest as Spec } from "@aws-sdk/client-ecs";
import type { Aws, Json } from "moorline";
import {
  assertReachable,
  lastSegment,
  listAll,
  nameMatching,
  needed,
  paginate,
  parseArn,
  USES_KEY,
  unless,
  uses,
} from "moorline";
import { type Id, primaryOf, update } from "./deployment.ts";
import { DRIVER_OPTIONS, ecs, NAMESPACE_RULES, STRATEGY_RULES } from "./service.ts";
import { type Status, withoutLogSecrets } from "./status.ts";

const GUARD = { default: false, protects: true };
const TLS_KEY = { members: { tls: { members: { kmsKey: { dependsOn: USES_KEY } } } } };
const VOLUME_KEY = { members: { managedEBSVolume: { members: { kmsKeyId: { dependsOn: USES_KEY } } } } };

/** With CodeDeploy or an external controller, only a deployment of theirs changes the field. */
const BY_CONTROLLER = {
  ignoreWhen: (_desired: unknown, { deploymentController: { type = "ECS" } = { type: "ECS" } }: Partial<Spec>) =>
    type === "ECS" ? undefined : "the service's deployment controller chooses it",
};

export default ecs.resource<Spec, Status, Id>("Service", {
  description: "An Amazon ECS service, which keeps a number of tasks running.",
  id: {
    key: ["cluster", "serviceName"],
    fromSpec: (aws, { cluster, serviceName }) => (serviceName ? idOf(aws, cluster, serviceName) : undefined),
    fromStatus: ({ arn, status: { clusterArn } }) =>
      arn && clusterArn ? { cluster: lastSegment(clusterArn), serviceName: lastSegment(arn) } : undefined,
    fromAdoption: (aws, { cluster, name }, spec) =>
      idOf(aws, cluster ?? spec.cluster, needed(name ?? spec.serviceName, "name")),
  },
  createIsUpsert: true,
  errors: { absent: ["ClusterNotFoundException", "ServiceNotFoundException"] },
  fields: {
    capacityProviderStrategy: STRATEGY_RULES,
    cluster: { default: "default", normalize: nameOf },
    "deploymentConfiguration.alarms.alarmNames": { unordered: true, protects: true },
    "deploymentConfiguration.alarms.enable": GUARD,
    "deploymentConfiguration.alarms.rollback": GUARD,
    "deploymentConfiguration.deploymentCircuitBreaker.enable": GUARD,
    "deploymentConfiguration.deploymentCircuitBreaker.rollback": GUARD,
    desiredCount: {
      volatile: true,
      ignoreWhen: (_desired, { schedulingStrategy }) =>
        schedulingStrategy === "DAEMON" ? "a daemon runs one task on each instance" : undefined,
    },
    enableECSManagedTags: { default: false },
    enableExecuteCommand: { default: false },
    healthCheckGracePeriodSeconds: { default: 0 },
    loadBalancers: {
      ...BY_CONTROLLER,
      members: { targetGroupArn: { dependsOn: uses("elbv2", "TargetGroup", nameMatching(/^targetgroup\/([^/]+)/)) } },
    },
    "networkConfiguration.awsvpcConfiguration.assignPublicIp": { ...BY_CONTROLLER, default: "DISABLED" },
    "networkConfiguration.awsvpcConfiguration.securityGroups": { ...BY_CONTROLLER, unordered: true, protects: true },
    "networkConfiguration.awsvpcConfiguration.subnets": {
      ...BY_CONTROLLER,
      unordered: true,
      protects: true,
      loweredBy: "other subnets",
    },
    placementStrategy: { unordered: false },
    platformVersion: { ...BY_CONTROLLER, matches: (declared) => declared === "LATEST" },
    propagateTags: { default: "NONE" },
    role: {
      from: "roleArn",
      normalize: nameOf,
      ignoreWhen: (_desired, { role }) => (role?.includes("/aws-service-role/") ? "ECS uses its own role" : undefined),
    },
    serviceConnectConfiguration: {
      members: {
        enabled: { default: false },
        logConfiguration: { members: { options: DRIVER_OPTIONS } },
        namespace: NAMESPACE_RULES,
        services: TLS_KEY,
      },
    },
    taskDefinition: {
      normalize: (definition) => String(definition).replace(/^arn:.*\//, ""),
      ...BY_CONTROLLER,
    },
    volumeConfigurations: VOLUME_KEY,
  },
  status: {
    // A deployment that is being replaced still uses the keys that it started with.
    deployments: {
      members: {
        serviceConnectConfiguration: { members: { services: TLS_KEY } },
        volumeConfigurations: VOLUME_KEY,
      },
    },
  },

  create: {
    op: "createService",
    at: "service",
    uid: "createdAt",
    input: ({ desiredCount = 1, schedulingStrategy }) => ({
      desiredCount: schedulingStrategy === "DAEMON" ? undefined : desiredCount,
    }),
  },
  read: {
    op: "describeServices",
    idAs: "services",
    with: { include: ["TAGS"] },
    at: "services",
    arn: "serviceArn",
    uid: "createdAt",
    state: { at: "status", ready: ["ACTIVE"], deleting: ["DRAINING"], gone: ["INACTIVE"] },
    map(service) {
      const { serviceConnectConfiguration, volumeConfigurations, rolloutState, rolloutStateReason } =
        primaryOf(service);
      return {
        spec: { serviceConnectConfiguration, volumeConfigurations },
        status: { deployments: service.deployments?.map(withoutLogSecrets) },
        ...(rolloutState === "FAILED" && { note: `The last deployment has failed: ${rolloutStateReason}` }),
      };
    },
  },
  update: [update],
  /** ECS deletes a service only once it is told to run no tasks. It then drains them as in any scale-in. */
  async delete({ client }, { cluster, serviceName: service }, { observed }) {
    if (observed.schedulingStrategy !== "DAEMON" && observed.desiredCount)
      await client.updateService({ cluster, service, desiredCount: 0 });
    await client.deleteService({ cluster, service });
  },
  async *list({ client }) {
    for await (const cluster of paginate(client, "listClusters", {}, "clusterArns")) {
      const arns = await unless(
        ["ClusterNotFoundException"],
        listAll(client, "listServices", { cluster }, "serviceArns"),
      );
      for (const arn of arns ?? []) yield { fields: { name: lastSegment(arn), cluster: lastSegment(cluster) } };
    }
  },
  /** A family stands for its newest active revision. */
  async resolveNames({ client }, { taskDefinition }) {
    if (!taskDefinition || /:\d+$/.test(taskDefinition)) return {};
    const newest = await unless(
      /Unable to describe task definition/,
      client.describeTaskDefinition({ taskDefinition }),
    );
    return { taskDefinition: newest?.taskDefinition?.taskDefinitionArn ?? taskDefinition };
  },
});

function nameOf(nameOrArn: Json): string {
  return lastSegment(String(nameOrArn));
}

function idOf(aws: Aws<ECS>, cluster: string | undefined, service: string): Id {
  for (const text of [cluster ?? "", service]) assertReachable(aws, text, parseArn(text) ?? {});
  return { cluster: nameOf(cluster || "default"), serviceName: nameOf(service) };
}
