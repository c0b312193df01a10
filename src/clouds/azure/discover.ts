/* Walks the resources below an ARM id, for import. */

import pLimit from "p-limit";
import { CloudError } from "../../kind/errors.ts";
import { type JsonObject, nonEmptyString } from "../../util/json.ts";
import { type Address, type ArmApi, RESOURCES_API } from "./api.ts";
import { parseId, RESOURCE_GROUP, sameName } from "./id.ts";
import type { ImportRules } from "./kind.ts";
import type { KnownType, KnownTypes } from "./known-types.ts";

export interface Discovery {
  /** The id of a resource, or with `failure` or `remark` the path of a collection. */
  id: string;
  /** Absent if no kind has the resource's type. */
  known?: KnownType;
  managedBy?: string;
  /** The error that prevented listing the collection. */
  failure?: unknown;
  /** Says what of the collection was left out, and why. */
  remark?: string;
}

interface Extension extends ImportRules {
  known: KnownType;
}

const AT_ONCE = 8;

/** The statuses with which Azure says that a resource, its SKU or its region has no such collection or no such list. */
const UNSUPPORTED = [400, 403, 404, 405, 501];

/**
 * The resource with this id, and every resource within it, parents first. Only `wanted` types, and those on the way to
 * them, are listed. Throws if the id's type has a kind and the resource does not exist.
 */
export async function discover(
  api: ArmApi,
  types: KnownTypes,
  id: string,
  wanted: (known: KnownType) => boolean,
): Promise<Discovery[]> {
  const all = types.all().filter(wanted);
  const extensions = all
    .filter(({ isExtension }) => isExtension)
    .map(async (known) => ({ known, ...(await types.load(known))?.importing }));
  return new Walk(api, types, all, await Promise.all(extensions)).from(id);
}

class Walk {
  private readonly limit = pLimit(AT_ONCE);
  /** The pairs of an extension type and a type that Azure says cannot have it. */
  private readonly unsupported = new Set<string>();

  constructor(
    private readonly api: ArmApi,
    private readonly types: KnownTypes,
    private readonly wanted: KnownType[],
    private readonly extensions: Extension[],
  ) {}

  async from(id: string): Promise<Discovery[]> {
    const root = this.discoveryOf(await this.readRoot(id));
    if (root.managedBy || root.known?.isExtension) return [root];
    const inherited = this.extensions.filter(({ attachesTo }) => attachesTo === undefined);
    const found = [this.withContents(root), ...inherited.map((extension) => this.extensionsAt(root.id, extension))];
    return (await Promise.all(found)).flat();
  }

  private async readRoot(id: string): Promise<JsonObject> {
    const known = this.types.find(typeOf(id));
    if (known === undefined) return { id };
    const address = { path: id, apiVersion: known.apiVersion };
    const reply = known.headOnly ? (await this.api.exists(address)) && {} : await this.api.get(address);
    if (!reply) throw new Error(`Azure has no ${id}`);
    return { ...reply, id: sameName(String(reply.id), id) ? reply.id : id };
  }

  private discoveryOf({ id, managedBy }: JsonObject): Discovery {
    return { id: String(id), known: this.types.find(typeOf(String(id))), managedBy: nonEmptyString(managedBy) };
  }

  private async withContents(found: Discovery): Promise<Discovery[]> {
    if (found.managedBy || found.failure || found.remark) return [found];
    const { id } = found;
    const type = typeOf(id);
    const lists = [
      ...(sameName(type, RESOURCE_GROUP) ? [this.resourcesIn(id)] : []),
      ...this.types
        .childrenOf(type)
        .flatMap((known) => (this.leadsToWanted(known) ? [this.childrenOf(id, known)] : [])),
    ];
    const below = lists.map(async (list) =>
      (await Promise.all((await list).map((each) => this.withContents(each)))).flat(),
    );
    const attached = this.extensions.flatMap((each) => (each.attachesTo?.(type) ? [this.extensionsAt(id, each)] : []));
    return [found, ...(await Promise.all([...below, ...attached])).flat()];
  }

