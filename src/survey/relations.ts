import { isAzureGroup } from "../dialects/aso/names.ts";
import { identityOf, isOwning } from "../engine/claim.ts";
import type { Container, Dependant, Rival } from "../engine/ports.ts";
import { linksOf } from "../engine/references.ts";
import { claimOf, type Subject } from "../engine/subject.ts";
import { memberOf, Tree } from "../operator/azure/tree.ts";
import { dependantOf } from "../operator/cluster-view.ts";
import type { Bound } from "../operator/provider.ts";
import { ensure } from "../support/memo.ts";
import { type ObjectName, objectKey } from "../support/object.ts";

/** An object, also in the engine's terms. */
export interface Actor extends Bound {
  key: string;
  subject: Subject;
}

export function linksOfActor({ binding, subject }: Actor): ReturnType<typeof linksOf> {
  return linksOf(binding.kind.fields, subject.spec, subject.namespace, subject.settings.crossNamespace);
}

/** How a fixed set of objects claim, refer to and hold one another's resources. */
export class Relations {
  private readonly actors = new Map<string, Actor>();
  private readonly claims = new Map<string, Map<string, Rival>>();
  private readonly referrers = new Map<string, Dependant[]>();
  private readonly released = new Set<string>();
  private readonly tree = new Tree();

  add(actor: Actor): void {
    const { binding, object, subject, key } = actor;
    const { kind } = binding;
    this.actors.set(key, actor);
    const claim = claimOf(kind, subject);
    if (claim?.id && isOwning(claim, subject.cluster) && claim.lostTo === undefined)
      this.claim(identityOf(kind, claim, claim.id), key, { ...claim, kind: kind.kind, spec: subject.spec });
    for (const { target, vital } of linksOfActor(actor))
      ensure(this.referrers, objectKey(target), () => []).push(dependantOf(kind, subject, vital));
    if (isAzureGroup(kind.group)) this.tree.put(memberOf(binding, object, subject.cluster));
  }

  claim(identity: string, key: string, rival: Rival): void {
    ensure(this.claims, identity, () => new Map()).set(key, rival);
  }

  /** The object goes, and leaves its resource free for another. */
  release(key: string): void {
    this.released.add(key);
  }

  exists(key: string): boolean {
    return this.actors.has(key) && !this.released.has(key);
  }

  rivalsOf(key: string, identity: string): Rival[] {
    const others = [...(this.claims.get(identity) ?? [])].filter(([other]) => other !== key && this.exists(other));
    return others.map(([, rival]) => rival);
  }

  containersOf(name: ObjectName): Container[] {
    const member = this.tree.get(name);
    const containers = member ? this.tree.containersOf(member) : [];
    return containers.map(({ name, object }) => ({
      ...name,
      deleting: object.metadata.deletionTimestamp !== undefined,
    }));
  }

  dependantsOf(name: ObjectName): Dependant[] {
    const member = this.tree.get(name);
    const contents = (member ? this.tree.contentsOf(member) : []).flatMap((content) => {
      const actor = this.actors.get(objectKey(content.name));
      return actor ? [dependantOf(actor.binding.kind, actor.subject, true)] : [];
    });
    const referring = this.referrers.get(objectKey(name)) ?? [];
    const all = [...referring.toSorted((a, b) => Number(a.keepsTarget) - Number(b.keepsTarget)), ...contents];
    return [...new Map(all.map((dependant) => [objectKey(dependant), dependant])).values()];
  }
}
