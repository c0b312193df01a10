import { identityOf, isOwning } from "../engine/claim.ts";
import { linksOf } from "../engine/references.ts";
import type { Selection } from "../kube/client.ts";
import { type WatchContext, Watcher } from "../kube/watcher.ts";
import { type KubeObject, type ObjectName, objectKey } from "../support/object.ts";
import type { Binding } from "./provider.ts";
import { TermIndex } from "./term-index.ts";

export interface ObjectChange {
  collection: Collection;
  before: KubeObject | undefined;
  after: KubeObject | undefined;
  /** The object as it is, or as it last was. */
  latest: KubeObject;
}

export interface CollectionContext extends WatchContext {
  cluster: string;
  onChange(change: ObjectChange): void;
}

/** The cached objects of one kind in one scope, indexed by how they bear on other objects. */
export class Collection {
  readonly watcher: Watcher;
  private readonly index = new TermIndex();

  constructor(
    private readonly context: CollectionContext,
    readonly binding: Binding,
    scope: Pick<Selection, "namespace" | "labelSelector">,
  ) {
    this.watcher = new Watcher(
      context,
      { type: binding.kind, ...scope },
      { onChange: (before, after) => this.changed(before, after) },
    );
  }

  get(name: { namespace?: string; name: string }): KubeObject | undefined {
    return this.watcher.cache.get(name);
  }

  referringTo(target: ObjectName): KubeObject[] {
    return this.find(`refers ${objectKey(target)}`);
  }

  claiming(identity: string): KubeObject[] {
    return this.find(`claims ${identity}`);
  }

  keeping(entry: string): KubeObject[] {
    return this.find(`keeps ${entry}`);
  }

  targetsOf(object: KubeObject): ObjectName[] {
    const { kind, provider } = this.binding;
    const links = linksOf(kind.fields, provider.dialect.specOf(kind, object), object.metadata.namespace ?? "", true);
    return links.map(({ target }) => target);
  }

  /** The resource that the object owns, if it does. */
  identityOf(object: KubeObject): string | undefined {
    const claim = this.binding.provider.dialect.recordedClaimOf(object);
    return claim?.id && isOwning(claim, this.context.cluster)
      ? identityOf(this.binding.kind, claim, claim.id)
      : undefined;
  }

  private changed(before: KubeObject | undefined, after: KubeObject | undefined): void {
    const latest = after ?? before;
    if (latest === undefined) return;
    this.index.set(`${latest.metadata.namespace}/${latest.metadata.name}`, after ? this.termsOf(after) : []);
    this.context.onChange({ collection: this, before, after, latest });
  }

  private termsOf(object: KubeObject): string[] {
    const identity = this.identityOf(object);
    return [
      ...this.targetsOf(object).map((target) => `refers ${objectKey(target)}`),
      ...this.binding.provider.dialect.keepsOf(object).map((dependant) => `keeps ${dependant}`),
      ...(identity ? [`claims ${identity}`] : []),
    ];
  }

  private find(term: string): KubeObject[] {
    return this.index.find(term).flatMap((key) => {
      const [namespace, name = ""] = key.split("/");
      return this.get({ namespace, name }) ?? [];
    });
  }
}
