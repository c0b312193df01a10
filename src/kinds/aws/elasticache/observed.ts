/* What the reads of several kinds share. */
import type { ElastiCache, Event, SourceType } from "@aws-sdk/client-elasticache";
import { fromTagList, type State, type Tags, Unavailable, unless, unlessDenied } from "moorline";

export interface WithEvents {
  /** The latest events of the last 14 days. */
  Events?: Event[];
}

const EVENT_MINUTES = 14 * 24 * 60;

/** The codes with which ElastiCache withholds the tags of a resource that is not available. */
const TAGS_WITHHELD = [
  "CacheClusterNotFoundFault",
  "InvalidReplicationGroupStateFault",
  "InvalidServerlessCacheSnapshotStateFault",
  "InvalidServerlessCacheStateFault",
  "ReplicationGroupNotFoundFault",
  "ServerlessCacheNotFoundFault",
  "ServerlessCacheSnapshotNotFoundFault",
  "SnapshotNotFoundFault",
  "UserGroupNotFoundFault",
  "UserNotFoundFault",
];

const STATES: Record<string, State> = {
  active: "ready",
  available: "ready",
  "create-failed": "failed",
  deleted: "deleting",
  deleting: "deleting",
  failed: "failed",
  "incompatible-network": "failed",
  "restore-failed": "failed",
};

/** The API's reference has the states of serverless caches in upper case, and its replies in lower case. */
export function stateOf(status = "unknown"): { state: State; note?: string } {
  const state = STATES[status.toLowerCase().replace("_", "-")] ?? "busy";
  return { state, note: state === "ready" ? undefined : `ElastiCache shows the state ${status}` };
}

/** In these states a resource holds no data of its own, and ElastiCache takes no edit of it. */
const WITHOUT_DATA = /^(creating|deleting|deleted|((create|restore)[-_])?failed)$/i;

/**
 * Withheld tags may be "not found", which must pass neither for the resource's absence nor for that of its owner.
 * A resource with data could otherwise be adopted or deleted while it is another cluster's.
 */
export async function readTags(client: ElastiCache, arn?: string, status = "unknown"): Promise<Tags> {
  const reply = await unless(TAGS_WITHHELD, client.listTagsForResource({ ResourceName: arn }));
  if (reply === undefined && !WITHOUT_DATA.test(status))
    throw new Unavailable(
      `ElastiCache shows the state ${status}, and withholds the tags that say whose the resource is`,
      "CloudBusy",
    );
  return fromTagList(reply?.TagList);
}

export async function readEvents(client: ElastiCache, SourceType: SourceType, name?: string): Promise<WithEvents> {
  const request = { SourceType, SourceIdentifier: name, Duration: EVENT_MINUTES, MaxRecords: 20 };
  return { Events: (await unlessDenied(client.describeEvents(request)))?.Events };
}

/** A creation time counts as a uid only once the create is done, since the API does not say that it is fixed before. */
export function uidOf(created?: Date, status?: string): Date | undefined {
  return status?.toLowerCase() === "creating" ? undefined : created;
}
