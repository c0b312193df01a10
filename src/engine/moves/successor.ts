import { CloudError, Terminal } from "../../kind/errors.ts";
import type { Id, Kind } from "../../kind/kind.ts";
import { asJsonObject, canonical, getPath, sameJson, withPath } from "../../util/json.ts";
import { describeObject } from "../../util/object.ts";
import type { ReadContext } from "../context.ts";
import { claimOf, effectivePolicy, hasInheritedFinalizer, type ManagedObject } from "../managed-object.ts";
import { readResource, restsOnUnknown } from "../observe/observe.ts";
import type { Connection, Peer } from "../ports.ts";
import { resolveWithoutSecrets } from "../resolve/resolve.ts";
import { blocked, type Result } from "../result.ts";
import { addressOf, type Claim, identityOf, isOwning, supersedes } from "../state/claim.ts";

/** What becomes of a resource whose owner is being deleted. */
export interface Succession {
  /** The object that has already inherited the resource. */
  done?: Peer;
  /** The object that inherits the resource now. */
  successor?: Peer;
  /** Why we cannot tell yet whether an object inherits the resource. */
  undecided?: Result;
  /** The objects that name the resource, but may not inherit it. */
  ineligible: Peer[];
}

export const AWAITING_SUCCESSOR = "AwaitingSuccessor";

/** `maybe` if the answer depends on a reference, a Namespace or credentials that cannot be read yet. */
type Naming = "yes" | "maybe" | "no";

interface Resource {
  claim: Claim;
  identity: string;
  connect(): Promise<Connection>;
}

/** Looks for a live object that names the resource of this one, which is being deleted. */
export async function findSuccessor(context: ReadContext, claim: Claim): Promise<Succession> {
  const { kind, ports, askedAt } = context;
  const succession: Succession = { ineligible: [] };
  if (claim.id === undefined) return succession;
  const resource = { claim, identity: identityOf(kind, claim, claim.id), connect: () => ports.connect(claim.region) };
  const peers = await ports.cluster.contenders(resource.identity, askedAt);
  const done = peers.find((peer) => hasInherited(peer, claim));
  if (done) return { ...succession, done };
  for (const cached of byPrecedence(context.managed, peers.filter(isLive))) {
    const naming = await namingOf(context, resource, cached).catch(async (error: unknown): Promise<Naming> => {
      // The error is ignored for a peer that could not inherit anyway: another tenant's may name a resource that we can
      // never read.
      if ((await fitnessOf(context.managed, resource, await cached.reread())) === "no") return "no";
      throw error;
    });
    if (naming === "no") continue;
    // The commit that removes the owner may also change the policy or the role of the peer's Namespace.
    const peer = await cached.reread();
    const fitness = await fitnessOf(context.managed, resource, peer);
    if (naming === "yes" && fitness === "yes") return { ...succession, successor: peer, undecided: undefined };
    if (fitness !== "no") succession.undecided ??= awaitPeer(context.managed, peer);
    else if (naming === "yes") succession.ineligible.push(peer);
  }
  return succession;
}

function hasInherited({ kind, managed }: Peer, claim: Claim): boolean {
  const theirs = claimOf(kind, managed);
  return theirs !== undefined && isOwning(theirs, managed.cluster) && supersedes(theirs, claim);
}

function isLive({ managed }: Peer): boolean {
  return !managed.deleting && !managed.namespaceTerminating;
}

/**
 * A peer whose `moved-from` names the owner goes first, then one in the owner's namespace. Every process gets the same
 * order.
 */
function byPrecedence(owner: ManagedObject, peers: Peer[]): Peer[] {
  const rank = ({ managed }: Peer): string =>
    `${Number(managed.movedFrom !== addressOf(owner))} ${Number(managed.namespace !== owner.namespace)} ${addressOf(managed)}`;
  return peers.toSorted((one, other) => (rank(one) < rank(other) ? -1 : 1));
}

/** Whether the peer is the owner under another name: its new name, or an earlier one that was re-created. */
function isRenamed(owner: ManagedObject, claim: Claim, { managed }: Peer): boolean {
  const address = addressOf(managed);
  const wasOurs = managed.namespace === owner.namespace || claim.formerly?.includes(address) === true;
  return (
    managed.kind === owner.kind && (managed.movedFrom === addressOf(owner) || (owner.movedFrom === address && wasOurs))
  );
}

/** Whether the peer may inherit. If its Namespace cannot be read, we cannot know its policy. */
async function fitnessOf(owner: ManagedObject, resource: Resource, peer: Peer): Promise<Naming> {
  if (peer.managed.suspended?.state === "error") return "maybe";
  return mayInherit(owner, resource.claim, peer) ? sharesCredentials(resource, peer) : "no";
}

function mayInherit(owner: ManagedObject, claim: Claim, peer: Peer): boolean {
  const { settings, namespace, suspended } = peer.managed;
  const { value, level } = settings.ifExists;
  const theirs = claimOf(peer.kind, peer.managed);
  if (!isLive(peer) || (theirs && theirs.cluster !== owner.cluster)) return false;
  // An invalid annotation may be the very one that was meant to lift a `skip`.
  if (effectivePolicy(settings, theirs) === "skip" && suspended?.state !== "terminal") return false;
  if (isRenamed(owner, claim, peer) || theirs?.movedTo !== undefined) return true;
  if (value === "skip") return false;
  const consents = settings.adoption !== undefined || value !== "refuse" || hasInheritedFinalizer(peer.managed);
  return consents || (namespace === owner.namespace && level === "operator");
}

