import { appliedVersion } from "../util/applied.ts";
import { backoff, type Clock, SECOND, sleep } from "../util/clock.ts";
import type { Log } from "../util/log.ts";
import type { KubeObject } from "../util/object.ts";
import { messageOf } from "../util/text.ts";
import { type ChangeListener, ObjectCache } from "./cache.ts";
import { hasStatus, type KubeClient, KubeError, type Selection } from "./client.ts";

export interface WatchContext {
  client: KubeClient;
  clock: Clock;
  log: Log;
  /** Stops every watcher that was given it. */
  signal: AbortSignal;
}

export interface WatchOptions {
  onChange: ChangeListener;
  /** Reduces an object to the parts that are cached. */
  trim?(object: KubeObject): KubeObject;
}

type State = { step: "list" } | { step: "watch"; resourceVersion: string };

const WATCH_SECONDS = 300;
/** The server sends a bookmark every minute, and a dead connection sends nothing. */
const MAX_SILENCE = 90 * SECOND;
const MAX_BACKOFF = 15 * SECOND;
/** A watch that ends sooner than this counts as a failure for the backoff, even if it ended without an error. */
const HEALTHY_AFTER = 5 * SECOND;

/** Drops managedFields, the last-applied annotation and other bulk that no reconcile reads. */
export function withoutBookkeeping(object: KubeObject): KubeObject {
  const { metadata, spec, status, data } = object;
  const { name, namespace, uid, resourceVersion, generation, creationTimestamp, deletionTimestamp } = metadata;
  const { labels, finalizers, ownerReferences } = metadata;
  const { "kubectl.kubernetes.io/last-applied-configuration": _, ...annotations } = metadata.annotations ?? {};
  return {
    metadata: {
      name,
      namespace,
      uid,
      resourceVersion,
      generation,
      creationTimestamp,
      deletionTimestamp,
      labels,
      finalizers,
      ownerReferences,
      annotations,
    },
    spec,
    status,
    data,
    appliedVersion: object.appliedVersion ?? appliedVersion(object),
  };
}

/**
 * Lists and watches a selection into a cache until the signal aborts. A resource type that returns 404 counts as empty.
 */
export class Watcher {
  readonly cache: ObjectCache;
  private state: State = { step: "list" };
  private failures = 0;
  private listed = false;
  private problem: unknown;
  private firstAttempt: Promise<void>;
  private pause = new AbortController();

  constructor(
    private readonly context: WatchContext,
    readonly selection: Selection,
    private readonly options: WatchOptions,
  ) {
    this.cache = new ObjectCache(options.onChange);
    context.signal.addEventListener("abort", () => this.pause.abort());
    this.firstAttempt = this.advance();
    void this.run();
  }

  get isListed(): boolean {
    return this.listed;
  }

  /** Whether the list or the watch has delivered every change up to this version. Replies to requests do not count. */
  hasReached(resourceVersion: string): boolean {
    return this.state.step === "watch" && Number(this.state.resourceVersion) >= Number(resourceVersion);
  }

  /** Resolves once the cache has been filled, and rejects with the cause for as long as it cannot be. */
  async ready(): Promise<void> {
    await this.firstAttempt;
    if (!this.listed) throw this.problem;
  }

  /** Updates the cache with an object from an API reply, ahead of its watch event. */
  refresh(object: KubeObject): KubeObject {
    const trimmed = this.trim(object);
    this.cache.refresh(trimmed);
    return trimmed;
  }

  /** Skips the current backoff, for example because the CRD has just been installed. */
  retryNow(): void {
    this.failures = 0;
    if (this.state.step === "list") this.pause.abort();
  }

  private async run(): Promise<void> {
    const { clock, signal } = this.context;
    await this.firstAttempt;
    while (!signal.aborted) {
      const asked = this.problem instanceof KubeError ? this.problem.retryAfter : undefined;
      this.pause = new AbortController();
      // `retryNow` does not cut short a wait that the API server has asked for.
      if (asked !== undefined) await sleep(clock, asked, signal);
      if (signal.aborted) return;
      if (this.failures > 0) await sleep(clock, backoff(clock, this.failures - 2, MAX_BACKOFF), this.pause.signal);
      if (!signal.aborted) await this.advance();
    }
  }

  private async advance(): Promise<void> {
    const { state } = this;
    const startedAt = this.context.clock.monotonic();
    try {
      await (state.step === "list" ? this.list() : this.watch(state));
      this.problem = undefined;
    } catch (error) {
      this.recover(error);
    }
    const lasted = this.context.clock.monotonic() - startedAt > HEALTHY_AFTER;
    if (state.step === "watch") this.failures = lasted ? 0 : this.failures + 1;
    else if (this.state.step === "list") this.failures++;
  }

  private async list(): Promise<void> {
    const objects: KubeObject[] = [];
    this.cache.beginList();
    const resourceVersion = await this.context.client.list(this.selection, (object) => objects.push(this.trim(object)));
    if (this.context.signal.aborted) return;
    this.state = { step: "watch", resourceVersion };
    this.listed = true;
    this.cache.replace(objects);
  }

  private async watch(state: { resourceVersion: string }): Promise<void> {
    const { client, clock } = this.context;
    const connection = new AbortController();
    this.pause = connection;
    const awaitEvent = (): (() => void) => clock.after(MAX_SILENCE, () => connection.abort());
    let stopWaiting = awaitEvent();
    try {
      for await (const { type, object } of client.watch(
        this.selection,
        state.resourceVersion,
        WATCH_SECONDS,
        connection.signal,
      )) {
        stopWaiting();
        stopWaiting = awaitEvent();
        state.resourceVersion = object.metadata.resourceVersion;
        if (type === "DELETED") this.cache.remove(object);
        else if (type !== "BOOKMARK") this.cache.put(this.trim(object));
      }
    } catch (error) {
      if (!connection.signal.aborted) throw error;
    } finally {
      stopWaiting();
      connection.abort();
    }
  }

  /** Lists again after a 404, a 410 (our resourceVersion is too old) or a 504 (it is ahead of a restored etcd). */
  private recover(error: unknown): void {
    if (hasStatus(error, 404, 410, 504)) this.state = { step: "list" };
    if (hasStatus(error, 404)) {
      this.listed = true;
      this.cache.replace([]);
    } else if (!hasStatus(error, 410) && !this.context.signal.aborted && messageOf(error) !== messageOf(this.problem)) {
      const { type, namespace, name } = this.selection;
      this.context.log.warn(
        { resource: type.plural, namespace, name },
        `Cannot watch ${type.plural}; retrying: ${messageOf(error)}`,
      );
    }
    this.problem = error;
  }

  private trim(object: KubeObject): KubeObject {
    return (this.options.trim ?? withoutBookkeeping)(object);
  }
}
