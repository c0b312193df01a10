import { ALL_CRDS } from "../../controller/cache/crd-informer.ts";
import { crdName } from "../../controller/cache/crd-state.ts";
import type { ObjectChange } from "../../controller/cache/informer.ts";
import type { Hierarchy, ObjectContext, Provider } from "../../controller/provider.ts";
import type { ManagerHandle, StartedRunnable } from "../../controller/runnable.ts";
import { isAzureOwner, type Owner } from "../../dialects/aso/records.ts";
import type { ManagedObject } from "../../engine/managed-object.ts";
import type { Parent } from "../../engine/ports.ts";
import { SECOND } from "../../util/clock.ts";
import { type GroupKind, type KubeObject, kindKey, nameOf, type ObjectName } from "../../util/object.ts";
import { messageOf } from "../../util/text.ts";
import { ancestorKindsOf, isReplacement, isTerminatingOrGone, parseKindKey } from "./ancestor-kinds.ts";
import { InstalledKinds, isAzureCrd, kindOfCrd } from "./installed.ts";
import { LiveLister } from "./live-lister.ts";
import { ParentProtector } from "./parent-protector.ts";
import { registeredKindFor } from "./registered-kind.ts";
import { goesWithRenamedOwner } from "./renaming.ts";
import { asParent, type Member, memberOf, Tree } from "./tree.ts";

const REDISCOVERY = 10 * SECOND;

/**
 * Tracks the parent-child relations of all Azure objects, whether Moorline or ASO serves them. It starts no informer
 * until an Azure kind is served.
 */
