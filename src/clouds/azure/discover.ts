/* Walks the resources below an ARM id, for import. */

import { type JsonObject, nonEmptyString } from "../../util/json.ts";
import { type ArmApi, RESOURCES_API } from "./api.ts";
import { parseId, RESOURCE_GROUP, sameName } from "./id.ts";
import type { KnownType, KnownTypes } from "./known-types.ts";

export interface Discovery {
  id: string;
  /** Absent if no kind has the resource's type. */
  known?: KnownType;
  managedBy?: string;
  /** The error that prevented listing the children of this path. */
  failure?: unknown;
}

interface Walk {
  api: ArmApi;
  types: KnownTypes;
}

/** Yields the resource with this id, and every resource within it. Throws if it does not exist. */
export async function* discover(api: ArmApi, types: KnownTypes, id: string): AsyncGenerator<Discovery> {
  const walk = { api, types };
  const { known } = discoveryOf(walk, { id });
  const root = known && (await api.get({ path: id, apiVersion: known.apiVersion }));
  if (known && root === undefined) throw new Error(`Azure has no ${id}`);
  const found = discoveryOf(walk, root ?? { id });
  yield* withContents(walk, found);
  if (found.known && !found.managedBy) yield* extensionsWithin(walk, found.id);
}

function discoveryOf({ types }: Walk, { id, managedBy }: JsonObject): Discovery {
  return { id: String(id), known: types.find(parseId(String(id))?.type ?? ""), managedBy: nonEmptyString(managedBy) };
}

async function* withContents(walk: Walk, found: Discovery): AsyncGenerator<Discovery> {
  yield found;
  if (found.known === undefined || found.managedBy) return;
  try {
    for await (const child of childrenOf(walk, found.id, found.known)) yield* withContents(walk, child);
  } catch (failure) {
    yield { id: `${found.id}/`, failure };
  }
}

async function* childrenOf(walk: Walk, id: string, parent: KnownType): AsyncGenerator<Discovery> {
  const { api, types } = walk;
  if (parent.type === RESOURCE_GROUP) {
    // A group's list also has some nested resources. Known ones are skipped here, and reached through their parents.
    for await (const item of api.list({ path: `${id}/resources`, apiVersion: RESOURCES_API })) {
      const found = discoveryOf(walk, item);
      if (found.known === undefined || sameName(parseId(found.id)?.owner ?? "", id)) yield found;
    }
  }
  for (const known of types.all().filter(({ type }) => type.replace(/\/[^/]+$/, "") === parent.type)) {
    const address = { path: `${id}/${known.type.split("/").at(-1)}`, apiVersion: known.apiVersion };
    if (!known.fixedName) for await (const item of api.list(address)) yield discoveryOf(walk, item);
    else if (await api.get({ ...address, path: `${address.path}/${known.fixedName}` }).catch(unlessUnsupported))
      yield { id: `${address.path}/${known.fixedName}`, known };
  }
}

/** Some kinds of storage account lack a service, such as queues. */
function unlessUnsupported(error: unknown): undefined {
  if (error instanceof Error && error.message.startsWith("FeatureNotSupportedForAccount")) return undefined;
  throw error;
}

/** Azure's list of the extension resources at a scope also has those above and below it. Those above are dropped. */
async function* extensionsWithin(walk: Walk, id: string): AsyncGenerator<Discovery> {
  for (const { type, apiVersion } of walk.types.all().filter(({ isExtension }) => isExtension)) {
    for await (const item of walk.api.list({ path: `${id}/providers/${type}`, apiVersion })) {
      if (String(item.id).toLowerCase().startsWith(`${id.toLowerCase()}/`)) yield discoveryOf(walk, item);
    }
  }
}
