import { IAM_ROLE_SELECTOR } from "../dialects/ack/runtime-types.ts";
import type { Selection } from "../kube/client.ts";
import { CONFIG_MAP } from "../kube/types.ts";
import { Watcher } from "../kube/watcher.ts";
import { ensure } from "../support/memo.ts";
import type { KubeObject } from "../support/object.ts";
import type { Host } from "./extension.ts";
import type { RoleSource } from "./roles.ts";

/** The role maps and IAMRoleSelectors, for one term. A change to either applies at once. */
export class WatchedRoles implements RoleSource {
  private readonly selectorWatcher: Watcher | undefined;
  private readonly maps = new Map<string, Watcher>();

  constructor(
    private readonly host: Host,
    options: { selectors: boolean },
  ) {
    this.selectorWatcher = options.selectors ? this.watch({ type: IAM_ROLE_SELECTOR }) : undefined;
  }

  async loadSelectors(): Promise<void> {
    await this.selectorWatcher?.ready();
  }

  selectors(): Iterable<KubeObject> {
    return this.selectorWatcher?.cache.values() ?? [];
  }

  async map(namespace: string, name: string): Promise<KubeObject | undefined> {
    const watcher = ensure(this.maps, name, () => this.watch({ type: CONFIG_MAP, namespace, name }));
    await watcher.ready();
    return watcher.cache.get({ namespace, name });
  }

  /** The first list wakes nobody: every pass that needs it is waiting for it. */
  private watch(selection: Selection): Watcher {
    let tried = false;
    const watcher = new Watcher(this.host.context, selection, { onChange: () => tried && this.host.wakeAll() });
    const markTried = (): void => {
      tried = true;
    };
    watcher.ready().then(markTried, markTried);
    return watcher;
  }
}
