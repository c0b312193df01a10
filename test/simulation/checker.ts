import {
  annotation,
  claimsOf,
  consents,
  forbidsDeletion,
  forbidsWrites,
  hasOurFinalizer,
  IF_EXISTS,
  isReady,
  nameOf,
  OTHER_FINALIZER,
  SECRET_TEXT,
  TAKE_OVER,
} from "./facts.ts";
import type { Commit } from "./model-api.ts";
import { hasSize, LONGEST_LAG, OWNER_TAG, type Resource, type Version } from "./model-cloud.ts";
import { type CloudCall, GROUP, pluralOf, type Session } from "./model-kinds.ts";
import { CLUSTER, type Replica } from "./replica.ts";
import type { Simulation } from "./simulation.ts";

/** Watches every write on either side, and fails the run at the first that breaks a promise. */
export class Checker {
  violation: string | undefined;
  /** Every version of every object, by collection and name. A deletion is a version without an object. */
  private readonly histories = new Map<string, { at: number; object }[]>();
  private readonly lastRead = new WeakMap<Session, number>();
  private readonly matchingReads = new Set<string>();
  /** Names whose user consented to adoption at some time, or brought a claim from a backup. */
  private readonly entitled = new Set<string>();
  /** UIDs whose resources may stand without them: by policy, or since the user destroyed the record of them. */
  private readonly excused = new Set<string>();
  /** UIDs of vault objects that a kept resource needs. */
  private readonly needed = new Set<string>();

  constructor(private readonly simulation: Simulation) {}

  fail(violation: string) {
    this.violation ??= violation;
  }

  logged(text: string) {
    if (text.includes(SECRET_TEXT)) this.fail("a secret was shown");
  }

  saw(session: Session, { kind }: Resource, { state, fields }: Version) {
    this.lastRead.set(session, this.simulation.time.elapsed);
    const { metadata, spec } = session.object;
    const watching = forbidsWrites(session.object, session.namespace) || this.wasWatcher(session.object);
    if (state === "live" && (watching || hasSize(kind, fields, spec.size))) {
      this.matchingReads.add(`${metadata.uid} ${metadata.generation}`);
    }
  }

  /** A write is judged as it leaves the process: nobody can call it back after that. */
  sending(replica: Replica, kind: string, session: Session, { action, resource }: CloudCall) {
    const { object, namespace } = session;
    if (!this.simulation.mayLead(replica)) this.fail("a process wrote while another led");
    if (forbidsWrites(object, namespace)) this.fail("a write went against the policy");
    if (resource) this.checkOwnership(kind, session, resource);
    if (action === "delete") this.checkDeletion(kind, session);
  }

  committed({ collection, actor, before, after }: Commit) {
    const latest = after ?? before;
    if (collection === "leases") return;
    if (actor !== "user") this.logged(JSON.stringify(latest));
    if (collection === "events") return;
    this.historyOf(collection, latest).push({ at: this.simulation.time.elapsed, object: after });
    if (actor === "user") this.userWrote(collection, before, after);
    else this.operatorWrote(collection, before, after);
    this.checkTraceability();
  }

  /** Each resource that we made is its creator's only one, and can be found from a finalizer and a claim. */
  checkTraceability() {
    const creators = new Set<string>();
    for (const { kind, id, now } of this.simulation.cloud.resources.values()) {
      const { state, origin, tags } = now;
      if (state !== "live" || origin?.name === undefined || this.excused.has(origin.by)) continue;
      if (tags[OWNER_TAG] && !tags[OWNER_TAG].match(`^(created|adopted):${CLUSTER}/${origin.name}$`)) continue;
      if (creators.has(origin.by)) this.fail("an object has two resources");
      creators.add(origin.by);
      const traces = (object) =>
        claimsOf(object).some(
          (claim) => claim.stage !== "closed" && (claim.id?.id === id || claim.token === origin.token),
        );
      const tracer = this.simulation.api.all(pluralOf(kind)).find(traces);
      if (!tracer) this.fail("a resource cannot be traced from any object");
      else if (tracer.metadata.uid === origin.by && !hasOurFinalizer(tracer) && !this.wasReplaced(kind, tracer))
        this.fail("a resource has no finalizer");
    }
  }

  private userWrote(collection: string, before, after) {
    if (after && (consents(after) || (!before && hasOurFinalizer(after))))
      this.entitled.add(`${collection} ${nameOf(after)}`);
    if (!before) return;
    const [claim, mirror] = claimsOf(before);
    const wipesOnlyRecord = claim && claimsOf(after).length < claimsOf(before).length && claim.at !== mirror?.at;
    if (wipesOnlyRecord || (!after && claim) || (after?.metadata.deletionTimestamp && !hasOurFinalizer(after)))
      this.letGo(collection, before);
    if (after && annotation(before, "moorline.dev/keeps") !== annotation(after, "moorline.dev/keeps"))
      this.needed.delete(before.metadata.uid);
  }

