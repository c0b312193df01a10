import { entryOf, secretValueOf } from "../controller/cache/data-reader.ts";
import { OWN } from "../dialects/common/annotations.ts";
import type { DataKey, SecretValue } from "../engine/ports.ts";
import { ANY_CLUSTER } from "../kind/owner-tag.ts";
import type { Address } from "../kube/client.ts";
import { CONFIG_MAP, NAMESPACE, SECRET } from "../kube/types.ts";
import { applyOver } from "../util/applied.ts";
import { asJsonObject, filterEntries, type JsonObject, mapValues, sameJson } from "../util/json.ts";
import { memoize } from "../util/memo.ts";
import { type KubeObject, kindKey, objectKey, type ResourceType } from "../util/object.ts";
import type { ClusterReader, Stored } from "./cluster-reader.ts";
import type { Manifest } from "./manifests/manifests.ts";

/** Stands for a UID or resourceVersion that the API server has not assigned yet. */
const UNASSIGNED = "planned";

/** The cluster as it would be once the manifests are applied. */
export class DryRunCluster {
  private readonly lists = new Map<string, Promise<Map<string, KubeObject>>>();

  constructor(
    readonly reader: ClusterReader,
    readonly cluster: string,
    private readonly manifests: ReadonlyMap<string, Manifest> = new Map(),
  ) {}

  /** By `objectKey`. */
  objectsOf(type: ResourceType): Promise<Map<string, KubeObject>> {
    return memoize(this.lists, kindKey(type), async () => {
      const stored = await this.reader.objectsOf(type);
      const objects = new Map([...stored].map(([key, { object }]) => [key, object]));
      for (const [key, manifest] of this.manifests) {
        if (kindKey(manifest) === kindKey(type)) objects.set(key, this.apply(manifest, stored.get(key)));
      }
      return objects;
    });
  }

  async get(address: Address): Promise<KubeObject | undefined> {
    const { type, namespace = "", name } = address;
    const [stored, manifest] = [
      await this.reader.get(address),
      this.manifests.get(objectKey({ ...type, namespace, name })),
    ];
    return manifest ? this.apply(manifest, stored) : stored?.object;
  }

  /** A Namespace that does not exist yet is returned empty, and so sets no policy. */
  async namespace(name: string): Promise<KubeObject> {
    return (
      (await this.get({ type: NAMESPACE, name })) ?? {
        metadata: { name, uid: UNASSIGNED, resourceVersion: UNASSIGNED },
      }
    );
  }

  async secret(source: DataKey): Promise<SecretValue | undefined> {
    return secretValueOf(await this.get({ type: SECRET, ...source }), source);
  }

  async config(source: DataKey): Promise<string | undefined> {
    return entryOf(await this.get({ type: CONFIG_MAP, ...source }), source);
  }

  private apply(manifest: Manifest, stored: Stored | undefined): KubeObject {
    const { name, namespace } = manifest;
    const blank = { metadata: { name, namespace, uid: UNASSIGNED, resourceVersion: UNASSIGNED, generation: 1 } };
    const before: KubeObject = stored?.object ?? blank;
    const earlier = declarable(stored?.applied ?? {});
    const after = applyOver(asJsonObject(before), earlier, this.declaredBy(manifest)) as JsonObject & KubeObject;
    const { generation = 1, resourceVersion } = before.metadata;
    const metadata = {
      ...after.metadata,
      generation: sameJson(after.spec, before.spec) ? generation : generation + 1,
      resourceVersion: sameJson(after.data, before.data) ? resourceVersion : UNASSIGNED,
    };
    const { apiVersion, spec } = manifest.object;
    const appliedVersion = asJsonObject(spec).originalVersion ? undefined : String(apiVersion).split("/").at(-1);
    return { ...after, metadata, appliedVersion };
  }

  /**
   * A manifest exported from a cluster has a claim and a finalizer. Both are dropped if the plan does not know the
   * cluster's name.
   */
  private declaredBy({ object, kind }: Manifest): JsonObject {
    const declared = declarable(kind === SECRET.kind ? withEncodedData(object) : object);
    const { annotations, labels, finalizers } = asJsonObject(object.metadata);
    if (this.cluster !== ANY_CLUSTER || asJsonObject(annotations)[OWN.claim] === undefined)
      return { ...declared, metadata: { annotations, labels, finalizers } };
    const own = filterEntries(asJsonObject(annotations), (key) => key !== OWN.claim);
    return { ...declared, metadata: { annotations: own, labels } };
  }
}

/** An apply sets neither status nor the server's own metadata. */
function declarable({ metadata, spec, data }: JsonObject): JsonObject {
  const { annotations, labels } = asJsonObject(metadata);
  return { metadata: { annotations, labels }, spec, data };
}

function withEncodedData({ data, stringData, ...rest }: JsonObject): JsonObject {
  const encoded = mapValues(asJsonObject(stringData), (text) => Buffer.from(String(text ?? "")).toString("base64"));
  return { ...rest, data: { ...asJsonObject(data), ...encoded } };
}
