/* Every kind that can be served: those of the generated index, and those that plugins add. Modules load on demand. */

import { existsSync, readFileSync } from "node:fs";
import { memoize } from "../util/memo.ts";
import { type GroupKind, kindKey, type ResourceType } from "../util/object.ts";
import { isAddedKind } from "./added-kinds.ts";
import { CLOUDS, type Cloud, INDEX_FILE, type KindIndex, type KindInfo, type LoadedKind } from "./kind-info.ts";

let known: { infos: Map<string, KindInfo>; external: ResourceType[] } | undefined;
let pluginKinds = 0;
const loaded = new Map<string, Promise<LoadedKind>>();

/** Read at the first use, because the build imports a kind that needs this module before it has written the index. */
function index(): NonNullable<typeof known> {
  if (known) return known;
  const { kinds, external } = readIndex();
  known = { infos: new Map(kinds.map((info) => [kindKey(info), info])), external };
  return known;
}

function readIndex(): KindIndex {
  if (!existsSync(INDEX_FILE)) throw new Error(`${INDEX_FILE} is missing. Run: npm run build`);
  return JSON.parse(readFileSync(INDEX_FILE, "utf8"));
}

/** A plugin may have supplied one of ACK's or ASO's kinds before Moorline did, so it replaces an added kind. */
export function registerPluginKind(info: KindInfo, kind: LoadedKind): void {
  const present = findKind(info);
  if (present && !isAddedKind(present)) throw new Error(`There already is a kind ${kindKey(info)}`);
  index().infos.set(kindKey(info), info);
  pluginKinds++;
  loaded.set(kindKey(info), Promise.resolve(kind));
}

/** Caches what `derive` computes from the kinds, until a plugin adds one. */
export function derivedFromKinds<Value>(derive: () => Value): () => Value {
  let cached: { value: Value; plugins: number } | undefined;
  return () => {
    if (cached?.plugins !== pluginKinds) cached = { value: derive(), plugins: pluginKinds };
    return cached.value;
  };
}

/** The kinds of these services. A cloud's name stands for all of its services, and an empty list for every kind. */
export function listKinds(services: readonly string[] = []): KindInfo[] {
  return [...index().infos.values()].filter(
    ({ cloud, service }) => services.length === 0 || services.includes(service) || services.includes(cloud),
  );
}

export function findKind(type: GroupKind): KindInfo | undefined {
  return index().infos.get(kindKey(type));
}

/** ACK's kinds that built-in kinds refer to, and that neither Moorline nor a plugin has. */
export function externalTypes(): ResourceType[] {
  return index().external.filter((type) => !findKind(type));
}

export function loadKind(info: KindInfo): Promise<LoadedKind> {
  return memoize(loaded, kindKey(info), async () => {
    const { importKinds } = await import("./modules.ts");
    const kinds = info.module ? await importKinds(info.cloud, info.module) : [];
    const found = kinds.find(({ kind }) => kindKey(kind) === kindKey(info));
    if (found === undefined) throw new Error(`${INDEX_FILE} is out of date for ${kindKey(info)}. Run: npm run build`);
    return found;
  });
}

export function loadKinds(kinds: KindInfo[]): Promise<LoadedKind[]> {
  return Promise.all(kinds.map(loadKind));
}

export function serviceNames(kinds: Pick<KindInfo, "service">[]): string[] {
  return [...new Set(kinds.map(({ service }) => service))];
}

export function cloudsOf(kinds: Pick<KindInfo, "cloud">[]): Cloud[] {
  return CLOUDS.filter((cloud) => kinds.some((kind) => kind.cloud === cloud));
}

/** The cloud whose controller, ACK or ASO, has this API group. */
export function cloudOfGroup(group: string): Cloud | undefined {
  if (group.endsWith(".services.k8s.aws")) return "aws";
  return group.endsWith(".azure.com") ? "azure" : undefined;
}
