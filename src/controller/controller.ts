import { setMaxListeners } from "node:events";
import { OWN } from "../dialects/common/annotations.ts";
import { showsPause } from "../dialects/common/status.ts";
import type { Summary } from "../engine/dialect.ts";
import type { Claim } from "../engine/state/claim.ts";
import { Interrupted } from "../kind/errors.ts";
import type { Kind } from "../kind/kind.ts";
import type { KubeClient } from "../kube/client.ts";
import { EventRecorder } from "../kube/events.ts";
import { type PoolChoice, type Priority, WorkQueue } from "../kube/queue.ts";
import type { WatchContext } from "../kube/watcher.ts";
import { type Clock, SECOND, sleep } from "../util/clock.ts";
import type { Log } from "../util/log.ts";
import { type GroupKind, type KubeObject, kindKey, nameOf, objectKey } from "../util/object.ts";
import { messageOf } from "../util/text.ts";
import { CrdInformer } from "./cache/crd-informer.ts";
import { type CrdState, crdName, isServed, logCrdState } from "./cache/crd-state.ts";
import { DataReader } from "./cache/data-reader.ts";
import { Indexer } from "./cache/indexer.ts";
import type { ObjectChange } from "./cache/informer.ts";
import { Informers, type WatchScope } from "./cache/informers.ts";
import { LazyDependents, type LazyKind } from "./cache/lazy-kinds.ts";
import { Namespaces } from "./cache/namespaces.ts";
import { isEdited, needsReconcile, othersToEnqueue } from "./event-handlers.ts";
import type { Manager } from "./manager.ts";
import type { ControllerStats, MetricsRecorder } from "./metrics-recorder.ts";
import type { ObjectContext, Provider, RegisteredKind, ServingProvider } from "./provider.ts";
import { sharingOf } from "./requeue-terms.ts";
import { ResourceLocks } from "./resource-locks.ts";
import type { Runnable, StartedRunnable } from "./runnable.ts";
import { Worker } from "./worker.ts";

/** A kind that is loaded and served only once its CRD is Moorline's. Until then nothing is logged of it. */
export interface OptionalKind extends LazyKind {
  /** The kinds that serving it needs registered. */
  loadRelated(): Promise<RegisteredKind[]>;
}

export interface ControllerOptions {
  client: KubeClient;
  clock: Clock;
  log: Log;
  recorder: MetricsRecorder;
  cluster: string;
  providers: ServingProvider[];
  runnables?: Runnable[];
  optionalKinds?: OptionalKind[];
  lazyDependents?: LazyKind[];
  /** The `kindKey` of each kind that a lazy dependent can depend on. */
  lazyTargets?: ReadonlySet<string>;
  scope: WatchScope;
  serves(kind: Kind): boolean;
  /** In milliseconds. */
  resyncOf(kind: Kind): number;
  workersOf(kind: Kind): number;
  isLeading(): boolean;
}

const EVENT_FLUSH_TIME = SECOND / 2;

/**
 * Runs the informers, the work queue and the workers for one period of leadership. A new leader starts from fresh
 * lists, and reuses no cache.
 */
export class Controller implements ControllerStats {
  private readonly ended = new AbortController();
  private readonly manager: Manager;
  private readonly queue: WorkQueue;
  private readonly worker: Worker;
  private readonly runnables: StartedRunnable[];
  /** The kinds that the flags choose, by `kindKey`. Each is served while its CRD is ours. */
  private readonly chosen = new Map<string, RegisteredKind>();

