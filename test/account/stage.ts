import { execFile } from "node:child_process";
import { startCluster } from "../../dev/lab/cluster.ts";
import { applyCrds, MOORLINE, type RunningOperator, runOperator } from "../../dev/lab/operator.ts";
import { createWorkspace } from "../../dev/lab/workspace.ts";
import { type Api, apiOf } from "../support/api.ts";
import type { Account } from "./account.ts";
import { kindsIn, type Scenario } from "./scenarios.ts";

/** The key of the tag that every AWS resource with tags gets. Its value is the run's name. */
export const TEST_TAG = "moorline-test";

/** A local API server and the operator. Only the operator and the commands have the user's credentials. */
export interface Stage {
  /** The cluster's name, and so part of every owner tag. Each resource's name starts with it. */
  name: string;
  account: Account;
  api: Api;
  operator: RunningOperator;
  /** Runs a command of Moorline's. It never rejects. */
  moorline(args: string[], input?: string): Promise<{ code: number | null; stdout: string; stderr: string }>;
  /** The flags with which a command sees resources as the operator does. */
  flags: string[];
  stop(): Promise<void>;
}

export async function startStage(name: string, account: Account, scenarios: Scenario[]): Promise<Stage> {
  const workspace = await createWorkspace();
  try {
    const cluster = await startCluster(workspace, false);
    const environment = { ...process.env, KUBECONFIG: cluster.kubeconfig };
    const moorline = (args, input) => runCommand(args, environment, input);
    const services = ["--services", [...new Set(kindsIn(scenarios).map(({ service }) => service))].join()];
    const pattern = account.cloud === "azure" ? [`--crd-pattern=${patternOf(scenarios)}`] : [];
    await applyCrds({ cluster }, (await moorline(["crds", ...services, ...pattern], "")).stdout);
    const flags = account.cloud === "aws" ? ["--resource-tags", `${TEST_TAG}=${name}`] : [];
    const operator = await runOperator(workspace.directory, {
      flags: ["--cluster-name", name, "--enable-leader-election=false", ...services, ...pattern, ...flags],
      environment,
    });
    const stop = () => operator.stop().then(workspace.remove);
    return { name, account, api: apiOf(cluster), operator, moorline, flags, stop };
  } catch (error) {
    await workspace.remove();
    throw error;
  }
}

function runCommand(args: string[], env: NodeJS.ProcessEnv, input = ""): ReturnType<Stage["moorline"]> {
  return new Promise((resolve) => {
    const child = execFile(
      process.execPath,
      [MOORLINE, ...args],
      { env, maxBuffer: Infinity },
      (_error, stdout, stderr) => resolve({ code: child.exitCode, stdout, stderr }),
    );
    child.stdin.on("error", () => {}).end(input);
  });
}

/** An Azure service can have dozens of kinds, and each CRD costs the API server time. */
function patternOf(scenarios: Scenario[]) {
  return kindsIn(scenarios)
    .map(({ group, kind }) => `${group}/${kind}`)
    .join(";");
}
