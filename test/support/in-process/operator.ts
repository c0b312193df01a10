import { Registry } from "prom-client";
import { runCommand } from "../../../src/cli/run/command.ts";
import { setUpClouds, startClouds, workOf } from "../../../src/cli/run/run.ts";
import { Controller } from "../../../src/controller/controller.ts";
import { KubeClient } from "../../../src/kube/client.ts";
import type { Transport } from "../../../src/kube/transport.ts";
import { systemClock as clock } from "../../../src/util/clock.ts";

const NO_METRICS = new Proxy({}, { get: () => () => {} });

/** What `moorline run` starts with these arguments, less its Lease, endpoints and signal handlers. */
export async function startInProcess(transport: Transport, args: string[]) {
  const command = runCommand().exitOverride();
  command.parseOptions(args);
  const flags = command.opts();
  const clouds = await setUpClouds(flags);
  const calls = { clock, registry: new Registry(), isLeading: () => true };
  const lines: string[] = [];
  const record = (details: object, message: string) => lines.push(JSON.stringify({ ...details, message }));
  const options = {
    ...workOf(flags, clouds),
    client: new KubeClient(transport, clock),
    clock,
    log: { debug() {}, info: record, warn: record, error: record },
    recorder: NO_METRICS,
    cluster: flags.clusterName,
    ...startClouds(clouds, flags.clusterName, calls),
    isLeading: calls.isLeading,
  };
  const controller = new Controller(options, new Map());
  return { isIdle: () => controller.isIdle, log: () => lines.join("\n"), stop: () => controller.stop() };
}
