/* A service's status. ACK's CRD repeats the spec's reference fields in deployments and task sets, where they are never set. */
import type { AwsVpcConfiguration, Deployment, LoadBalancer, Service, TaskSet } from "@aws-sdk/client-ecs";
import { DRIVER_OPTIONS } from "./service.ts";

interface Reference {
  /** Never set. */
  from?: {
    /** Never set. */
    name?: string;
    /** Never set. */
    namespace?: string;
  };
}

interface Vpc extends AwsVpcConfiguration {
  /** Never set. */
  securityGroupRefs?: Reference[];
  /** Never set. */
  subnetRefs?: Reference[];
}

interface Network {
  /** The subnets and security groups of the tasks. */
  awsvpcConfiguration?: Vpc;
}

interface Balancer extends LoadBalancer {
  /** Never set. */
  loadBalancerRef?: Reference;
  /** Never set. */
  targetGroupRef?: Reference;
}

interface ShownDeployment extends Deployment {
  /** The network of the deployment's tasks. */
  networkConfiguration?: Network;
}

interface ShownTaskSet extends TaskSet {
  /** The load balancers of the task set. */
  loadBalancers?: Balancer[];
  /** The network of the task set's tasks. */
  networkConfiguration?: Network;
}

export interface Status extends Service {
  /** The service's present deployments. */
  deployments?: ShownDeployment[];
  /** The task sets that CodeDeploy or an external controller has made. */
  taskSets?: ShownTaskSet[];
}

/** A deployment repeats the options of Service Connect's log driver, which are left out if they may hold a secret. */
export function withoutLogSecrets(deployment: Deployment): Deployment {
  const connect = deployment.serviceConnectConfiguration;
  if (!connect?.logConfiguration || !DRIVER_OPTIONS.sensitive(connect.logConfiguration.options ?? {}))
    return deployment;
  const logConfiguration = { ...connect.logConfiguration, options: undefined };
  return { ...deployment, serviceConnectConfiguration: { ...connect, logConfiguration } };
}