export class ArmHierarchy implements Hierarchy, StartedRunnable {
  private readonly tree = new Tree((name) => this.handle.serves(name));
  private readonly installed: InstalledKinds;
  private readonly lister: LiveLister;
  private readonly parentProtector: ParentProtector;
  private watchesCrds = false;
  private discovering: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly handle: ManagerHandle,
    private readonly provider: Provider,
    private readonly cluster: string,
  ) {
    const { client, informers } = handle.manager;
    this.installed = new InstalledKinds(client);
    const namespaces = informers.namespacesOf(provider);
    this.lister = new LiveLister({ client, installed: this.installed, provider, cluster, namespaces });
    this.parentProtector = new ParentProtector(handle, this.tree);
  }

  async settled(): Promise<void> {
    const { informers, crds } = this.handle.manager;
    if (!this.watchesCrds) crds.subscribe((crd) => isAzureCrd(crd) && this.discover(crd));
    this.watchesCrds = true;
    await crds.settled();
    await this.discovering;
    const watchers = informers.kindsOf(this.provider).flatMap((kind) => informers.started(kind));
    await Promise.allSettled(watchers.map(({ watcher }) => watcher.ready()));
  }

  parentsOf(name: ObjectName): Parent[] {
    const member = this.tree.get(name);
    return (member ? this.tree.parentsOf(member) : []).map(asParent);
  }

  async contentsOf(name: ObjectName, live: boolean): Promise<ObjectContext[]> {
    const tree = live ? await this.lister.listAround(this.tree.get(name)?.armId) : this.tree;
    const member = tree.get(name);
    return member ? tree.contentsOf(member) : [];
  }

  isCollateralDeletion(context: ObjectContext): boolean {
    const { crds } = this.handle.manager;
    if (this.goesWithRenamedOwner(context)) return true;
    if (!this.watchesCrds || !crds.isListed) return false;
    return this.ownerCrdNames(context).some((name) => this.causesDeletion(crds.get(name), context));
  }

  async readCollateralDeletion(context: ObjectContext): Promise<boolean> {
    const { client } = this.handle.manager;
    const names = this.ownerCrdNames(context);
    const found = new Map<string, KubeObject>();
    for (const name of names.filter(Boolean)) {
      await client.list({ ...ALL_CRDS, name }, (crd) => found.set(name, crd));
    }
    if (names.some((name) => this.causesDeletion(found.get(name), context))) return true;
    if (!(await this.readOwnerTerminating(context))) return false;
    const { armId } = memberOf(context.registered, context.object, this.cluster);
    return this.goesWithRenamedOwner(context, await this.lister.listAround(armId));
  }

  goesWithRenamedOwner({ registered, object }: ObjectContext, tree: Tree = this.tree): boolean {
    if (object.metadata.deletionTimestamp === undefined) return false;
    return goesWithRenamedOwner(tree, memberOf(registered, object, this.cluster), (member) =>
      this.managedObjectOf(member),
    );
  }

  /** The object's declared owner, provided that the resource with this id really lies within that owner's resource. */
  ownerOf({ registered, object }: ObjectContext, id: string | undefined): Owner | undefined {
    const { owner: name } = memberOf(registered, object, this.cluster);
    const owner = name && this.tree.get(name);
    if (!owner || !id?.toLowerCase().startsWith(`${owner.armId}/`)) return undefined;
    const kinds = new Set([kindKey(owner.name), ...ancestorKindsOf(this.tree, owner)]);
    return { type: owner.registered.kind, object: owner.object, ancestorKinds: [...kinds] };
  }

  objectChanged({ informer, after, latest }: ObjectChange): void {
    const { registered, watcher } = informer;
    // Skip a shard's informer: it also reports a deletion when an object's labels merely stop matching.
    if (registered.provider !== this.provider || watcher.selection.labelSelector !== undefined) return;
    const name = nameOf(registered.kind, latest);
    const before = this.tree.get(name);
    const member = after && memberOf(registered, after, this.cluster);
    if (member) this.tree.put(member);
    else this.tree.remove(name);
    this.parentProtector.changed(before, member);
  }

  namespaceChanged(namespace: string): void {
    this.parentProtector.namespaceChanged(namespace);
  }

  servingChanged(kind: GroupKind): void {
    const isOurs = this.handle.manager.informers.registeredKindOf(kind)?.provider === this.provider;
    if (isOurs && this.handle.serves(kind)) void this.settled();
  }

  drain(): Promise<void> {
    return this.parentProtector.drain();
  }

  /**
   * Whether the object in the owner reference, or its Namespace, is terminating or gone. If not, the costly live list
   * is not needed.
   */
  private async readOwnerTerminating({ object: { metadata } }: ObjectContext): Promise<boolean> {
    const { client, informers, namespaces } = this.handle.manager;
    const { namespace = "", ownerReferences } = metadata;
    const reference = ownerReferences?.find(isAzureOwner);
    if (reference === undefined) return false;
    const type = informers.registeredKindOf({
      group: reference.apiVersion.replace(/\/.*/, ""),
      kind: reference.kind,
    })?.kind;
    const owner = type && (await client.get({ type, namespace, name: reference.name }));
    const around = await namespaces.read(namespace);
    if (around instanceof Error) throw around;
    return owner?.metadata.uid !== reference.uid || [owner, around].some((each) => each.metadata.deletionTimestamp);
  }

  /** An uncached Namespace is passed on as an error. That does not stop the object from counting as a successor. */
  private managedObjectOf({ registered: { kind, provider }, object, name }: Member): ManagedObject {
    const namespace = this.handle.manager.namespaces.cached(name.namespace) ?? new Error("it is not cached yet");
    return provider.dialect.managedObjectOf(kind, { object, namespace, crdTerminating: false });
  }

  private causesDeletion(crd: KubeObject | undefined, { registered, object }: ObjectContext): boolean {
    if (crd === undefined || isTerminatingOrGone(crd)) return true;
    return isReplacement(crd, this.tree, memberOf(registered, object, this.cluster));
  }

  /**
   * Loads the kind of an Azure CRD, and starts its informers. CRDs are read one at a time, since ASO may have hundreds.
   */
  private discover(crd: KubeObject): void {
    const { informers, clock, log } = this.handle.manager;
    const open = async (): Promise<void> => {
      const own = kindOfCrd(crd);
      const installed = own && this.handle.serves(own) ? undefined : await this.installed.typeOf(crd);
      const type = own ?? installed;
      if (type === undefined) return;
      const registered =
        informers.registeredKindOf(type) ?? informers.add(await registeredKindFor(this.provider, type));
      informers.readIn(type, installed?.isMoorlines ? undefined : installed?.version);
      for (const { watcher } of informers.ofAllShards(registered)) watcher.retryNow();
    };
    this.discovering = this.discovering.then(open).catch((error: unknown) => {
      log.warn({ crd: crd.metadata.name }, `Cannot read the CRD; retrying: ${messageOf(error)}`);
      clock.after(REDISCOVERY, () => this.handle.context.signal.aborted || this.discover(crd));
    });
  }

  /** The CRD name of each ancestor kind. It is empty for a kind whose CRD was deleted before this process started. */
  private ownerCrdNames({ registered, object }: ObjectContext): string[] {
    return ancestorKindsOf(this.tree, memberOf(registered, object, this.cluster)).map((key) => {
      const owner = this.handle.manager.informers.registeredKindOf(parseKindKey(key));
      return owner ? crdName(owner.kind) : "";
    });
  }
}
