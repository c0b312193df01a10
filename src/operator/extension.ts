import type { WatchContext } from "../kube/watcher.ts";
import type { GroupKind } from "../support/object.ts";
import type { ObjectChange } from "./collection.ts";
import type { WatchScope } from "./collections.ts";
import type { Workplace } from "./workplace.ts";

/** What one term of leadership offers to work that is no cloud resource's lifecycle. */
export interface Host {
  /** Its signal aborts when the term ends. */
  context: WatchContext;
  workplace: Workplace;
  scope: WatchScope;
  /** Whether the kind is chosen, and its CRD is ours. */
  serves(kind: GroupKind): boolean;
  /** Gives the object of this `objectKey` a pass, if it is served. */
  wake(key: string): void;
  /** Gives every served object a pass. */
  wakeAll(): void;
}

export interface RunningExtension {
  /** For every cached object, status included. */
  objectChanged?(change: ObjectChange): void;
  /** Whether the kind is served may have changed. */
  servingChanged?(kind: GroupKind): void;
  /** What we read of the Namespace has changed. */
  namespaceChanged?(name: string): void;
  /** Starts nothing more, and resolves when what is running has ended. */
  drain?(): Promise<void>;
}

/** Started anew with each term. */
export type Extension = (host: Host) => RunningExtension;
