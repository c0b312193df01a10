import { once } from "node:events";
import { request } from "node:http";
import tls from "node:tls";
import { afterAll, afterEach, beforeAll, vi } from "vitest";
import { awsClients, REGION } from "../../../dev/lab/aws.ts";
import { startLabWith } from "../../../dev/lab/lab.ts";
import { SECOND, sleep, systemClock } from "../../../src/util/clock.ts";
import { UNLIMITED } from "../../conformance/rate-limits.ts";
import { CRDS, leanCrds } from "../crds.ts";
import { World, type WorldOptions } from "../world.ts";
import { ModelCluster } from "./model-cluster.ts";
import { startInProcess } from "./operator.ts";
import { SkippingClock } from "./skipping-clock.ts";

/**
 * The real controller and engine in this process, with a model in place of the API server and a clock that skips every
 * wait. The clouds are the lab's. Its tests must run one at a time, since a wait of one moves the clock for all.
 */
export class InProcessWorld extends World {
  private readonly cluster = new ModelCluster();
  private readonly clock = new SkippingClock({
    isIdle: () => this.operator.isIdle(),
    onSkip: (milliseconds) => this.setEmulatorAhead(milliseconds),
  });
  private restoreClock = () => {};

  override async open() {
    const { cluster } = this;
    this.lab = await startLabWith(({ directory }) => cluster.listen(directory), this.options);
    this.aws = awsClients(this.lab.emulator.url);
    this.api = Object.assign(cluster.request.bind(cluster), { follow: this.follow.bind(this) });
    this.restoreClock = this.clock.install();
    this.useLabAzure();
    for (const crd of await leanCrds(this.services)) await this.api("POST", CRDS, crd);
    this.operator = await startInProcess(cluster, [
      ...["--cluster-name", "lab", ...this.servicesFlag(), ...UNLIMITED, ...(this.options.flags || [])],
      ...["--aws-region", REGION, "--aws-endpoint-url", this.lab.proxy.url, "--allow-unsafe-aws-endpoint-urls"],
    ]);
  }

  override async close() {
    await this.operator?.stop();
    this.restoreClock();
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
    await this.lab?.stop();
  }

  /** Objects that a test leaves would be retried whenever a later test skips time. */
  clear() {
    this.cluster.clear();
  }

  /** Gives this process the ARM settings and the trust that the lab gives to a child process. */
  private useLabAzure() {
    const { certificate, environment } = this.lab.arm;
    for (const name of Object.keys(process.env)) if (name.startsWith("AZURE_")) vi.stubEnv(name, undefined);
    const settings = { ...environment, ...this.lab.databases.environment, NO_PROXY: "127.0.0.1" };
    for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);
    const create = tls.createSecureContext;
    vi.spyOn(tls, "createSecureContext").mockImplementation((options) =>
      create({ ...options, ca: options?.ca ?? certificate }),
    );
  }

  private async *follow(path: string, deadline: number) {
    const ended = new AbortController();
    const timeout = sleep(systemClock, deadline - systemClock.monotonic(), ended.signal).then(() => ended.abort());
    try {
      while (!ended.signal.aborted) {
        const commit = this.cluster.nextCommit();
        yield await this.cluster.request("GET", path);
        await this.clock.skipUntil(Promise.race([commit, timeout]));
      }
    } finally {
      ended.abort();
    }
  }

  private async setEmulatorAhead(milliseconds: number) {
    const sent = request(`${this.lab.emulator.url}/lab/clock`, { method: "PUT" }).end(String(milliseconds / SECOND));
    const [reply] = await once(sent, "response");
    reply.resume();
  }
}

export function useInProcessWorld(options: WorldOptions) {
  const world = new InProcessWorld(options);
  beforeAll(() => world.open());
  afterEach(() => world.clear());
  afterAll(() => world.close());
  return world;
}
