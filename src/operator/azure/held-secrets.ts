import { isAzureGroup } from "../../dialects/aso/names.ts";
import { Interrupted } from "../../engine/errors.ts";
import { hasStatus } from "../../kube/client.ts";
import { type LaneChoice, WorkQueue } from "../../kube/queue.ts";
import { SECRET } from "../../kube/types.ts";
import { Watcher } from "../../kube/watcher.ts";
import { SECOND } from "../../support/clock.ts";
import type { GroupKind, KubeObject } from "../../support/object.ts";
import { messageOf } from "../../support/text.ts";
import type { ObjectChange } from "../collection.ts";
import type { Host, RunningExtension } from "../extension.ts";
import type { Provider } from "../provider.ts";
import { credentialSecretOf } from "./sign-in.ts";

/** Both a finalizer, and a label by which the Secrets that have it are found after a restart. */
const IN_USE = "moorline.dev/credential";

const RETRY = 5 * SECOND;

/** Keeps a credential's Secret for as long as an object uses it, so that deletions finish in a namespace that is going. */
export class HeldSecrets implements RunningExtension {
  private provider: Provider | undefined;
  private watchers: Watcher[] | undefined;
  private readonly queue: WorkQueue;

  constructor(private readonly host: Host) {
    const laneOf = (): LaneChoice => ({ name: "", workers: 1 });
    this.queue = new WorkQueue({ clock: host.workplace.clock, laneOf, work: (key) => this.work(key) });
  }

  async hold(secret: KubeObject): Promise<void> {
    const { finalizers = [], labels = {}, deletionTimestamp } = secret.metadata;
    if (deletionTimestamp || (finalizers.includes(IN_USE) && IN_USE in labels)) return;
    await this.patch(secret, [...new Set([...finalizers, IN_USE])], "true").catch((error: unknown) => {
      throw hasStatus(error, 404, 409) ? new Interrupted("The credential's Secret has changed") : error;
    });
  }

  servingChanged(kind: GroupKind): void {
    const { context, workplace, serves } = this.host;
    const provider = workplace.collections.bindingOf(kind)?.provider;
    if (!provider || !isAzureGroup(kind.group) || !serves(kind)) return;
    this.provider = provider;
    const onChange = (_before: unknown, after: KubeObject | undefined): void =>
      after && this.check(after.metadata.namespace, after.metadata.name);
    // An annotation of `kubectl apply` would hold the values.
    const trim = ({ metadata }: KubeObject): KubeObject => ({ metadata: { ...metadata, annotations: {} } });
    this.watchers ??= workplace.collections
      .namespacesOf(provider)
      .map(
        (namespace) =>
          new Watcher(
            context,
            { type: SECRET, namespace, labelSelector: IN_USE, metadataOnly: true },
            { trim, onChange },
          ),
      );
  }

  objectChanged({ collection, before, after }: ObjectChange): void {
    if (!before || !isAzureGroup(collection.binding.kind.group)) return;
    if (!after || credentialSecretOf(after) !== credentialSecretOf(before))
      this.check(before.metadata.namespace, credentialSecretOf(before));
  }

  drain(): Promise<void> {
    return this.queue.drain();
  }

  private check(namespace: string | undefined, name: string): void {
    this.queue.add(`${namespace}/${name}`, "urgent");
  }

  private async work(key: string): Promise<void> {
    const [namespace, name = ""] = key.split("/");
    const secret = this.watchers?.map(({ cache }) => cache.get({ namespace, name })).find(Boolean);
    try {
      if (secret === undefined || (await this.isUsed(secret))) return;
      await this.patch(secret, secret.metadata.finalizers?.filter((other) => other !== IN_USE) ?? [], null);
    } catch (error) {
      this.host.workplace.log.debug({ secret: key }, `Cannot release it; retrying: ${messageOf(error)}`);
      this.queue.addAfter(key, "urgent", RETRY);
    }
  }

  /** By any object of our kinds, whichever shard serves it. */
  private async isUsed({ metadata: { namespace, name } }: KubeObject): Promise<boolean> {
    await this.provider?.nesting?.settled();
    const { collections } = this.host.workplace;
    for (const { watcher } of this.provider?.kinds.flatMap((kind) => collections.started(kind)) ?? []) {
      await watcher.ready();
      for (const object of watcher.cache.values()) {
        if (object.metadata.namespace === namespace && credentialSecretOf(object) === name) return true;
      }
    }
    return false;
  }

  private async patch(secret: KubeObject, finalizers: string[], label: string | null): Promise<void> {
    const { client, assertLeading } = this.host.workplace;
    assertLeading();
    await client.patch(SECRET, secret, { metadata: { finalizers, labels: { [IN_USE]: label } } });
  }
}
