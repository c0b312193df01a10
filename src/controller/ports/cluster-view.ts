import { sharesWith } from "../../dialects/common/sharing.ts";
import { dependentOf, type NamedResource, resourceOf } from "../../engine/dependencies/dependencies.ts";
import type { ManagedObject } from "../../engine/managed-object.ts";
import type {
  ClusterView,
  ConflictingClaim,
  DataKey,
  Dependent,
  DependentsQuery,
  Parent,
  Peer,
  SecretValue,
  Target,
} from "../../engine/ports.ts";
import { addressOf, parseAddress } from "../../engine/state/claim.ts";
import { type Claimant, isHashedName, taggedName } from "../../kind/owner-tag.ts";
import { hasStatus, unlessForbidden } from "../../kube/client.ts";
import { withoutBookkeeping } from "../../kube/watcher.ts";
import { ensure } from "../../util/memo.ts";
import { isNamespaceName, type KubeObject, nameOf, type ObjectName, objectKey } from "../../util/object.ts";
import type { Informer } from "../cache/informer.ts";
import { isOutOfReach } from "../cache/namespaces.ts";
import type { ObjectIndex } from "../cache/object-index.ts";
import type { Manager } from "../manager.ts";
import type { ObjectContext, RegisteredKind } from "../provider.ts";
import { sharingOf } from "../requeue-terms.ts";
import { dependentsIn, type ManagedObjectReader } from "./dependents.ts";
import { peerOf } from "./peers.ts";

/** Implements `ClusterView` from the informers, for one reconcile of one object. */
export class InformerClusterView implements ClusterView {
  private readonly registered: RegisteredKind;
  private readonly self: ObjectName;
  private readonly key: string;

  /** `context.object` is updated by the reconcile's own writes. */
  constructor(
    private readonly manager: Manager,
    private readonly context: ObjectContext,
  ) {
    this.registered = context.registered;
    this.self = nameOf(this.registered.kind, context.object);
    this.key = objectKey(this.self);
  }

  async target(name: ObjectName): Promise<Target | undefined> {
    const { informers } = this.manager;
    const registered = informers.registeredKindOf(name);
    if (registered === undefined || !isNamespaceName(name.namespace)) return undefined;
    const informer = informers.covering(registered, name.namespace);
    await informer.watcher.ready();
    const object = informer.get(name);
    return object && registered.provider.dialect.targetOf(object);
  }

  async secret(key: DataKey): Promise<SecretValue | undefined> {
    return isNamespaceName(key.namespace) ? this.manager.dataReader.secret(this.key, key) : undefined;
  }

  config(key: DataKey): Promise<string | undefined> {
    return this.manager.dataReader.config(this.key, key);
  }

  parents(): Parent[] {
    return this.registered.provider.hierarchy?.parentsOf(this.self) ?? [];
  }

  /** An object in a namespace that we may not read is assumed to exist. */
  async exists(owner: Claimant): Promise<boolean> {
    const { client } = this.manager;
    const selection = { type: this.registered.kind, namespace: owner.namespace, metadataOnly: true };
    try {
      if (!isHashedName(owner.name)) return (await client.get({ ...selection, name: owner.name })) !== undefined;
      const names: string[] = [];
      await client.list(selection, ({ metadata }) => names.push(taggedName({ ...owner, name: metadata.name })));
      return names.includes(owner.name);
    } catch (error) {
      if (hasStatus(error, 403)) return true;
      throw error;
    }
  }

  reserve(identity: string): ConflictingClaim[] {
    const { informers, locks } = this.manager;
    const { provider } = this.registered;
    locks.take(identity, this.key);
    const conflicts = informers.index
      .claiming(provider, identity)
      .flatMap(({ registered: { kind }, object }): ConflictingClaim[] => {
        const claim = objectKey(nameOf(kind, object)) !== this.key && provider.dialect.recordedClaimOf(object);
        if (!claim || claim.lostTo !== undefined) return [];
        return [{ ...claim, kind: kind.kind, spec: provider.dialect.specOf(kind, object) }];
      });
    if (conflicts.length > 0) locks.await(this.key, [identity]);
    return conflicts;
  }

  isOwned(identity: string): boolean {
    return this.manager.informers.index.claiming(this.registered.provider, identity).length > 0;
  }

  async isShared(name: string, other: string): Promise<boolean> {
    const { namespaces, requeueIndex } = this.manager;
    if (!isNamespaceName(name)) return false;
    requeueIndex.add(this.key, sharingOf(name));
    const namespace = await namespaces.get(name);
    if (namespace instanceof Error && !isOutOfReach(namespace)) throw namespace;
    return !(namespace instanceof Error) && sharesWith(namespace, other);
  }

