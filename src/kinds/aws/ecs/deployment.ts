/* The update of a service. Most of its fields start a deployment, so one call writes them all. */
import type {
  Deployment,
  ECS,
  Service,
  ServiceConnectConfiguration,
  CreateServiceRequest as Spec,
} from "@aws-sdk/client-ecs";
import type { Aws, AwsChange, AwsUpdate } from "moorline";
import { withKept } from "./service.ts";

export type Id = { cluster: string; serviceName: string };

export const update: AwsUpdate<ECS, Spec, Id> = {
  fields: [
    "capacityProviderStrategy",
    "deploymentConfiguration",
    "deploymentController",
    "desiredCount",
    "enableECSManagedTags",
    "enableExecuteCommand",
    "healthCheckGracePeriodSeconds",
    "loadBalancers",
    "networkConfiguration",
    "placementConstraints",
    "placementStrategy",
    "platformVersion",
    "propagateTags",
    "serviceConnectConfiguration",
    "serviceRegistries",
    "taskDefinition",
    "volumeConfigurations",
  ],
  write,
};

/** The deployment that has the service's present settings, some of which a read shows only there. */
export function primaryOf({ deployments = [] }: Service): Deployment {
  return deployments.find(({ status }) => status === "PRIMARY") ?? {};
}

/** Each member that is sent is replaced whole, so it gets the live members for which the spec has no field. */
async function write(
  { client }: Aws<ECS>,
  { cluster, serviceName: service }: Id,
  { changed }: AwsChange<Spec>,
): Promise<unknown> {
  const live = (await client.describeServices({ cluster, services: [service] })).services?.[0] ?? {};
  const { deploymentConfiguration: wanted, serviceConnectConfiguration: connect } = changed;
  const present = live.deploymentConfiguration;
  return client.updateService({
    ...changed,
    cluster,
    service,
    deploymentConfiguration: wanted && {
      ...present,
      ...wanted,
      deploymentCircuitBreaker: wanted.deploymentCircuitBreaker && {
        ...present?.deploymentCircuitBreaker,
        ...wanted.deploymentCircuitBreaker,
      },
    },
    loadBalancers: withKept(
      changed.loadBalancers,
      live.loadBalancers,
      "targetGroupArn",
      ({ advancedConfiguration }) => ({
        advancedConfiguration,
      }),
    ),
    serviceConnectConfiguration: connect && connectionOf(connect, primaryOf(live)),
    // ECS refuses another capacity provider strategy without this.
    forceNewDeployment: changed.capacityProviderStrategy && true,
  });
}

function connectionOf(wanted: ServiceConnectConfiguration, live: Deployment): ServiceConnectConfiguration {
  return wanted.enabled ? { ...live.serviceConnectConfiguration, ...wanted } : { enabled: false };
}
