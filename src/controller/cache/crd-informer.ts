import type { Selection } from "../../kube/client.ts";
import { WorkQueue } from "../../kube/queue.ts";
import { CRD } from "../../kube/types.ts";
import { type WatchContext, Watcher } from "../../kube/watcher.ts";
import { backoff, SECOND } from "../../util/clock.ts";
import type { KubeObject, ResourceType } from "../../util/object.ts";
import { messageOf } from "../../util/text.ts";
import { type CrdState, crdName, crdStateOf } from "./crd-state.ts";

export const ALL_CRDS: Selection = { type: CRD, metadataOnly: true };

const CONCURRENT_FETCHES = 4;
const MAX_BACKOFF = 15 * SECOND;

/** A CRD whose state the controller needs. */
interface TrackedCrd {
  onChange(state: CrdState, previous: CrdState | undefined): void;
  /** What the schema and conditions showed when the CRD was last fetched. */
  fetched?: { uid: string; resourceVersion: string; state: CrdState };
  reported?: CrdState;
  failures: number;
}

function trim({ metadata }: KubeObject): KubeObject {
  const { name, uid, resourceVersion, generation, creationTimestamp, deletionTimestamp } = metadata;
  return { metadata: { name, uid, resourceVersion, generation, creationTimestamp, deletionTimestamp } };
}

/**
 * One metadata watch on all CRDs, however many kinds are served.
 *
 * Only the schema shows whose a CRD is, and schemas are large. So a whole CRD is fetched only if it is tracked and its
 * resourceVersion has changed, and only the resulting `CrdState` is cached. A deletion shows in the metadata, and so
 * takes effect without a fetch.
 */
export class CrdInformer {
  private readonly watcher: Watcher;
  private readonly fetches: WorkQueue;
  private readonly tracked = new Map<string, TrackedCrd>();
  private readonly listeners: ((crd: KubeObject) => void)[] = [];

  constructor(private readonly context: WatchContext) {
    this.fetches = new WorkQueue({
      clock: context.clock,
      poolOf: () => ({ name: "", workers: CONCURRENT_FETCHES }),
      work: (name) => this.fetchIfStale(name),
    });
    this.watcher = new Watcher(context, ALL_CRDS, { trim, onChange: (before, after) => this.changed(before, after) });
    context.signal.addEventListener("abort", () => void this.fetches.drain());
  }

  get isListed(): boolean {
    return this.watcher.isListed;
  }

  /** Resolves once the first list has succeeded or failed. */
  settled(): Promise<void> {
    return this.watcher.ready().catch(() => undefined);
  }

  /** The cached metadata of any CRD. */
  get(name: string): KubeObject | undefined {
    return this.watcher.cache.get({ name });
  }

  /** Calls the listener with the metadata of every cached CRD, and then of each that is added or changed. */
  subscribe(listener: (crd: KubeObject) => void): void {
    this.listeners.push(listener);
    for (const crd of this.watcher.cache.values()) listener(crd);
  }

  /** Calls `onChange` with the CRD's first known state, and with each later one. It replaces an earlier listener. */
  track(type: ResourceType, onChange: TrackedCrd["onChange"]): void {
    const name = crdName(type);
    this.tracked.set(name, { onChange, failures: 0, fetched: this.tracked.get(name)?.fetched });
    void this.settled().then(() => this.isListed && this.sync(name));
  }

  /** The cached state of a tracked CRD. */
  stateOf(type: ResourceType): CrdState {
    return this.cachedState(crdName(type));
  }

  /** The state of a tracked CRD as the API server has it now, for a deletion that must not rest on the cache. */
  async read(type: ResourceType): Promise<CrdState> {
    const name = crdName(type);
    const current = await this.context.client.get({ type: CRD, name, metadataOnly: true });
    if (current === undefined) return "missing";
    return this.fetchedStateOf(current) ?? this.fetch(name);
  }

  private cachedState(name: string): CrdState {
    const metadata = this.get(name)?.metadata;
    const fetched = this.tracked.get(name)?.fetched;
    if (metadata === undefined || metadata.uid !== fetched?.uid) return "missing";
    return fetched.state === "ours" && metadata.deletionTimestamp ? "terminating" : fetched.state;
  }

  /** Returns nothing unless this very version of the CRD has been fetched. */
  private fetchedStateOf({ metadata: { name, uid, resourceVersion } }: KubeObject): CrdState | undefined {
    const fetched = this.tracked.get(name)?.fetched;
    return fetched?.uid === uid && fetched.resourceVersion === resourceVersion ? fetched.state : undefined;
  }

  private changed(before: KubeObject | undefined, after: KubeObject | undefined): void {
    const name = (after ?? before)?.metadata.name;
    if (name !== undefined && this.tracked.has(name)) this.sync(name);
    if (after) for (const listener of this.listeners) listener(after);
  }

  private sync(name: string): void {
    const [crd, tracked] = [this.get(name), this.tracked.get(name)];
    if (tracked === undefined) return;
    if (crd && !this.fetchedStateOf(crd)) this.fetches.add(name, "urgent");
    const state = this.cachedState(name);
    const { reported } = tracked;
    const awaitsFirstFetch = reported === undefined && crd !== undefined && tracked.fetched === undefined;
    if (state === reported || awaitsFirstFetch) return;
    tracked.reported = state;
    tracked.onChange(state, reported);
  }

  private async fetchIfStale(name: string): Promise<void> {
    const { clock, log } = this.context;
    const [crd, tracked] = [this.get(name), this.tracked.get(name)];
    if (!crd || !tracked || this.fetchedStateOf(crd)) return;
    try {
      await this.fetch(name);
      tracked.failures = 0;
    } catch (error) {
      log.warn({ crd: name }, `Cannot read the CRD; retrying: ${messageOf(error)}`);
      this.fetches.addAfter(name, "urgent", backoff(clock, tracked.failures++, MAX_BACKOFF));
    }
  }

  /**
   * A reply that does not match the cache is not recorded: the watch event for the newer version starts another fetch.
   */
  private async fetch(name: string): Promise<CrdState> {
    const crd = await this.context.client.get({ type: CRD, name });
    const [state, tracked] = [crdStateOf(crd), this.tracked.get(name)];
    if (!crd || !tracked || this.context.signal.aborted) return state;
    this.watcher.refresh(crd);
    const { uid, resourceVersion } = crd.metadata;
    if (this.get(name)?.metadata.resourceVersion === resourceVersion) {
      tracked.fetched = { uid, resourceVersion, state };
      this.sync(name);
    }
    return state;
  }
}
