import {
  ANY_CLUSTER,
  type Claimant,
  isOfAnotherKind,
  namesClaimant,
  type Owner,
  parseOwner,
} from "../../kind/owner-tag.ts";
import { hasInheritedFinalizer } from "../managed-object.ts";
import type { PlanInput } from "../plan/input.ts";
import type { ClusterView } from "../ports.ts";
import { isOwning, parseAddress } from "../state/claim.ts";
import { withoutSuffix } from "../state/one-time-permissions.ts";
import type { FoundResource } from "./observe.ts";

/**
 * The owner tag, with its relation to this object:
 * - `self`: it names this object;
 * - `former`: it names an object whose resource has moved to this one;
 * - `released`: it was released, or names an object of this cluster that no longer exists;
 * - `object`: it names another object of this cluster;
 * - `cluster`: it names another cluster.
 */
export interface TagOwner extends Owner {
  relation: "self" | "former" | "released" | "object" | "cluster";
}

type Resource = Pick<FoundResource, "id" | "source" | "observedState">;

/** Whether the tag names the object, by its present name or an earlier one. */
export function isOwnTag(tagOwner: TagOwner | undefined): tagOwner is TagOwner {
  return tagOwner?.relation === "self" || tagOwner?.relation === "former";
}

/** The former objects that the owner tag may still name. `moved-from` counts only until this object owns a resource. */
export function formerOwners({ managed, claim }: PlanInput): Claimant[] {
  const { cluster, movedFrom } = managed;
  const addresses = claim && isOwning(claim, cluster) ? (claim.formerly ?? []) : [movedFrom ?? []].flat();
  return addresses.map((address) => ({ cluster, ...parseAddress(address) }));
}

/** Whose the resource is, by its own tag, or by its parent's if it takes none. */
export async function findOwner(
  input: PlanInput,
  api: unknown,
  cluster: ClusterView,
  resource: Resource,
): Promise<Pick<FoundResource, "tagOwner" | "ownsParent">> {
  const { kind, managed } = input;
  if (kind.tagging) {
    const value = resource.observedState.tags?.[kind.tagging.ownerKey];
    return value ? { tagOwner: await tagOwnerOf(input, cluster, parseOwner(value)) } : {};
  }
  const value = await kind.readParentOwner?.(api, resource.id, resource.observedState);
  const owner = value ? parseOwner(value) : undefined;
  if (owner === undefined || owner.state === "released") return {};
  if (owner.cluster === managed.cluster || managed.cluster === ANY_CLUSTER) return { ownsParent: true };
  const follows = isNewToUs(input, resource) || hasLostParent(input, cluster, owner.cluster);
  // The name in the tag is that of the parent's object, so it is left out of messages about this resource.
  return follows ? { tagOwner: { ...owner, namespace: "", name: "", relation: "cluster" } } : {};
}

async function tagOwnerOf(input: PlanInput, cluster: ClusterView, owner: Owner): Promise<TagOwner> {
  const { managed, claim } = input;
  if (namesClaimant(owner, managed)) return { ...owner, relation: "self" };
  const isFormer = formerOwners(input).some((former) => namesClaimant(owner, former));
  if (isFormer && claim && isOwning(claim, managed.cluster)) return { ...owner, relation: "former" };
  if (owner.state !== "released" && owner.cluster !== managed.cluster && !isFormer)
    return { ...owner, relation: "cluster" };
  if (owner.state !== "released" && (isOfAnotherKind(owner.name) || (await cluster.exists(owner))))
    return { ...owner, relation: "object" };
  return { ...owner, relation: isFormer ? "former" : "released" };
}

function isNewToUs({ managed, claim }: PlanInput, { source, observedState }: Resource): boolean {
  if (claim === undefined) return !hasInheritedFinalizer(managed);
  const isAnother = claim.uid !== undefined && observedState.uid !== undefined && claim.uid !== observedState.uid;
  return !isOwning(claim, managed.cluster) || source !== "claim" || isAnother;
}

/**
 * Whether the other cluster has taken this resource's parent from us, and so the resource too. It has not if we took
 * the resource itself from that cluster.
 */
function hasLostParent({ claim }: PlanInput, cluster: ClusterView, other: string): boolean {
  const wasTaken = claim?.takenOver !== undefined && withoutSuffix(claim.takenOver) === other;
  return claim?.ownsParent === true || (!wasTaken && cluster.parents().some(({ lostTo }) => lostTo === other));
}
