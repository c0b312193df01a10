import { hasStatus, type Selection } from "../../kube/client.ts";
import { type WatchContext, Watcher, withoutBookkeeping } from "../../kube/watcher.ts";
import { SECOND, sleep } from "../../util/clock.ts";
import type { KubeObject } from "../../util/object.ts";
import { SharedRead } from "../../util/shared-read.ts";
import { type IndexOptions, ObjectIndex, Snapshot } from "./object-index.ts";

export interface ObjectChange {
  informer: Informer;
  before: KubeObject | undefined;
  after: KubeObject | undefined;
  /** `after`, or `before` if the object was deleted. */
  latest: KubeObject;
}

export interface InformerContext extends WatchContext {
  cluster: string;
  onChange(change: ObjectChange): void;
}

/**
 * Deletions within this interval share one live list. Otherwise n deletions among m objects would read n * m objects.
 */
const LIST_SPACING = SECOND;
const LIST_LIFETIME = 10 * SECOND;

/** The cached objects of one kind in one scope. */
export class Informer extends ObjectIndex {
  readonly watcher: Watcher;
  private readonly lists: SharedRead<Snapshot>;

  constructor(
    private readonly context: InformerContext,
    options: Omit<IndexOptions, "cluster">,
    selection: Pick<Selection, "type" | "namespace" | "labelSelector">,
  ) {
    super({ ...options, cluster: context.cluster });
    const { clock } = context;
    this.lists = new SharedRead(
      clock,
      () => this.list(),
      ({ lastStart }) => Math.min(lastStart + LIST_SPACING - clock.now(), LIST_SPACING),
    );
    this.watcher = new Watcher(context, selection, { onChange: (before, after) => this.changed(before, after) });
  }

  get(name: { namespace?: string; name: string }): KubeObject | undefined {
    return this.watcher.cache.get(name);
  }

  /** The objects from a live list that began after the wall time `since`. */
  listedAfter(since: number): Promise<Snapshot> {
    return this.lists.after(since);
  }

  private async list(): Promise<Snapshot> {
    const { client, clock, signal } = this.context;
    const snapshot = new Snapshot(this.options);
    await client
      .list(this.watcher.selection, (object) => snapshot.add(withoutBookkeeping(object)))
      .catch((error: unknown) => {
        if (!hasStatus(error, 404)) throw error;
      });
    void sleep(clock, LIST_LIFETIME, signal).then(() => this.lists.forget(snapshot));
    return snapshot;
  }

  private changed(before: KubeObject | undefined, after: KubeObject | undefined): void {
    const latest = after ?? before;
    if (latest === undefined) return;
    this.index(latest.metadata, after);
    this.context.onChange({ informer: this, before, after, latest });
  }
}
