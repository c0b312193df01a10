import { hostname } from "node:os";
import type { LazyKind } from "../../controller/cache/lazy-kinds.ts";
import type { ControllerOptions } from "../../controller/controller.ts";
import { serve } from "../../controller/endpoints.ts";
import { Metrics } from "../../controller/metrics.ts";
import { runOperator } from "../../controller/operator.ts";
import type { RegisteredKind } from "../../controller/provider.ts";
import type { Kind } from "../../kind/kind.ts";
import { hasStatus } from "../../kube/client.ts";
import { type Leadership, Lease, soleLeadership } from "../../kube/lease.ts";
import { NAMESPACE } from "../../kube/types.ts";
import type { KindInfo } from "../../registry/kind-info.ts";
import { cloudsOf, loadKind, loadKinds } from "../../registry/registry.ts";
import { kindsNeededBy, lazyDependentsOf } from "../../registry/related-kinds.ts";
import { SECOND, systemClock } from "../../util/clock.ts";
import type { Log } from "../../util/log.ts";
import { kindKey } from "../../util/object.ts";
import { messageOf } from "../../util/text.ts";
import { UserError } from "../../util/user-error.ts";
import { VERSION } from "../../util/version.ts";
import type { CallContext, CloudSetup } from "../clouds/cloud.ts";
import { loadCloud } from "../clouds/load.ts";
import { type ClusterConnection, connectToCluster } from "../cluster.ts";
import { featureGatesOf } from "../flags/feature-gates.ts";
import { servedKinds } from "../flags/kinds.ts";
import type { RunFlags } from "./flags.ts";
import { createLog } from "./log.ts";
import { type Pace, paceOf } from "./pace.ts";

/** Less than the 30 s that Kubernetes gives a pod by default. */
const MAX_DRAIN = 25 * SECOND;

interface ServedCloud {
  setup: CloudSetup;
  served: KindInfo[];
  /** The served kinds that are loaded only once their CRD is Moorline's. */
  optional: KindInfo[];
  /** The other served kinds, and those that serving them needs. */
  kinds: Kind[];
}

export async function run(flags: RunFlags): Promise<void> {
  const clouds = await setUpClouds(flags);
  const work = workOf(flags, clouds);
  const log = createLog(flags);
  const cluster = await connectToCluster(flags);
  await checkSelector(cluster, work.scope.labelSelector);
  const stopping = stopOnSignals(log);
  const recorder = new Metrics();
  await serveEndpoints(flags, recorder, stopping);
  const leadership = leadershipOf(flags, cluster, log);
  const calls = { clock: systemClock, registry: recorder.registry, isLeading: () => leadership.isHeld() };
  const started = startClouds(clouds, cluster.name, calls);
  log.info({ version: VERSION, cluster: cluster.name, region: flags.awsRegion }, "Started");
  noteIdleFlags(flags, log);
  for (const note of clouds.flatMap(({ setup }) => setup.notes ?? [])) log.info({}, note);
  const shared = { client: cluster.client, clock: systemClock, log, recorder, leadership, cluster: cluster.name };
  await runOperator({ ...shared, ...work, ...started }, stopping);
  log.info({}, "Stopped");
  process.exit(0);
}

export async function setUpClouds(flags: RunFlags): Promise<ServedCloud[]> {
  const { required, optional } = servedKinds(flags);
  const [served, needed] = [[...required, ...optional], kindsNeededBy(required)];
  const clouds: ServedCloud[] = [];
  for (const cloud of cloudsOf(served)) {
    const isOfCloud = (info: KindInfo): boolean => info.cloud === cloud;
    const setup = (await loadCloud(cloud)).setUp(flags);
    const loaded = await loadKinds(needed.filter(isOfCloud));
    clouds.push({
      setup,
      served: served.filter(isOfCloud),
      optional: optional.filter(isOfCloud),
      kinds: loaded.map(({ kind }) => kind),
    });
  }
  return clouds;
}

