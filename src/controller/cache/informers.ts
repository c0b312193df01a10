import { canDependOn } from "../../engine/dependencies/dependencies.ts";
import { type Reference, referencesIn } from "../../kind/field.ts";
import type { Kind } from "../../kind/kind.ts";
import { ensure } from "../../util/memo.ts";
import { type GroupKind, type KubeObject, kindKey, type ResourceType } from "../../util/object.ts";
import type { Provider, RegisteredKind } from "../provider.ts";
import { Informer, type InformerContext, type ObjectChange } from "./informer.ts";
import { SharedIndex } from "./shared-index.ts";

/** Which objects this process serves. */
export interface WatchScope {
  /** Empty means all namespaces. */
  namespaces: string[];
  labelSelector?: string;
}

export interface Referrer {
  registered: RegisteredKind;
  reference: Reference;
}

/**
 * All informers. Each starts on first use, so a kind that another controller serves costs nothing until an object
 * refers to it.
 */
export class Informers {
  readonly index = new SharedIndex();
  private readonly registeredKinds: Map<string, RegisteredKind>;
  private readonly referrers = new Map<string, Referrer[]>();
  private readonly users = new Map<string, RegisteredKind[]>();
  private readonly versions = new Map<string, string | undefined>();
  private readonly byKind = new Map<string, Map<string, Informer>>();

  constructor(
    private readonly context: InformerContext,
    registeredKinds: RegisteredKind[],
    private readonly scope: WatchScope,
    /** The `kindKey` of each kind whose users may be registered only after its informer has started. */
    private readonly lazyTargets: ReadonlySet<string> = new Set(),
  ) {
    this.registeredKinds = new Map(registeredKinds.map((registered) => [kindKey(registered.kind), registered]));
  }

  /** Registers a kind whose CRD a provider has discovered in the cluster. The first registration of a kind stays. */
  add(registered: RegisteredKind): RegisteredKind {
    const earlier = this.registeredKindOf(registered.kind);
    if (earlier) return earlier;
    this.registeredKinds.set(kindKey(registered.kind), registered);
    this.referrers.clear();
    this.users.clear();
    return registered;
  }

  /**
   * Makes the kind's informers ask for this version from their next request on, or with `undefined` for the kind's own.
   * Another controller's CRD may be of a release that lacks the latter.
   */
  readIn(kind: GroupKind, version: string | undefined): void {
    this.versions.set(kindKey(kind), version);
  }

  registeredKindOf(kind: GroupKind): RegisteredKind | undefined {
    return this.registeredKinds.get(kindKey(kind));
  }

  /** The provider's kinds, without the foreign ones. */
  kindsOf(provider: Provider): Kind[] {
    return [...this.registeredKinds.values()].flatMap((each) =>
      each.provider === provider && !each.foreign ? [each.kind] : [],
    );
  }

  /**
   * Every reference that can name an object of this kind. A reference with no fixed target can name any kind of its
   * provider.
   */
  referrersOf(kind: GroupKind): Referrer[] {
    return ensure(this.referrers, kindKey(kind), () =>
      [...this.registeredKinds.values()].flatMap((registered) =>
        referencesIn(registered.kind.fields)
          .filter(({ target }) =>
            target ? kindKey(target) === kindKey(kind) : this.registeredKindOf(kind)?.provider === registered.provider,
          )
          .map((reference) => ({ registered, reference })),
      ),
    );
  }

  /** The kinds whose resources can depend on a resource of this kind, as a Queue does on a KMS Key. */
  usersOf(kind: GroupKind): RegisteredKind[] {
    return ensure(this.users, kindKey(kind), () =>
      [...this.registeredKinds.values()].filter((registered) => canDependOn(registered.kind, kind)),
    );
  }

  /** Informers for this process's namespaces and label selector. */
  inScope(registered: RegisteredKind): Informer[] {
    return this.namespacesOf(registered.provider).map((namespace) =>
      this.open(registered, namespace, this.scope.labelSelector),
    );
  }

  /** Informers for this process's namespaces, without its label selector. */
  ofAllShards(registered: RegisteredKind): Informer[] {
    return this.namespacesOf(registered.provider).map((namespace) => this.open(registered, namespace, undefined));
  }

  /** An informer that has every object of the namespace, even if the namespace is outside the watch scope. */
  covering(registered: RegisteredKind, namespace: string): Informer {
    return this.open(
      registered,
      this.namespacesOf(registered.provider).includes(undefined) ? undefined : namespace,
      undefined,
    );
  }

  /** The kind's informers that are already running. Starts no new one. */
  started(kind: GroupKind): Informer[] {
    return [...(this.byKind.get(kindKey(kind))?.values() ?? [])];
  }

  /** Puts the object from an API reply into every cache that holds it, ahead of the watch event. */
  refresh(kind: GroupKind, object: KubeObject): void {
    for (const { watcher } of this.started(kind)) watcher.refresh(object);
  }

  remove(kind: GroupKind, object: KubeObject): void {
    for (const { watcher } of this.started(kind)) watcher.cache.remove(object);
  }

  /** The namespaces in which the provider's kinds are watched. `undefined` stands for all. */
  namespacesOf({ namespaces = this.scope.namespaces }: Provider): (string | undefined)[] {
    return namespaces.length === 0 ? [undefined] : namespaces;
  }

  private typeToRead(type: ResourceType): ResourceType {
    const { versions } = this;
    return {
      group: type.group,
      kind: type.kind,
      plural: type.plural,
      get version(): string {
        return versions.get(kindKey(type)) ?? type.version;
      },
    };
  }

  private changed(change: ObjectChange): void {
    this.index.update(change);
    this.context.onChange(change);
  }

  private open(registered: RegisteredKind, namespace: string | undefined, labelSelector: string | undefined): Informer {
    const informers = ensure(this.byKind, kindKey(registered.kind), () => new Map<string, Informer>());
    const isNamed = this.lazyTargets.has(kindKey(registered.kind)) || this.usersOf(registered.kind).length > 0;
    return ensure(
      informers,
      `${namespace} ${labelSelector}`,
      () =>
        new Informer(
          { ...this.context, onChange: (change) => this.changed(change) },
          { registered, isNamed },
          { type: this.typeToRead(registered.kind), namespace, labelSelector },
        ),
    );
  }
}