  /** `unsaved` holds, by object UID, the claims of creates that could not be stored before leadership was last lost. */
  constructor(
    private readonly options: ControllerOptions,
    unsaved: Map<string, Claim>,
  ) {
    const { clock, recorder, providers, optionalKinds = [] } = options;
    setMaxListeners(0, this.ended.signal);
    const context: WatchContext = { ...options, signal: this.ended.signal };
    const registeredKinds = providers.flatMap((provider) => provider.kinds.map((kind) => ({ kind, provider })));
    this.manager = this.createManager(context, registeredKinds);
    this.queue = new WorkQueue({
      clock,
      poolOf: (key) => this.poolOf(key),
      work: (key, askedAt, priority) => this.worker.run(key, askedAt, priority),
      onWait: (priority, time) => recorder.waited(priority, time),
    });
    this.worker = new Worker({
      ...options,
      manager: this.manager,
      queue: this.queue,
      unsaved,
      locate: (key) => this.locate(key),
    });
    const optionalKeys = new Set(optionalKinds.map(({ type }) => kindKey(type)));
    for (const registered of registeredKinds)
      if (options.serves(registered.kind) && !optionalKeys.has(kindKey(registered.kind))) this.choose(registered);
    for (const optional of optionalKinds)
      this.manager.crds.track(optional.type, (state) => void (isServed(state) && this.chooseOptional(optional)));
    this.runnables = this.startRunnables(context);
  }

  /** Waits for the running reconciles, and then stops watching. */
  async stop(): Promise<void> {
    await Promise.all([this.queue.drain(), ...this.runnables.map((runnable) => runnable.drain?.())]);
    const { clock, events } = this.manager;
    await Promise.race([events.flush(), sleep(clock, EVENT_FLUSH_TIME, this.ended.signal)]);
    this.ended.abort();
    this.worker.handOver();
  }

  *objects(): Iterable<[GroupKind, Summary]> {
    for (const [{ kind, provider }, object] of this.servedObjects())
      yield [kind, showsPause(object) ? "paused" : provider.dialect.summaryOf(object)];
  }

  /** Whether no reconcile is running. */
  get isIdle(): boolean {
    return this.queue.isIdle;
  }

  queueDepth(priority: Priority): number {
    return this.queue.depth(priority);
  }

  private choose(registered: RegisteredKind): void {
    this.chosen.set(kindKey(registered.kind), registered);
    this.manager.crds.track(registered.kind, (state, previous) => this.crdChanged(registered, state, previous));
  }

  private async chooseOptional({ type, load, loadRelated }: OptionalKind): Promise<void> {
    try {
      const registered = await load();
      for (const related of await loadRelated()) this.manager.informers.add(related);
      if (!this.ended.signal.aborted) this.choose(this.manager.informers.add(registered));
    } catch (error) {
      this.options.log.error({ crd: crdName(type) }, `Cannot load the kind, so it is NOT SERVED: ${messageOf(error)}`);
    }
  }

  private createManager(context: WatchContext, registeredKinds: RegisteredKind[]): Manager {
    const { client, clock, log, cluster, scope, isLeading, lazyDependents = [], lazyTargets } = this.options;
    const crds = new CrdInformer(context);
    const onChange = (change: ObjectChange): void => this.objectChanged(change);
    const informers = new Informers({ ...context, cluster, onChange }, registeredKinds, scope, lazyTargets);
    return {
      client,
      clock,
      log,
      events: new EventRecorder(context),
      locks: new ResourceLocks(),
      crds,
      requeueIndex: new Indexer(),
      informers,
      lazyDependents: new LazyDependents(lazyDependents, crds, informers, log),
      namespaces: new Namespaces(context, scope.namespaces, (before, after) => this.namespaceChanged(before, after)),
      dataReader: new DataReader(context, (key) => this.enqueue(key)),
      assertLeading(): void {
        if (!isLeading()) throw new Interrupted("This process no longer leads");
      },
    };
  }

  private startRunnables(context: WatchContext): StartedRunnable[] {
    const { runnables = [], scope } = this.options;
    const serves = (kind: GroupKind): boolean => this.servedKind(kindKey(kind)) !== undefined;
    const enqueueAll = (): void => {
      for (const [registered, object] of this.servedObjects()) this.discover(registered, object);
    };
    const enqueue = (key: string): void => this.enqueue(key);
    return runnables.map((start) => start({ context, manager: this.manager, scope, serves, enqueue, enqueueAll }));
  }

