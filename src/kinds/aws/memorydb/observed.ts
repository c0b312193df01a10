/* What the reads of several kinds share. */
import type { Event, MemoryDB, SourceType } from "@aws-sdk/client-memorydb";
import { fromTagList, type State, type Tags, Unavailable, unless, unlessDenied } from "moorline";

export interface WithEvents {
  /** The latest events of the last 14 days. */
  Events?: Event[];
}

const EVENT_MINUTES = 14 * 24 * 60;

/** The codes with which MemoryDB may withhold the tags of a resource that is not available. */
const TAGS_WITHHELD = [
  "ACLNotFoundFault",
  "ClusterNotFoundFault",
  "InvalidClusterStateFault",
  "SnapshotNotFoundFault",
  "UserNotFoundFault",
];

const STATES: Record<string, State> = {
  active: "ready",
  available: "ready",
  "create-failed": "failed",
  deleting: "deleting",
  failed: "failed",
};

export function stateOf({ Status = "unknown" }: { Status?: string }): { state: State; note?: string } {
  const state = STATES[Status] ?? "busy";
  return { state, note: state === "ready" ? undefined : `MemoryDB shows the state ${Status}` };
}

/** Withheld tags may be "not found", which must pass neither for the resource's absence nor for that of its owner. */
export async function readTags(client: MemoryDB, resource: { ARN?: string; Status?: string }): Promise<Tags> {
  const reply = await unless(TAGS_WITHHELD, client.listTags({ ResourceArn: resource.ARN }));
  if (reply === undefined && stateOf(resource).state === "ready")
    throw new Unavailable("MemoryDB shows the resource, but not yet its tags", "CloudError");
  return fromTagList(reply?.TagList);
}

export async function readEvents(client: MemoryDB, SourceType: SourceType, SourceName?: string): Promise<WithEvents> {
  const request = { SourceType, SourceName, Duration: EVENT_MINUTES, MaxResults: 20 };
  return { Events: (await unlessDenied(client.describeEvents(request)))?.Events };
}