  private leadsToWanted({ type }: KnownType): boolean {
    const isWithin = (other: KnownType): boolean => `${other.type}/`.toLowerCase().startsWith(`${type}/`.toLowerCase());
    return this.wanted.some(isWithin) || this.extensions.some(({ attachesTo }) => attachesTo?.(type));
  }

  /** A group's list also has some nested resources. Known ones are dropped here, and reached through their parents. */
  private async resourcesIn(group: string): Promise<Discovery[]> {
    const path = `${group}/resources`;
    try {
      return (await this.list({ path, apiVersion: RESOURCES_API }))
        .map((item) => this.discoveryOf(item))
        .filter(({ id, known }) => known === undefined || sameName(parseId(id)?.owner ?? "", group));
    } catch (failure) {
      return [{ id: path, failure }];
    }
  }

  /** An item gets its id from the collection's path, since a list of links may give the ids of their targets. */
  private async childrenOf(parent: string, known: KnownType): Promise<Discovery[]> {
    const path = `${parent}/${known.type.split("/").at(-1)}`;
    const idOf = ({ id, name }: JsonObject): string =>
      `${path}/${known.fixedName ?? String(id ?? name).replace(/.*\//, "")}`;
    try {
      const items = (await this.membersOf(path, known)).map((item) => ({ ...item, id: idOf(item) }));
      return this.sift(path, items, items.length > 0 ? (await this.types.load(known))?.importing : undefined);
    } catch (failure) {
      if (!isUnsupported(failure)) return [{ id: path, failure }];
      return [{ id: path, remark: `Azure does not list them here (${failure.message})` }];
    }
  }

  private async membersOf(path: string, { fixedName, apiVersion }: KnownType): Promise<JsonObject[]> {
    if (fixedName === undefined) return this.list({ path, apiVersion });
    const reply = await this.limit(() => this.api.get({ path: `${path}/${fixedName}`, apiVersion }));
    return reply ? [reply] : [];
  }

  /** Azure's list at a scope may also have the extension resources above it. Those are dropped. */
  private async extensionsAt(scope: string, { known, query, scopesOf }: Extension): Promise<Discovery[]> {
    const [path, pair] = [`${scope}/providers/${known.type}`, `${known.type} ${typeOf(scope)}`.toLowerCase()];
    const isWithin = (id: string): boolean => `${id}/`.toLowerCase().startsWith(`${scope}/`.toLowerCase());
    try {
      const items = await this.list({ path, apiVersion: known.apiVersion, query }, () => this.unsupported.has(pair));
      const own = items.filter((item) => (scopesOf?.(item) ?? [String(item.id)]).every(isWithin));
      return this.sift(path, own, (await this.types.load(known))?.importing);
    } catch (failure) {
      if (!isUnsupported(failure)) return [{ id: path, failure }];
      if (failure.facts.code === "ResourceTypeNotSupported") this.unsupported.add(pair);
      return [];
    }
  }

  /** The items to import, and one remark for the others: a database server has hundreds of default settings. */
  private sift(path: string, items: JsonObject[], { whySkipped }: ImportRules = {}): Discovery[] {
    const kept = items.filter((item) => !whySkipped?.(item));
    const reasons = new Set(items.flatMap((item) => whySkipped?.(item) ?? []));
    const remark = `${items.length - kept.length} of ${items.length}, as ${[...reasons].join(" or ")}`;
    return [...kept.map((item) => this.discoveryOf(item)), ...(reasons.size > 0 ? [{ id: path, remark }] : [])];
  }

  /** `isFutile` is asked when the call's turn has come. */
  private list(address: Address, isFutile?: () => boolean): Promise<JsonObject[]> {
    return this.limit(async () => {
      const items: JsonObject[] = [];
      if (!isFutile?.()) for await (const item of this.api.list(address)) items.push(item);
      return items;
    });
  }
}

function typeOf(id: string): string {
  return parseId(id)?.type ?? "";
}

/** A missing role is no such answer: what it hides may exist. */
function isUnsupported(error: unknown): error is CloudError {
  return error instanceof CloudError && !error.facts.denied && UNSUPPORTED.includes(error.facts.status ?? 0);
}
