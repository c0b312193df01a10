import pLimit from "p-limit";
import type { Provider } from "../../controller/provider.ts";
import { Unavailable } from "../../kind/errors.ts";
import { hasStatus, type KubeClient } from "../../kube/client.ts";
import { withoutBookkeeping } from "../../kube/watcher.ts";
import type { ResourceType } from "../../util/object.ts";
import { messageOf } from "../../util/text.ts";
import type { InstalledKinds } from "./installed.ts";
import { kindsAround } from "./kinds-around.ts";
import { registeredKindFor } from "./registered-kind.ts";
import { memberOf, Tree } from "./tree.ts";

export interface LiveListerOptions {
  client: KubeClient;
  installed: InstalledKinds;
  provider: Provider;
  cluster: string;
  /** `undefined` stands for all. */
  namespaces: (string | undefined)[];
}

/** The API server takes each list as a connection and a seat of its own. */
const AT_ONCE = 16;

/** Reads Azure objects from the API server, for a deletion that must not rest on a cache. */
export class LiveLister {
  private running: Promise<unknown> = Promise.resolve();
  private next: { tree: Promise<Tree>; armIds: Set<string | undefined> } | undefined;

  constructor(private readonly options: LiveListerOptions) {}

  /**
   * Returns a list that began after this call, of the kinds that can lie above, at or within the resource with this id,
   * or of all kinds if the id is not known. All callers that arrive during one list share the next.
   */
  listAround(armId: string | undefined): Promise<Tree> {
    const armIds = this.next?.armIds ?? new Set();
    armIds.add(armId);
    this.next ??= {
      armIds,
      tree: this.running.then(() => {
        this.next = undefined;
        return this.read([...armIds]);
      }),
    };
    this.running = this.next.tree.catch(() => undefined);
    return this.next.tree;
  }

  private async read(armIds: (string | undefined)[]): Promise<Tree> {
    const { installed, namespaces } = this.options;
    const tree = new Tree();
    const types = await installed.list(kindsAround(armIds)).catch((error: unknown) => unlisted("the CRDs", error));
    const lists = types.flatMap((type) => namespaces.map((namespace) => ({ type, namespace })));
    await pLimit(AT_ONCE).map(lists, ({ type, namespace }) => this.list(tree, type, namespace));
    return tree;
  }

  private async list(tree: Tree, type: ResourceType, namespace: string | undefined): Promise<void> {
    const { client, provider, cluster } = this.options;
    const registered = await registeredKindFor(provider, type);
    await client
      .list({ type, namespace }, (object) => tree.put(memberOf(registered, withoutBookkeeping(object), cluster)))
      .catch((error: unknown) => hasStatus(error, 404) || unlisted(`${type.plural}.${type.group}`, error));
  }
}

function unlisted(what: string, error: unknown): never {
  throw new Unavailable(
    `Deletion is blocked: ${what} cannot be listed, and a retained resource may lie within this one (${messageOf(error)}). Allow the operator to list them`,
    "NeededByKeptResource",
  );
}
