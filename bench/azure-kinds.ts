/** Measures what every Azure kind together costs: the install, the operator's start, its memory, and a deletion. */
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type Lab, startLab } from "../dev/lab/lab.ts";
import { MOORLINE, type RunningOperator, startOperator } from "../dev/lab/operator.ts";
import { run } from "../dev/lab/run.ts";
import { findCluster } from "../src/kube/access.ts";
import { KubeClient } from "../src/kube/client.ts";
import { HttpTransport } from "../src/kube/http-transport.ts";
import { listKinds } from "../src/registry/registry.ts";
import { SECOND, systemClock } from "../src/util/clock.ts";

const SERVICES = ["--services", "azure"];
/** The chart's heap. */
const NODE_FLAGS = ["--max-old-space-size=320", "--max-semi-space-size=4"];
const API = "/apis/GROUP/namespaces/default";
const [GROUPS, IDENTITIES] = [
  `${API.replace("GROUP", "resources.azure.com/v1api20200601")}/resourcegroups`,
  `${API.replace("GROUP", "managedidentity.azure.com/v1api20230131")}/userassignedidentities`,
];

async function timed(what: string, work: () => Promise<unknown>): Promise<void> {
  const start = performance.now();
  await work();
  console.log(`${what}: ${((performance.now() - start) / SECOND).toFixed(1)} s`);
}

async function until(isDone: () => Promise<boolean>): Promise<void> {
  while (!(await isDone())) await sleep(200);
}

function read({ cluster }: Lab, path: string): Promise<string> {
  return cluster.kubectl(["get", "--raw", path]);
}

function create({ cluster }: Lab, collection: string, kind: string, spec: object): Promise<string> {
  const object = { apiVersion: collection.split("/").slice(2, 4).join("/"), kind, metadata: { name: "bench" }, spec };
  return cluster.kubectl(["create", "--raw", collection, "-f", "-"], JSON.stringify(object));
}

function untilReady(lab: Lab, collection: string): Promise<void> {
  return until(async () => (await read(lab, `${collection}/bench`)).includes('"reason":"Succeeded"'));
}

/** How many lists of Azure's objects the API server has answered. */
async function listsSoFar(lab: Lab): Promise<number> {
  const counts = (await read(lab, "/metrics")).matchAll(/^apiserver_request_total.*azure.*cluster.*"LIST".* (\d+)$/gm);
  return [...counts].reduce((sum, [, count]) => sum + Number(count), 0);
}

async function remove(lab: Lab, what: string, collection: string): Promise<void> {
  const before = await listsSoFar(lab);
  await timed(`Deleting ${what}`, async () => {
    await lab.cluster.kubectl(["delete", "--raw", `${collection}/bench`]);
    await until(async () => (await read(lab, collection)).includes('"items":[]'));
  });
  console.log(`  with ${(await listsSoFar(lab)) - before} lists`);
}

function megabytesOf(pid: number | undefined, name = "VmRSS"): number {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  return Math.round(Number(new RegExp(`${name}:\\s*(\\d+)`).exec(status)?.[1]) / 1024);
}

/** The first request for a kind makes the API server build its caches. In a cluster, the garbage collector sends it. */
async function warmUp({ cluster }: Lab): Promise<void> {
  const client = new KubeClient(new HttpTransport(await findCluster(cluster)), systemClock);
  for (const type of listKinds(["azure"])) await client.list({ type }, () => undefined);
}

function reportProcess({ pid }: RunningOperator): void {
  const files = readdirSync(`/proc/${pid}/fd`).map((file) => readlinkSync(`/proc/${pid}/fd/${file}`));
  const sockets = files.filter((file) => file.startsWith("socket:")).length;
  console.log(`  ${megabytesOf(pid)} MiB resident, ${megabytesOf(pid, "VmHWM")} at most; ${sockets} sockets`);
}

async function measure(lab: Lab): Promise<void> {
  const apply = (): Promise<string> =>
    run(process.execPath, [MOORLINE, "crds", "--apply", ...SERVICES], lab.environment);
  await timed("Installing the CRDs", apply);
  await timed("The same with nothing to change", apply);
  await timed("A first list of each kind", () => warmUp(lab));
  console.log(`  The API server has ${megabytesOf(lab.cluster.pids().apiServer)} MiB`);
  await create(lab, GROUPS, "ResourceGroup", { location: "westus2" });
  const started = performance.now();
  const operator = await startOperator(lab, { flags: [...SERVICES, "--cluster-name", "bench"], nodeFlags: NODE_FLAGS });
  try {
    console.log(`Start, until /readyz: ${((performance.now() - started) / SECOND).toFixed(1)} s`);
    await timed("From then until a first object is Ready", () => untilReady(lab, GROUPS));
    await create(lab, IDENTITIES, "UserAssignedIdentity", { location: "westus2", owner: { name: "bench" } });
    await timed("A second object", () => untilReady(lab, IDENTITIES));
    reportProcess(operator);
    await remove(lab, "an identity", IDENTITIES);
    await remove(lab, "a group", GROUPS);
    reportProcess(operator);
  } finally {
    await operator.stop();
  }
}

const lab = await startLab();
await measure(lab).finally(() => lab.stop());
