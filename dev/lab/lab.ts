import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Arm, startArm } from "../arm/server.ts";
import { ModelledAws } from "../aws-model/modelled-aws.ts";
import { CloudControl } from "../cloud-control/cloud-control.ts";
import { standInFor } from "../cloud-control/protocol.ts";
import { type Cluster, startCluster } from "./cluster.ts";
import { type DatabaseName, type Databases, startDatabases } from "./databases/databases.ts";
import { type Emulator, type RunningEmulator, startEmulatorIn } from "./emulator.ts";
import { type FaultProxy, type RunningProxy, type StandIn, startProxy } from "./proxy.ts";
import { allFinished, type Stoppable, stopAll } from "./stoppable.ts";
import { createWorkspace, type Workspace } from "./workspace.ts";

export type { ApiRequest } from "./audit.ts";
export type { Cluster, Emulator, FaultProxy };

export interface LabOptions {
  /** Runs moto without our patches, and with no stand-in. */
  stockEmulator?: boolean;
  /** Also runs the controllers that collect garbage and empty deleted namespaces. */
  controllerManager?: boolean;
  /** The servers that stand behind the ARM server's. */
  databases?: DatabaseName[];
}

export interface Lab<Kubernetes = Cluster> {
  /** Temporary. Holds the kubeconfigs and each program's log. */
  directory: string;
  /** For child processes: the lab's programs, cluster and emulator, and none of the user's credentials. */
  environment: NodeJS.ProcessEnv;
  cluster: Kubernetes;
  emulator: Emulator;
  /** Stands in front of the emulator. Only clients that are given its URL pass through it. */
  proxy: FaultProxy;
  /** Reaches the emulator and the stand-ins as the proxy does, but its calls meet no fault and are not among the proxy's. */
  direct: Emulator;
  /** The stand-ins, which answer for what the emulator lacks. */
  cloudControl: CloudControl;
  model: ModelledAws;
  arm: Arm;
  databases: Databases;
  /** Ends every program and removes the directory. Then rejects, with its log's end, if a program had died. */
  stop(): Promise<void>;
}

/** Starts a Kubernetes API server, an AWS emulator and an ARM server on loopback. Any number of labs can run at once. */
export function startLab(options: LabOptions = {}): Promise<Lab> {
  return startLabWith((workspace) => startCluster(workspace, options.controllerManager ?? false), options);
}

type ClusterStarter<Kubernetes> = (workspace: Workspace) => Promise<Kubernetes & Stoppable>;

/** The same with another cluster, such as a model of one. */
export async function startLabWith<Kubernetes>(
  start: ClusterStarter<Kubernetes>,
  options: LabOptions,
): Promise<Lab<Kubernetes>> {
  const workspace: Workspace = await createWorkspace();
  try {
    return await startLabIn(workspace, start, options);
  } catch (error: unknown) {
    await workspace.remove();
    throw error;
  }
}

async function startLabIn<Kubernetes>(
  workspace: Workspace,
  start: ClusterStarter<Kubernetes>,
  options: LabOptions,
): Promise<Lab<Kubernetes>> {
  const arm: Arm = await startArm();
  const [cluster, emulator, databases]: [Kubernetes & Stoppable, RunningEmulator, Databases] = await allFinished(
    start(workspace),
    startEmulatorIn(workspace, options.stockEmulator ?? false),
    startDatabases(options.databases ?? [], { cert: arm.certificate, key: arm.key }),
  ).catch((error: unknown): Promise<never> => arm.stop().then(() => Promise.reject(error)));
  const [cloudControl, model] = [new CloudControl(), new ModelledAws()];
  const standIns: StandIn[] = options.stockEmulator ? [] : [standInFor(cloudControl), model.standIn];
  const proxy: RunningProxy = await startProxy(emulator.url, standIns);
  const direct: RunningProxy = await startProxy(emulator.url, standIns);
  const authorities: string = join(workspace.directory, "arm.pem");
  await writeFile(authorities, arm.certificate);
  let stopped: Promise<void> | undefined;
  return {
    directory: workspace.directory,
    environment: {
      ...workspace.environment,
      AWS_ENDPOINT_URL: emulator.url,
      ...arm.environment,
      ...databases.environment,
      NODE_EXTRA_CA_CERTS: authorities,
    },
    cluster,
    emulator,
    proxy,
    direct,
    cloudControl,
    model,
    arm,
    databases,
    stop(): Promise<void> {
      stopped ??= stopAll([databases, arm, proxy, direct, emulator, cluster]).finally(workspace.remove);
      return stopped;
    },
  };
}
