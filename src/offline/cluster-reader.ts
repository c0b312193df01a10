import { type Address, hasStatus, type KubeClient, type Selection } from "../kube/client.ts";
import { withoutBookkeeping } from "../kube/watcher.ts";
import { isAddedKind } from "../registry/added-kinds.ts";
import { findKind } from "../registry/registry.ts";
import { CLUSTER_SCOPED_RUNTIME_KINDS } from "../registry/runtime-kinds.ts";
import { appliedFields } from "../util/applied.ts";
import type { JsonObject } from "../util/json.ts";
import { memoize, once } from "../util/memo.ts";
import { type KubeObject, kindKey, nameOf, type ObjectName, objectKey, type ResourceType } from "../util/object.ts";
import { messageOf } from "../util/text.ts";
import { UserError } from "../util/user-error.ts";

export interface Stored {
  object: KubeObject;
  /** The fields that were last applied. */
  applied: JsonObject;
}

export interface Narrowing {
  namespace?: string;
  selector?: string;
}

export interface Selected extends ObjectName {
  object: KubeObject;
}

/** Reads a cluster's objects on demand, each list or object at most once. Without a client, the cluster is empty. */
export class ClusterReader {
  private readonly lists = new Map<string, Promise<Map<string, Stored>>>();
  private readonly singles = new Map<string, Promise<Stored | undefined>>();
  private narrowed = false;
  private readonly served = once(async () => this.client?.servedVersions().catch(() => undefined));

  /** `namespace` is the fallback to list if a cluster-wide list is forbidden. */
  constructor(
    readonly client: KubeClient | undefined,
    private readonly namespace?: string,
  ) {}

  /** By `objectKey`. A kind whose CRD is missing has no objects. */
  objectsOf(type: ResourceType, labelSelector?: string): Promise<Map<string, Stored>> {
    return memoize(this.lists, `${kindKey(type)} ${labelSelector}`, async () => {
      for (const version of await this.versionsOf(type)) {
        const objects = await this.list({ type: { ...type, version }, labelSelector });
        if (objects) return objects;
      }
      return new Map();
    });
  }

  async select(types: ResourceType[], only: Narrowing): Promise<Selected[]> {
    const lists = types.map(async (kind) =>
      [...(await this.objectsOf(kind, only.selector)).values()].map(({ object }) => ({
        ...nameOf(kind, object),
        object,
      })),
    );
    return (await Promise.all(lists)).flat().filter(({ namespace }) => namespace === (only.namespace ?? namespace));
  }

  /** Whether the lists include this namespace, so that an object which they lack does not exist. */
  covers(namespace: string): boolean {
    return this.client !== undefined && (!this.narrowed || namespace === this.namespace);
  }

  get(address: Address): Promise<Stored | undefined> {
    return memoize(this.singles, `${kindKey(address.type)} ${address.namespace} ${address.name}`, async () => {
      const object = await this.client?.get(address);
      return object && storedOf(object);
    });
  }

  /**
   * The versions to try. Under another controller's CRD, only the storage version has every field and needs no
   * conversion webhook. Most clusters lack most of ASO's kinds, or have them in other versions, so discovery is asked
   * first: a list would be forbidden even where there is no such kind.
   */
  private async versionsOf(type: ResourceType): Promise<string[]> {
    const info = findKind(type);
    const usual = [...new Set([info?.storageVersion ?? type.version, type.version])];
    const discovered = info?.cloud === "azure" && isAddedKind(info) ? await this.served() : undefined;
    if (discovered === undefined) return usual;
    const served = discovered.get(kindKey(type)) ?? [];
    const stored = served.filter((version) => version.endsWith("storage")).sort();
    return [usual[0], stored.at(-1), ...served]
      .filter((each): each is string => served.includes(each ?? ""))
      .slice(0, 1);
  }

  private async list(selection: Selection): Promise<Map<string, Stored> | undefined> {
    const { type, namespace } = selection;
    const objects = new Map<string, Stored>();
    try {
      await this.client?.list(selection, (object) => objects.set(objectKey(nameOf(type, object)), storedOf(object)));
      return objects;
    } catch (error) {
      if (hasStatus(error, 404)) return undefined;
      const isNamespaced = !CLUSTER_SCOPED_RUNTIME_KINDS.map(kindKey).includes(kindKey(type));
      const narrower = hasStatus(error, 403) && namespace === undefined && isNamespaced;
      this.narrowed ||= narrower;
      if (narrower && this.namespace) return this.list({ ...selection, namespace: this.namespace });
      const remedy = narrower ? ". To read one namespace only, give --namespace" : "";
      throw new UserError(`Cannot list ${type.plural}.${type.group}: ${messageOf(error)}${remedy}.`, { cause: error });
    }
  }
}

function storedOf(object: KubeObject): Stored {
  return { object: withoutBookkeeping(object), applied: appliedFields(object) };
}
