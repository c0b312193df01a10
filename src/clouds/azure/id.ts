import { Terminal } from "../../kind/errors.ts";
import { quote } from "../../util/text.ts";

export const RESOURCE_GROUP = "Microsoft.Resources/resourceGroups";

/** The owner of a resource at the level of the tenant. */
export const TENANT = "/";

/** A parsed ARM id. */
export interface ArmId {
  /** Such as `Microsoft.Storage/storageAccounts/blobServices`. */
  type: string;
  name: string;
  /** The id of the parent, the group or the scope. Empty at the root. */
  owner: string;
}

export function sameName(left: string, right: string): boolean {
  return left.toLowerCase() === right.toLowerCase();
}

/** Whether the name is one path segment. Names come from manifests, so they must not traverse to another path. */
export function isSegment(name: string): boolean {
  return !/^\.{0,2}$|[/\\\p{Cc}]/u.test(name);
}

/**
 * Returns `undefined` if the text is not an ARM id. An id consists of pairs of segments: a collection, and a name in
 * it.
 */
export function parseId(id: string): ArmId | undefined {
  const [root, ...segments] = id.split("/");
  if (root !== "" || segments.length === 0 || segments.length % 2 === 1 || !segments.every(isSegment)) return undefined;
  const name = segments.at(-1) ?? "";
  const provider = segments.findLastIndex((segment, index) => index % 2 === 0 && sameName(segment, "providers"));
  const ownerOf = (length: number): string => ["", ...segments.slice(0, length)].join("/");
  if (provider === -1) return { type: `Microsoft.Resources/${segments.at(-2)}`, name, owner: ownerOf(-2) };
  const types = segments.filter((_segment, index) => index > provider && index % 2 === 0);
  if (types.length === 0) return undefined;
  return { type: [segments[provider + 1], ...types].join("/"), name, owner: ownerOf(types.length === 1 ? -4 : -2) };
}

/** The type of the resource, collection or action at a path. */
export function typeAt(path: string): string | undefined {
  return (parseId(path) ?? parseId(`${path}/any`))?.type;
}

export function subscriptionOf(id: string): string | undefined {
  return /^\/subscriptions\/([^/]+)/i.exec(id)?.[1]?.toLowerCase();
}

/** The inverse of `parseId`. Throws `Terminal` unless a resource of this type and name can lie there. */
export function formatId({ type, name, owner }: ArmId): string {
  const parent = parseId(owner);
  if (!isSegment(name)) throw new Terminal(`${quote(name)} is not a name in Azure. Fix spec.azureName`);
  if (owner === TENANT && type.split("/").length === 2) return `/providers/${type}/${name}`;
  if (parent === undefined) {
    throw new Terminal(`The owner ${quote(owner)} is not an ARM id, such as /subscriptions/ID/resourceGroups/NAME`);
  }
  const [provider, ...types] = type.split("/");
  if (types.length === 1 && !sameName(type, RESOURCE_GROUP)) return `${owner}/providers/${type}/${name}`;
  const wanted = [provider, ...(types.length === 1 ? ["subscriptions"] : types.slice(0, -1))].join("/");
  if (sameName(parent.type, wanted)) return `${owner}/${types.at(-1)}/${name}`;
  throw new Terminal(`The owner of a ${type} must be a ${wanted}, but ${quote(owner)} is a ${parent.type}`);
}

/** The ids of the resource's ancestors, nearest first, up to its subscription. */
export function idsAbove(id: string): string[] {
  const owner = parseId(id)?.owner;
  return owner ? [owner, ...idsAbove(owner)] : [];
}