async function namingOf(context: ReadContext, resource: Resource, peer: Peer): Promise<Naming> {
  const { kind, managed } = peer;
  const isOurs = (id: Id | undefined): boolean =>
    id !== undefined && identityOf(kind, resource.claim, id) === resource.identity;
  const theirs = claimOf(kind, managed);
  if (theirs && theirs.stage !== "closed") return isOurs(theirs.id) ? "yes" : "no";
  if (isRenamed(context.managed, resource.claim, peer)) return "yes";
  const { api } = await resource.connect();
  const mayRead = (key: Id): boolean =>
    managed.settings.policy !== "skip" && mayStandFor(key, resource.claim.id ?? {}, context, api);
  const namesOurs = async (key: Id | undefined): Promise<boolean> =>
    isOurs(key) || (key !== undefined && mayRead(key) && isOurs((await readResource(kind, api, key))?.id));
  return (await unlessInvalid(kind, () => namingBySpec(context, api, peer, namesOurs))) ?? "no";
}

/** Returns nothing if a part of the peer's manifest is invalid. The other parts may still name the resource. */
async function unlessInvalid<Value>(kind: Kind, work: () => Promise<Value | undefined>): Promise<Value | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Terminal || (error instanceof CloudError && kind.classify(error) === "terminal"))
      return undefined;
    throw error;
  }
}

/**
 * Whether `key` could name the resource `id`: as a unique name for a cloud-assigned id, like a security group's, or in
 * another spelling.
 */
export function mayStandFor(key: Id, id: Id, owner: Pick<Peer, "kind" | "managed">, api: unknown): boolean {
  const spelling = (names: Id): string => canonical(names).toLowerCase();
  if (!sameJson(Object.keys(key).sort(), Object.keys(id).sort()) || spelling(key) === spelling(id)) return true;
  if (owner.kind.createRecovery !== "key") return false;
  const shown = keyShown(owner, id, api);
  return shown === undefined || spelling(key) === spelling(shown);
}

/**
 * The unique key of the owner's resource, as last read. If it was never read, the spec's key counts only where it is the
 * very id, since the spec may have been edited.
 */
function keyShown({ kind, managed }: Pick<Peer, "kind" | "managed">, id: Id, api: unknown): Id | undefined {
  const { observed } = managed.status;
  try {
    const key = kind.idFromSpec(api, observed ? asJsonObject(observed) : managed.spec);
    return observed || sameJson(key, id) ? key : undefined;
  } catch (error) {
    if (error instanceof Terminal) return undefined;
    throw error;
  }
}

/**
 * Whether the peer's spec names the resource. If a parent is renamed together with its children, their references stay
 * unresolved until the old parent has gone. The answer is then `maybe` if the owner's own values would complete the
 * name.
 */
async function namingBySpec(
  { managed: owner, ports: { cluster } }: ReadContext,
  api: unknown,
  { kind: general, managed }: Peer,
  isOurs: (key: Id | undefined) => Promise<boolean>,
): Promise<Naming> {
  const specialized = general.specialize?.(managed.spec, [], [], managed.version) ?? general;
  const kind =
    (await unlessInvalid(specialized, async () => specialized.withSchema?.(api, managed.spec))) ?? specialized;
  if (kind.withSchema) return "no";
  const resolved = await resolveWithoutSecrets(kind, managed, cluster);
  const { adoptionFields } = managed.settings;
  const adoptsOurs = async (): Promise<boolean | undefined> =>
    adoptionFields && isOurs(await kind.idFromAdoptionFields(api, adoptionFields, resolved.spec));
  if (await unlessInvalid(kind, adoptsOurs)) return "yes";
  const named = await unlessInvalid(kind, async () => kind.resolveNames?.(api, resolved.spec));
  const id = kind.idFromSpec(api, named ?? resolved.spec);
  if (id && !restsOnUnknown({ kind, resolved }, api, id)) return (await isOurs(id)) ? "yes" : "no";
  const ours = (leaf: string): ReturnType<typeof getPath> =>
    getPath(owner.status, `observed.${leaf}`) ?? getPath(owner.spec, leaf);
  const guessed = resolved.unknowns.reduce((spec, { leaf }) => withPath(spec, leaf, ours(leaf)), resolved.spec);
  return resolved.unknowns.length > 0 && (await isOurs(kind.idFromSpec(api, guessed))) ? "maybe" : "no";
}

/** Only a peer with the same credentials may inherit, since they are the boundary between tenants. */
async function sharesCredentials({ connect }: Resource, peer: Peer): Promise<Naming> {
  const [ours, theirs] = [await connect(), await peer.connect().catch(() => undefined)];
  if (theirs === undefined) return "maybe";
  const sameScope = ours.scope.account === theirs.scope.account && ours.scope.region === theirs.scope.region;
  return sameScope && ours.principal === theirs.principal ? "yes" : "no";
}

function awaitPeer({ vocabulary }: ManagedObject, { managed }: Peer): Result {
  return blocked(
    AWAITING_SUCCESSOR,
    `Deletion waits: ${describeObject(managed)} may want this resource, and its references or credentials are not ready`,
    `Make those ready, or delete that object. To keep the resource, set ${vocabulary.retain}`,
  );
}