  private operatorWrote(collection: string, before, after) {
    const { uid, generation, finalizers } = before.metadata;
    if (finalizers?.includes(OTHER_FINALIZER) && !after?.metadata.finalizers?.includes(OTHER_FINALIZER))
      this.fail("another's finalizer was removed");
    if (after && isReady(after) && !this.matchingReads.has(`${uid} ${generation}`))
      this.fail("Ready rests on no read of this generation");
    if (!hasOurFinalizer(before) || hasOurFinalizer(after)) return;
    if (!before.metadata.deletionTimestamp) this.fail("the finalizer of a living object was removed");
    // The Namespace that the pass acted on came from a cache, and may be any that has ever stood.
    const namespaces = this.since("namespaces", { metadata: { name: before.metadata.namespace } }, 0);
    const byPolicy = namespaces.some((namespace) => forbidsDeletion(before, namespace));
    if (
      byPolicy ||
      this.wasProtectedAdoption(collection, before) ||
      this.definitionOf(collection)?.metadata.deletionTimestamp
    )
      this.letGo(collection, before);
    const vault =
      before.spec.vaultRef &&
      this.simulation.api.get("vaults", before.spec.vaultRef.from.name, before.metadata.namespace);
    const uses = vault?.status?.id !== undefined && before.status?.observed?.vault === vault.status.id;
    if (
      uses &&
      namespaces.every((namespace) => forbidsDeletion(before, namespace)) &&
      !this.wasReplaced("Vault", vault)
    )
      this.needed.add(vault.metadata.uid);
  }

  /** Whatever the object created or claimed may now outlive it. */
  private letGo(collection: string, object) {
    this.excused.add(object.metadata.uid);
    const kind = this.simulation.kinds.find((candidate) => pluralOf(candidate) === collection);
    for (const { id } of claimsOf(object).filter((claim) => claim.id && claim.stage !== "closed")) {
      const creator = kind && this.simulation.cloud.resource(kind, id.id).now.origin?.by;
      if (creator) this.excused.add(creator);
    }
  }

  /** The write must be right for some state of the resource that the pass's last read could have shown. */
  private checkOwnership(kind: string, session: Session, resource: Resource) {
    const readAt = this.lastRead.get(session);
    if (readAt === undefined) return this.fail("a resource was written unread");
    const mayWrite = (version: Version) => version.state !== "absent" && this.mayWrite(kind, session.object, version);
    if (!resource.since(readAt - LONGEST_LAG).some(mayWrite)) this.fail("a write reached a resource that is not ours");
  }

  private mayWrite(kind: string, object, { origin, tags }: Version) {
    const [, state, cluster, name] = /^(\w+):([^/]+)\/(.+)$/.exec(tags[OWNER_TAG] ?? "") ?? [];
    if (cluster === CLUSTER && name === nameOf(object)) return true;
    if (cluster ? cluster !== CLUSTER && state !== "released" : origin?.by === "other cluster")
      return annotation(object, TAKE_OVER) !== undefined;
    if (origin?.name === nameOf(object) || (!cluster && this.excused.has(origin?.by ?? ""))) return true;
    return this.entitled.has(`${pluralOf(kind)} ${nameOf(object)}`);
  }

  /** Each thing that allows a delete must have been true on the API server at some time since the pass's last read. */
  private checkDeletion(kind: string, session: Session) {
    const since = this.lastRead.get(session) ?? 0;
    const { uid, namespace, name } = session.object.metadata;
    const versions = this.since(pluralOf(kind), session.object, since).filter(
      (object) => object?.metadata.uid === uid && object.metadata.deletionTimestamp,
    );
    const namespaces = this.since("namespaces", { metadata: { name: namespace } }, since);
    const isFree = (object) => !object || namespaces.some((each) => !forbidsDeletion(object, each));
    const definitions = this.since(
      "customresourcedefinitions",
      { metadata: { name: `${pluralOf(kind)}.${GROUP}` } },
      since,
    );
    if (versions.length === 0) this.fail("a delete was sent for an object that is not being deleted");
    else if (!versions.some(isFree)) this.fail("a delete went against the policy");
    if (definitions.every((definition) => definition.metadata.deletionTimestamp))
      this.fail("a delete was sent while the CRD was being deleted");
    if (kind !== "Vault") return;
    const dependants = ["nameds", "plains"].flatMap((collection) =>
      this.simulation.api.all(collection).map((object) => this.since(collection, object, since)),
    );
    const keeps = (object) =>
      object?.metadata.namespace === namespace && object.spec.vaultRef?.from.name === name && !isFree(object);
    if (this.needed.has(uid) || dependants.some((history) => history.every(keeps)))
      this.fail("a kept resource lost its vault");
  }

  private wasWatcher(object) {
    return (
      annotation(object, IF_EXISTS) === "skip" || claimsOf(object).some((claim) => claim.ifExists?.value === "skip")
    );
  }

  private wasProtectedAdoption(collection: string, object) {
    const protects = (version) => ["skip", "detach-on-delete"].includes(annotation(version, IF_EXISTS) ?? "");
    return (
      claimsOf(object).some(({ state }) => state !== "created") && this.since(collection, object, 0).some(protects)
    );
  }

  private wasReplaced(kind: string, object) {
    return this.simulation.user.replaced.has(`${kind} ${object.metadata.uid}`);
  }

  private definitionOf(collection: string) {
    return this.simulation.api.get("customresourcedefinitions", `${collection}.${GROUP}`);
  }

  private historyOf(collection: string, { metadata }) {
    const key = `${collection} ${metadata.namespace} ${metadata.name}`;
    const history = this.histories.get(key) ?? [{ at: Number.NEGATIVE_INFINITY, object: undefined }];
    this.histories.set(key, history);
    return history;
  }

  /** The versions under an object's name that have stood at some time since then. */
  private since(collection: string, object, time: number) {
    const history = this.historyOf(collection, object);
    return history.slice(history.findLastIndex(({ at }) => at <= time)).map((version) => version.object);
  }
}
