import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { type RunningProcess, startProcess } from "./process.ts";
import { installPrograms } from "./programs.ts";
import { whenAbandoned } from "./watchdog.ts";

/** A temporary directory, and an environment that keeps programs away from the user's clusters and clouds. */
export interface Workspace {
  directory: string;
  environment: NodeJS.ProcessEnv;
  /** Starts a program from the lab's bin folder, logging to `<logName>.log` in the directory. */
  start(program: string, args: string[], logName?: string): RunningProcess;
  /** Kills what `start` started, and removes the directory. */
  remove(): Promise<void>;
}

const USER_SETTINGS: RegExp = /^(AWS_|AZURE_|KUBERNETES_|KUBECTL_|HELM_|ETCD_|ETCDCTL_|MOTO_)/;

/** Saves the CPU of the servers, kubectl and helm: they collect garbage less often, and have no idle threads that spin. */
const FRUGAL_GO: NodeJS.ProcessEnv = { GOGC: "400", GOMEMLIMIT: "900MiB", GOMAXPROCS: "1" };

export async function createWorkspace(): Promise<Workspace> {
  const programs: string = await installPrograms();
  const directory: string = await mkdtemp(join(tmpdir(), "moorline-lab-"));
  // The pause lets the programs that write there die first.
  const dismissWatchdog: () => void = whenAbandoned('sleep 1; rm -rf -- "$1"', directory);
  const environment: NodeJS.ProcessEnv = isolatedEnvironment(programs, directory);
  const started: RunningProcess[] = [];
  return {
    directory,
    environment,
    start(program: string, args: string[], logName: string = program): RunningProcess {
      const logFile: string = join(directory, `${logName}.log`);
      const running: RunningProcess = startProcess({
        command: join(programs, program),
        args,
        environment,
        logFile,
      });
      started.push(running);
      return running;
    },
    async remove(): Promise<void> {
      await Promise.all(started.map((running: RunningProcess): Promise<unknown> => running.stop("SIGKILL")));
      await rm(directory, { recursive: true, force: true, maxRetries: 3 });
      dismissWatchdog();
    },
  };
}

function isolatedEnvironment(programs: string, directory: string): NodeJS.ProcessEnv {
  const inherited: [string, string | undefined][] = Object.entries(process.env).filter(
    ([name]: [string, unknown]): boolean => !USER_SETTINGS.test(name),
  );
  return {
    ...FRUGAL_GO,
    ...Object.fromEntries(inherited),
    // The lab has no node, so `node` is the current one, while a kubectl installed beside it cannot hide the lab's.
    PATH: [programs, dirname(process.execPath), process.env.PATH].filter(Boolean).join(delimiter),
    KUBECONFIG: join(directory, "kubeconfig"),
    KUBECACHEDIR: join(directory, "kubectl-cache"),
    KUBERC: "off",
    HELM_CACHE_HOME: join(directory, "helm", "cache"),
    HELM_CONFIG_HOME: join(directory, "helm", "config"),
    HELM_DATA_HOME: join(directory, "helm", "data"),
    AWS_ACCESS_KEY_ID: "testing",
    AWS_SECRET_ACCESS_KEY: "testing",
    AWS_REGION: "us-west-2",
    AWS_EC2_METADATA_DISABLED: "true",
    AWS_CONFIG_FILE: join(directory, "no-aws-config"),
    AWS_SHARED_CREDENTIALS_FILE: join(directory, "no-aws-credentials"),
  };
}