  async peer(address: string): Promise<Peer | undefined> {
    const { registered, manager } = this;
    const object = await manager.client.get({ type: registered.kind, ...parseAddress(address) }).catch(unlessForbidden);
    return object && peerOf(manager, { registered, object: withoutBookkeeping(object) });
  }

  movers(): Promise<Peer[]> {
    const caches = this.manager.informers.started(this.self);
    return this.peersIn(caches, (index) => index.movedFrom(addressOf(this.self)));
  }

  /**
   * resourceVersions can be compared only within one kind, so only the object's own kind is checked for freshness.
   * Other kinds come from the cache.
   */
  async contenders(identity: string, since: number): Promise<Peer[]> {
    const { informers } = this.manager;
    const { kind, provider } = this.registered;
    const { resourceVersion } = this.context.object.metadata;
    const own = informers.ofAllShards(this.registered).map(async (informer) => {
      await informer.watcher.ready();
      return informer.watcher.hasReached(resourceVersion) ? informer : informer.listedAfter(since);
    });
    const others = kind.canonicalId
      ? informers.kindsOf(provider).filter((other) => other !== kind && other.canonicalId)
      : [];
    const indexes = [...(await Promise.all(own)), ...others.flatMap((other) => informers.started(other))];
    return this.peersIn(indexes, (index) => index.contending(identity));
  }

  async dependents(name: ObjectName, { since, aliases }: DependentsQuery = {}): Promise<Dependent[]> {
    const reader = this.managedObjectReader(since !== undefined);
    const resource = await this.resourceOf(name, aliases);
    const dependents = new Map<string, Dependent>();
    for (const index of await this.indexesOfDependents(name, since)) {
      for (const found of await dependentsIn(index, resource, reader)) dependents.set(objectKey(found), found);
    }
    for (const content of (await this.registered.provider.hierarchy?.contentsOf(name, since !== undefined)) ?? []) {
      const managed = await reader.managedObjectOf(content);
      dependents.set(objectKey(managed), dependentOf(content.registered.kind, managed, ["parent"]));
    }
    return [...dependents.values()];
  }

  private async resourceOf(name: ObjectName, aliases?: string[]): Promise<NamedResource> {
    const { informers } = this.manager;
    const registered = informers.registeredKindOf(name);
    const cached = informers.started(name).map((informer) => informer.get(name));
    const object = objectKey(name) === this.key ? this.context.object : cached.find(Boolean);
    if (registered === undefined || object === undefined) return { object: name, names: [] };
    return resourceOf(
      registered.kind,
      await this.managedObjectReader(false).managedObjectOf({ registered, object }),
      aliases,
    );
  }

  /**
   * Only a kind with a dependency on the target can block its deletion. So only such kinds are listed live, and only
   * for them is a 403 an error.
   */
  private async indexesOfDependents(name: ObjectName, since: number | undefined): Promise<ObjectIndex[]> {
    const { informers, lazyDependents } = this.manager;
    await lazyDependents.registered();
    const users = informers.usersOf(name);
    const referrers = since === undefined ? informers.referrersOf(name).map(({ registered }) => registered) : [];
    // A provider with a hierarchy has already started an informer for each of its kinds that is installed.
    const caches = [...new Set([...users, ...referrers])].flatMap((registered) =>
      registered.provider.hierarchy ? informers.started(registered.kind) : informers.ofAllShards(registered),
    );
    const read = async (informer: Informer): Promise<ObjectIndex> => {
      if (since !== undefined) return informer.listedAfter(since);
      const ready = informer.watcher.ready();
      await (users.includes(informer.registered) ? ready : ready.catch(unlessForbidden));
      return informer;
    };
    return Promise.all(caches.map(read));
  }

  private managedObjectReader(live: boolean): ManagedObjectReader {
    const { namespaces } = this.manager;
    const read = new Map<string, Promise<KubeObject | Error>>();
    return {
      isShared: (name, other) => this.isShared(name, other),
      async managedObjectOf({ registered: { kind, provider }, object }: ObjectContext): Promise<ManagedObject> {
        const name = object.metadata.namespace ?? "";
        const namespace = await ensure(read, name, () => (live ? namespaces.read(name) : namespaces.get(name)));
        return provider.dialect.managedObjectOf(kind, { object, namespace, crdTerminating: false });
      },
    };
  }

  private async peersIn(indexes: ObjectIndex[], select: (index: ObjectIndex) => KubeObject[]): Promise<Peer[]> {
    const peers = new Map<string, Peer>();
    for (const index of indexes) {
      for (const object of select(index)) {
        const key = objectKey(nameOf(index.registered.kind, object));
        if (key !== this.key) peers.set(key, await peerOf(this.manager, { registered: index.registered, object }));
      }
    }
    return [...peers.values()];
  }
}
