/** Imports and plans 1,000 and then 10,000 queues, and shows the time and peak memory that each queue takes. */
import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MOORLINE } from "../dev/lab/operator.ts";
import { startQueueService } from "./queue-service.ts";
import { median, report } from "./support.ts";

const COUNTS = [1000, 10_000];
const RUNS = 3;

/** Prints the process's peak resident memory as it ends. */
const PROBE = "data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))";

interface Run {
  seconds: number;
  megabytes: number;
  output: string;
}

function moorline(endpoint: string, expectedCode: number, args: string[]): Promise<Run> {
  const env = { AWS_ACCESS_KEY_ID: "testing", AWS_SECRET_ACCESS_KEY: "testing", AWS_EC2_METADATA_DISABLED: "true" };
  const aws = ["--aws-region=us-west-2", `--aws-endpoint-url=${endpoint}`, "--allow-unsafe-aws-endpoint-urls"];
  const words = ["--import", PROBE, MOORLINE, ...args, ...aws, "--aws-rate-limit=1000000"];
  const startedAt = performance.now();
  return new Promise((resolve, reject) => {
    const child = execFile(process.execPath, words, { env, maxBuffer: Infinity }, (_error, output, errors) => {
      if (child.exitCode !== expectedCode) reject(new Error(errors));
      const megabytes = Number(/peak (\d+)/.exec(errors)?.[1]) / 1024;
      resolve({ seconds: (performance.now() - startedAt) / 1000, megabytes, output });
    });
  });
}

async function repeat(run: () => Promise<Run>): Promise<Run> {
  const runs: Run[] = [];
  while (runs.length < RUNS) runs.push(await run());
  const middle = (measure: "seconds" | "megabytes"): number => median(runs.map((each) => each[measure]));
  return { seconds: middle("seconds"), megabytes: middle("megabytes"), output: runs[0]?.output ?? "" };
}

async function measure(count: number, file: string): Promise<Record<string, Run>> {
  const service = await startQueueService({ delay: 0 });
  for (let index = 0; index < count; index++) service.put(`queue-${index}`, { DelaySeconds: "5" });
  const imported = await repeat(() => moorline(service.url, 0, ["import", "--services=sqs"]));
  await writeFile(file, imported.output);
  const planned = await repeat(() => moorline(service.url, 2, ["plan", "--no-cluster", "-f", file]));
  service.stop();
  if (!planned.output.includes(`Plan: ${count} to adopt.`)) throw new Error(planned.output.slice(-500));
  return { import: imported, plan: planned };
}

const folder = await mkdtemp(join(tmpdir(), "moorline-bench-"));
const results: Record<string, Run>[] = [];
for (const count of COUNTS) results.push(await measure(count, join(folder, "queues.yaml")));
await rm(folder, { recursive: true });

const [fewer = 0, more = 0] = COUNTS;
for (const command of ["import", "plan"]) {
  const [small, large] = results.map((result) => result[command]) as [Run, Run];
  const show = ({ seconds, megabytes }: Run): string => `${seconds.toFixed(1)} s and ${megabytes.toFixed(0)} MB`;
  const growth = Math.max(large.seconds / small.seconds, large.megabytes / small.megabytes);
  report(
    `${command}: ${fewer} queues in ${show(small)}, ${more} in ${show(large)}; growth no faster than the count`,
    growth <= more / fewer,
  );
}