  private servedKind(key: string): RegisteredKind | undefined {
    const registered = this.chosen.get(key);
    return registered && isServed(this.manager.crds.stateOf(registered.kind)) ? registered : undefined;
  }

  private *servedObjects(only?: RegisteredKind): Iterable<[RegisteredKind, KubeObject]> {
    for (const registered of only ? [only] : this.chosen.values()) {
      if (!isServed(this.manager.crds.stateOf(registered.kind))) continue;
      for (const { watcher } of this.manager.informers.inScope(registered)) {
        for (const object of watcher.cache.values()) yield [registered, object];
      }
    }
  }

  private locate(key: string): ObjectContext | undefined {
    const [kind = "", namespace, name = ""] = key.split("/");
    const registered = this.servedKind(kind);
    if (registered === undefined) return undefined;
    const informers = this.manager.informers.inScope(registered);
    const object = informers.map((informer) => informer.get({ namespace, name })).find(Boolean);
    return object && { registered, object };
  }

  private poolOf(key: string): PoolChoice {
    const located = this.locate(key);
    if (located === undefined) return { name: "", workers: 1 };
    const { registered, object } = located;
    const namespace = this.manager.namespaces.cached(object.metadata.namespace ?? "");
    const pool = registered.provider.poolOf({ kind: registered.kind, object, namespace });
    return { name: `${kindKey(registered.kind)} ${pool}`, workers: this.options.workersOf(registered.kind) };
  }

  private enqueue(key: string): void {
    if (this.locate(key)) this.worker.enqueue(key);
  }

  private crdChanged(registered: RegisteredKind, state: CrdState, previous: CrdState | undefined): void {
    const { kind, provider } = registered;
    const service = provider.serviceOf?.(kind) ?? kind.group.replace(/\..*/, "");
    logCrdState(this.options.log, crdName(kind), service, state, previous);
    for (const { watcher } of this.manager.informers.started(registered.kind)) watcher.retryNow();
    for (const [, object] of this.servedObjects(registered)) this.discover(registered, object);
    for (const runnable of this.runnables) runnable.servingChanged?.(registered.kind);
  }

  /** Enqueues an object that was not cached before: as routine if its status is synced, and otherwise as urgent. */
  private discover({ kind, provider }: RegisteredKind, object: KubeObject): void {
    const settled = provider.dialect.summaryOf(object) === "synced" && !object.metadata.deletionTimestamp;
    const key = objectKey(nameOf(kind, object));
    // The worker pool depends on the Namespace's annotations, so wait until those are cached.
    void this.manager.namespaces.settled().then(() => this.queue.add(key, settled ? "routine" : "urgent"));
  }

  private objectChanged(change: ObjectChange): void {
    const { informer, before, after, latest } = change;
    const { kind, provider } = informer.registered;
    const key = objectKey(nameOf(kind, latest));
    const current = this.locate(key)?.object;
    if (current === undefined) this.worker.forget(key);
    else if (after && !before) this.discover(informer.registered, after);
    else if (needsReconcile(provider.dialect, before, after)) this.worker.edited(key);
    for (const other of othersToEnqueue(this.manager, change)) this.enqueue(other);
    for (const runnable of this.runnables) runnable.objectChanged?.(change);
  }

  private namespaceChanged(before: KubeObject | undefined, after: KubeObject | undefined): void {
    const [old, current] = [before, after].map((each) => each?.metadata.annotations?.[OWN.shareWith]);
    if (after && old !== current)
      for (const key of this.manager.requeueIndex.find(sharingOf(after.metadata.name))) this.enqueue(key);
    if (before === undefined || after === undefined) return;
    const affected: Provider[] = this.options.providers.filter(({ dialect }) => isEdited(dialect, before, after));
    for (const [{ kind, provider }, object] of affected.length > 0 ? this.servedObjects() : []) {
      if (object.metadata.namespace === after.metadata.name && affected.includes(provider))
        this.enqueue(objectKey(nameOf(kind, object)));
    }
    for (const runnable of affected.length > 0 ? this.runnables : []) runnable.namespaceChanged?.(after.metadata.name);
  }
}
