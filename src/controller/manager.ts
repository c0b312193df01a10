import type { KubeClient } from "../kube/client.ts";
import type { EventRecorder } from "../kube/events.ts";
import type { Clock } from "../util/clock.ts";
import type { Log } from "../util/log.ts";
import type { CrdInformer } from "./cache/crd-informer.ts";
import type { DataReader } from "./cache/data-reader.ts";
import type { Indexer } from "./cache/indexer.ts";
import type { Informers } from "./cache/informers.ts";
import type { LazyDependents } from "./cache/lazy-kinds.ts";
import type { Namespaces } from "./cache/namespaces.ts";
import type { ResourceLocks } from "./resource-locks.ts";

/** The clients and caches that all reconciles share while this process leads. */
export interface Manager {
  client: KubeClient;
  clock: Clock;
  log: Log;
  events: EventRecorder;
  informers: Informers;
  lazyDependents: LazyDependents;
  crds: CrdInformer;
  namespaces: Namespaces;
  locks: ResourceLocks;
  dataReader: DataReader;
  /** The objects to enqueue when something happens, indexed by the terms of `requeue-terms.ts`. */
  requeueIndex: Indexer;
  assertLeading(): void;
}
