import type { Tags } from "../../kind/kind.ts";
import { OWNER_TAG } from "../../kind/tags.ts";
import { systemClock } from "../../util/clock.ts";
import { ensure } from "../../util/memo.ts";
import { SharedRead } from "../../util/shared-read.ts";
import { type ErrorPattern, unless, unlessDenied } from "./errors.ts";

type Owner = string | undefined;

/** How to read the tags of one kind of parent. */
export interface Parent<Client> {
  /** The error codes which say that the parent is gone. */
  absent: ErrorPattern[];
  readTags(client: Client, name: string): Promise<Tags | undefined>;
}

const readsByClient = new WeakMap<object, Map<string, SharedRead<Owner>>>();

/**
 * For `readParentOwner`. Children that ask together share a call, since a zone may have thousands. A parent whose tags
 * we may not read, such as one in another account, counts as having no owner.
 */
export async function readOwnerOf<Client extends object>(
  parent: Parent<Client>,
  client: Client,
  name: string | undefined,
): Promise<Owner> {
  if (!name) return undefined;
  const reads = readsByClient.get(client) ?? new Map<string, SharedRead<Owner>>();
  readsByClient.set(client, reads);
  const read = async (): Promise<Owner> => (await unless(parent.absent, parent.readTags(client, name)))?.[OWNER_TAG];
  return unlessDenied(ensure(reads, name, () => new SharedRead(systemClock, read, () => 0)).after(systemClock.now()));
}
