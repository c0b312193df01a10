import { encode, typeOf } from "../../../controller/cache/data-objects.ts";
import { DataWatcher } from "../../../controller/cache/data-watcher.ts";
import type { ManagerHandle } from "../../../controller/runnable.ts";
import type { Destination } from "../../../dialects/ack/field-export.ts";
import { type Result, retryable } from "../../../engine/result.ts";
import { KubeError } from "../../../kube/client.ts";
import { SECOND } from "../../../util/clock.ts";
import { mapValues, type StringMap } from "../../../util/json.ts";
import { describeObject, type KubeObject, type ObjectName } from "../../../util/object.ts";

/** Bounds the load when another writer keeps setting the key to something else. */
export const REST_AFTER_REPAIR = SECOND;

/** Sorts the older of two objects first. */
export function ageKeyOf(object: KubeObject): string {
  return `${object.metadata.creationTimestamp} ${object.metadata.namespace}/${object.metadata.name}`;
}

/** The ConfigMaps and Secrets that exports write to. Only their versions are cached. */
export class Destinations {
  private readonly versions: DataWatcher;

  constructor(
    private readonly handle: ManagerHandle,
    onChange: (name: ObjectName) => void,
  ) {
    this.versions = new DataWatcher(handle.context, onChange);
  }

  /** Reads the destination, and reports later changes to it through `onChange`. */
  async read(destination: Destination): Promise<KubeObject | undefined> {
    const { namespace, name } = destination;
    const type = typeOf(destination);
    await this.versions.follow(type, namespace);
    return this.handle.manager.client.get({ type, namespace, name });
  }

  holds(destination: Destination, target: KubeObject, value: string): boolean {
    return target.data?.[destination.key] === encode(destination, value);
  }

  /** Patches only these keys. The text of a refusal is dropped, since an admission webhook may quote the value in it. */
  async write(destination: Destination, target: KubeObject, values: StringMap): Promise<Result | undefined> {
    const { client, assertLeading } = this.handle.manager;
    assertLeading();
    try {
      await client.patch(typeOf(destination), target, {
        data: mapValues(values, (value) => encode(destination, value)),
      });
      return undefined;
    } catch (error) {
      if (!(error instanceof KubeError) || error.status === undefined || error.status === 409) throw error;
      const cause = `The API server refused to patch ${describeObject(destination)}, with HTTP ${error.status}`;
      const remedy =
        "Check that it is neither immutable nor full, and that RBAC and admission policies allow the patch";
      return { ...retryable("TargetRefused", cause, remedy), recheck: true };
    }
  }
}
