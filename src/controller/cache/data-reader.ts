import { isUtf8 } from "node:buffer";
import { type DataKey, EVERY_KEY, type SecretValue } from "../../engine/ports.ts";
import { CONFIG_MAP, SECRET } from "../../kube/types.ts";
import type { WatchContext } from "../../kube/watcher.ts";
import { mapValues, type StringMap } from "../../util/json.ts";
import { type KubeObject, objectKey, type ResourceType } from "../../util/object.ts";
import { DataWatcher } from "./data-watcher.ts";
import { Indexer } from "./indexer.ts";

/**
 * Reads Secrets and ConfigMaps for reconciles, and enqueues each reader when what it read changes. Values are never
 * cached.
 */
export class DataReader {
  private readonly versions: DataWatcher;
  private readonly readers = new Indexer();

  constructor(
    private readonly context: WatchContext,
    enqueue: (key: string) => void,
  ) {
    this.versions = new DataWatcher(context, (name) => this.readers.find(objectKey(name)).forEach(enqueue));
  }

  async secret(reader: string, source: DataKey): Promise<SecretValue | undefined> {
    return secretValueOf(await this.read(reader, SECRET, source), source);
  }

  async config(reader: string, source: DataKey): Promise<string | undefined> {
    return entryOf(await this.read(reader, CONFIG_MAP, source), source);
  }

  /** Enqueues the key `reader` whenever the Secret or ConfigMap changes, until `forget` is called. */
  async read(
    reader: string,
    type: ResourceType,
    { namespace, name }: Omit<DataKey, "key">,
  ): Promise<KubeObject | undefined> {
    await this.versions.follow(type, namespace);
    this.readers.add(reader, objectKey({ ...type, namespace, name }));
    return this.context.client.get({ type, namespace, name });
  }

  forget(reader: string): void {
    this.readers.set(reader, []);
  }
}

/** An empty value counts as missing. So does a value that is not UTF-8, since decoding would corrupt it. */
export function secretValueOf(secret: KubeObject | undefined, source: DataKey): SecretValue | undefined {
  const text = source.key === EVERY_KEY ? decodeAll(secret?.data ?? {}) : decode(entryOf(secret, source) ?? "");
  if (secret === undefined || !text) return undefined;
  const { uid, resourceVersion } = secret.metadata;
  return { text, version: `${uid}/${resourceVersion}` };
}

function decode(base64: string): string | undefined {
  const bytes = Buffer.from(base64, "base64");
  return isUtf8(bytes) ? bytes.toString() : undefined;
}

function decodeAll(data: StringMap): string | undefined {
  const entries = mapValues(data, decode);
  return Object.values(entries).includes(undefined) ? undefined : JSON.stringify(entries);
}

export function entryOf(object: KubeObject | undefined, { key }: DataKey): string | undefined {
  return object?.data && Object.hasOwn(object.data, key) ? object.data[key] : undefined;
}