export function startClouds(
  clouds: ServedCloud[],
  cluster: string,
  calls: CallContext,
): Pick<ControllerOptions, "providers" | "runnables" | "optionalKinds" | "lazyDependents" | "lazyTargets"> {
  const started = clouds.map(({ setup, kinds, optional, served }) => {
    const { provider, runnables } = setup.start(cluster, kinds, calls);
    const load = async (info: KindInfo): Promise<RegisteredKind> => ({ kind: (await loadKind(info)).kind, provider });
    const lazily = (type: KindInfo): LazyKind => ({ type, load: () => load(type) });
    // A provider with a hierarchy finds related kinds by itself.
    const relatedTo = (type: KindInfo): KindInfo[] =>
      provider.hierarchy ? [] : kindsNeededBy([type]).filter(({ cloud }) => cloud === type.cloud);
    const optionalKinds = optional.map((type) => ({
      ...lazily(type),
      loadRelated: () => Promise.all(relatedTo(type).map(load)),
    }));
    const dependents = lazyDependentsOf(served).filter(({ cloud }) => cloud === served[0]?.cloud);
    return { provider, runnables, optionalKinds, dependents, lazyDependents: dependents.map(lazily) };
  });
  return {
    providers: started.map(({ provider }) => provider),
    runnables: started.flatMap(({ runnables }) => runnables),
    optionalKinds: started.flatMap(({ optionalKinds }) => optionalKinds),
    lazyDependents: started.flatMap(({ lazyDependents }) => lazyDependents),
    lazyTargets: new Set(started.flatMap(({ dependents }) => dependents.flatMap(({ dependencies }) => dependencies))),
  };
}

export function workOf(flags: RunFlags, clouds: ServedCloud[]): Pace & Pick<ControllerOptions, "scope" | "serves"> {
  const paces = new Map(
    clouds.flatMap(({ setup, served }) => served.map((info) => [kindKey(info), paceOf(flags, setup)])),
  );
  return {
    scope: { namespaces: [...new Set(flags.watchNamespace)], labelSelector: flags.watchSelectors?.trim() || undefined },
    serves: (kind) => paces.has(kindKey(kind)),
    resyncOf: (kind) => paces.get(kindKey(kind))?.resyncOf(kind) ?? Infinity,
    workersOf: (kind) => paces.get(kindKey(kind))?.workersOf(kind) ?? 1,
  };
}

/** Lets the API server validate the label selector, by using it in one list. */
async function checkSelector(
  { client, namespace }: ClusterConnection,
  labelSelector: string | undefined,
): Promise<void> {
  if (labelSelector === undefined) return;
  await client
    .list({ type: NAMESPACE, name: namespace, labelSelector }, () => undefined)
    .catch((error: unknown) => {
      if (hasStatus(error, 400))
        throw new UserError(`--watch-selectors is not valid: ${messageOf(error)}. Write it as for kubectl -l.`);
    });
}

function noteIdleFlags(flags: RunFlags, log: Log): void {
  if (flags.enableWebhookServer || flags.webhookServerAddr) {
    log.info({}, "Moorline needs no webhook: --enable-webhook-server and --webhook-server-addr have no effect");
  }
  if (!featureGatesOf(flags.featureGates).ReadOnlyResources) {
    log.warn(
      {},
      "ReadOnlyResources=false has no effect: an object that is marked read-only is never written or deleted",
    );
  }
}

function leadershipOf(flags: RunFlags, cluster: ClusterConnection, log: Log): Leadership {
  if (!flags.enableLeaderElection) return soleLeadership;
  const lease = { namespace: flags.leaderElectionNamespace || cluster.namespace, name: flags.leaderElectionId };
  return new Lease({
    client: cluster.client,
    clock: systemClock,
    log,
    ...lease,
    identity: `${hostname()}_${systemClock.uuid()}`,
  });
}

/** A standby reports ready, because a rolling update would otherwise wait for it forever. */
async function serveEndpoints(
  { healthzAddr, metricsAddr }: RunFlags,
  { registry }: Metrics,
  stopping: AbortSignal,
): Promise<void> {
  if (metricsAddr) {
    await serve("--metrics-addr", metricsAddr, {
      "/metrics": async () => ({ contentType: registry.contentType, text: await registry.metrics() }),
    });
  }
  if (healthzAddr) {
    await serve("--healthz-addr", healthzAddr, {
      "/healthz": () => ({ text: "ok\n" }),
      "/readyz": () => (stopping.aborted ? { status: 503, text: "draining\n" } : { text: "ok\n" }),
    });
  }
}

/**
 * The first signal drains. A second signal, or a slow drain, exits at once. That is safe, because claims let the next
 * leader recover interrupted creates.
 */
function stopOnSignals(log: Log): AbortSignal {
  const stopping = new AbortController();
  const giveUp = (): void => {
    log.warn({}, "Stopping before the running reconciles have ended");
    process.exit(1);
  };
  const stop = (): void => {
    if (stopping.signal.aborted) giveUp();
    stopping.abort();
    setTimeout(giveUp, MAX_DRAIN);
  };
  process.on("SIGTERM", stop).on("SIGINT", stop);
  return stopping.signal;
}
