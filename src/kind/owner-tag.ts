import { digest } from "../util/text.ts";

const STATES = ["created", "adopted", "released"] as const;
const MAX_TAG = 256;
const HASHED = "sha256:";

/** Stands for the cluster's name where that is not known. No real name has this character. */
export const ANY_CLUSTER = "*";

/** The object that a claim or an owner tag names. */
export interface Claimant {
  cluster: string;
  namespace: string;
  name: string;
}

export type OwnerState = (typeof STATES)[number];

/** The value of the owner tag: `STATE:CLUSTER/NAMESPACE/NAME`. */
export interface Owner extends Claimant {
  state: OwnerState;
}

/** The object's name as the tag has it: hashed, if it might not fit. */
export function taggedName({ cluster, namespace, name }: Claimant): string {
  const fits = `released:${cluster}/${namespace}/${name}`.length <= MAX_TAG;
  return fits ? name : HASHED + digest(name);
}

export function isHashedName(name: string): boolean {
  return name.startsWith(HASHED);
}

/** The name in a tag is of an object of another kind, such as `AwsResource:logs`. Such an object is assumed to exist. */
export function isOfAnotherKind(name: string): boolean {
  return name.includes(":") && !isHashedName(name);
}

export function formatOwner(state: OwnerState, claimant: Claimant): string {
  return `${state}:${claimant.cluster}/${claimant.namespace}/${taggedName(claimant)}`;
}

/** Every value of the tag that names the claimant. */
export function ownerValues(claimant: Claimant): string[] {
  return STATES.map((state) => formatOwner(state, claimant));
}

/** A value that we cannot parse is read as another cluster's name, so the resource is never taken to be unowned. */
export function parseOwner(value: string): Owner {
  const [, word, cluster = "", namespace = "", name = ""] = /^(\w+):(.+)\/([^/]+)\/([^/]+)$/.exec(value) ?? [];
  const state = STATES.find((known) => known === word);
  return state ? { state, cluster, namespace, name } : { state: "adopted", cluster: value, namespace: "", name: "" };
}

export function namesClaimant(owner: Owner, claimant: Claimant): boolean {
  const cluster = claimant.cluster === ANY_CLUSTER ? owner.cluster : claimant.cluster;
  const name = taggedName({ ...claimant, cluster });
  return owner.cluster === cluster && owner.namespace === claimant.namespace && owner.name === name;
}

/** The values among `ownerValues` that this value of the tag matches. */
export function spellingsOf(value: string): string[] {
  const owner = parseOwner(value);
  return [...new Set([value, formatOwner(owner.state, { ...owner, cluster: ANY_CLUSTER })])];
}
