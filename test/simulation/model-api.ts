import { sameJson } from "../../src/util/json.ts";

export interface ModelRequest {
  method: string;
  path: string;
  body?: string;
  contentType?: string;
}

export interface Commit {
  collection: string;
  actor: string;
  before?;
  after?;
}

export interface Subscriber {
  event(event: { type: string; object: object }): void;
}

const PATH = /^\/(?:api\/v1|apis\/[^/]+\/[^/]+)(?:\/namespaces\/([^/]+))?\/([^/]+)(?:\/([^/]+))?(\/status)?$/;

class Refusal {
  constructor(
    readonly code: number,
    readonly message: string,
  ) {}
}

function merge(target, patch) {
  if (typeof patch !== "object" || Array.isArray(patch)) return patch;
  const merged = { ...target };
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) delete merged[name];
    else merged[name] = merge(merged[name], value);
  }
  return merged;
}

/** The API server stores no empty list or map in metadata. */
function tidy({ finalizers, annotations, ...metadata }) {
  return {
    ...metadata,
    ...(finalizers?.length && { finalizers }),
    ...(annotations && Object.keys(annotations).length > 0 && { annotations }),
  };
}

export function parseAddress(path: string) {
  const [location = "", search] = path.split("?");
  const [, namespace, collection = "", name, status] = PATH.exec(location) ?? [];
  const query = search ? Object.fromEntries(new URLSearchParams(search)) : {};
  return { namespace, collection, name, status: status !== undefined, query };
}

/**
 * As much of the Kubernetes API server as the operator relies on. `api-contract.test.ts` holds it to the real one.
 * Stored objects are never mutated.
 */
export class ModelApi {
  onCommit: (commit: Commit) => void = () => {};
  /** Says why the API server would refuse to store the object, if it would. */
  validate: (write: Omit<Commit, "actor">) => string | undefined = () => undefined;
  private readonly collections = new Map<string, Map<string, object>>();
  private readonly subscribers = new Map<Subscriber, ReturnType<typeof parseAddress>>();
  private readonly pages = new Map<string, { rest: object[]; resourceVersion: string }>();
  private history: { collection: string; type: string; object }[] = [];
  private version = 1;
  private compactedAt = 0;

  get(collection: string, name: string, namespace = "") {
    return this.collections.get(collection)?.get(`${namespace}/${name}`);
  }

  all(collection: string) {
    return [...(this.collections.get(collection)?.values() ?? [])];
  }

  /** Ends every watch, and forgets the history that they could resume from. */
  compact() {
    this.compactedAt = this.version;
    this.history = [];
    for (const subscriber of [...this.subscribers.keys()]) this.expire(subscriber);
  }

  bookmark() {
    return { type: "BOOKMARK", object: { metadata: { resourceVersion: String(this.version) } } };
  }

  /** Returns a function that ends the watch. */
  watch(path: string, subscriber: Subscriber) {
    const address = parseAddress(path);
    const since = Number(address.query.resourceVersion);
    this.subscribers.set(subscriber, address);
    if (since < this.compactedAt) this.expire(subscriber);
    else
      for (const change of this.history)
        if (Number(change.object.metadata.resourceVersion) > since) this.deliver(subscriber, change);
    return () => this.subscribers.delete(subscriber);
  }

  handle(request: ModelRequest, actor = "user") {
    try {
      return { status: request.method === "POST" ? 201 : 200, body: this.carryOut(request, actor) };
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      return { status: refusal.code, body: { kind: "Status", ...refusal } };
    }
  }

  private carryOut({ method, path, body, contentType }: ModelRequest, actor: string) {
    const address = parseAddress(path);
    const { collection, namespace, name } = address;
    const input = body && JSON.parse(body);
    if (method === "POST") return this.create(collection, namespace, input, actor);
    if (name === undefined) return this.list(address);
    const before = this.get(collection, name, namespace);
    if (!before) throw new Refusal(404, `${collection} "${name}" not found`);
    if (method === "GET") return before;
    if (method === "DELETE") return this.delete(collection, before, actor);
    const patched =
      method === "PUT"
        ? input
        : contentType?.includes("json-patch")
          ? applyOperations(before, input)
          : merge(before, input);
    if (patched.metadata.resourceVersion !== before.metadata.resourceVersion)
      throw new Refusal(409, "the object has been modified");
    return this.update(
      collection,
      before,
      address.status ? { ...before, status: patched.status } : { ...patched, status: before.status },
      actor,
    );
  }

  private list(address: ReturnType<typeof parseAddress>) {
    const { limit = Number.POSITIVE_INFINITY, continue: token } = address.query;
    const matching = () => this.all(address.collection).filter((object) => matches(address, object));
    const { rest, resourceVersion } = this.pages.get(token ?? "") ?? {
      rest: matching(),
      resourceVersion: String(this.version),
    };
    const next = rest.length > Number(limit) ? `page-${this.pages.size}` : undefined;
    if (next) this.pages.set(next, { rest: rest.slice(Number(limit)), resourceVersion });
    return { metadata: { resourceVersion, continue: next }, items: rest.slice(0, Number(limit)) };
  }

  private create(collection: string, namespace: string | undefined, { status, ...object }, actor: string) {
    const name = object.metadata.name ?? `${object.metadata.generateName}${this.version}`;
    if (this.get(collection, name, namespace)) throw new Refusal(409, `${collection} "${name}" already exists`);
    const metadata = tidy({
      ...object.metadata,
      name,
      namespace,
      uid: `uid-${this.version}`,
      generation: 1,
      deletionTimestamp: undefined,
    });
    // A real CRD's status is filled in by the API server itself.
    const own = collection === "customresourcedefinitions" ? { status } : {};
    return this.commit(collection, undefined, { ...object, metadata, ...own }, actor);
  }

  private update(collection: string, before, wanted, actor: string) {
    const { uid, generation, deletionTimestamp, finalizers = [], namespace } = before.metadata;
    const edited = !sameJson(before.spec, wanted.spec);
    const after = {
      ...wanted,
      metadata: tidy({
        ...wanted.metadata,
        uid,
        namespace,
        deletionTimestamp,
        generation: generation + (edited ? 1 : 0),
      }),
    };
    if (deletionTimestamp && after.metadata.finalizers?.some((name) => !finalizers.includes(name))) {
      throw new Refusal(422, "no new finalizers can be added if the object is being deleted");
    }
    if (!deletionTimestamp || after.metadata.finalizers)
      return sameJson(before, after) ? before : this.commit(collection, before, after, actor);
    this.commit(collection, before, undefined, actor);
    return after;
  }

  private delete(collection: string, before, actor: string) {
    const { finalizers, deletionTimestamp, generation } = before.metadata;
    if (deletionTimestamp) return before;
    const metadata = { ...before.metadata, deletionTimestamp: "2030-01-01T00:00:00Z", generation: generation + 1 };
    return this.commit(collection, before, finalizers && { ...before, metadata }, actor);
  }

  private commit(collection: string, before, wanted, actor: string) {
    const invalid = wanted && this.validate({ collection, before, after: wanted });
    if (invalid) throw new Refusal(422, invalid);
    const latest = wanted ?? before;
    const object = { ...latest, metadata: { ...latest.metadata, resourceVersion: String(++this.version) } };
    const objects = this.collections.get(collection) ?? new Map();
    const key = `${object.metadata.namespace ?? ""}/${object.metadata.name}`;
    this.collections.set(collection, objects);
    if (wanted) objects.set(key, object);
    else objects.delete(key);
    const change = { collection, object, type: !wanted ? "DELETED" : before ? "MODIFIED" : "ADDED" };
    this.history.push(change);
    for (const subscriber of this.subscribers.keys()) this.deliver(subscriber, change);
    this.onCommit({ collection, actor, before, after: wanted && object });
    return object;
  }

  private deliver(subscriber: Subscriber, { collection, type, object }) {
    const address = this.subscribers.get(subscriber);
    if (address?.collection === collection && matches(address, object)) subscriber.event({ type, object });
  }

  private expire(subscriber: Subscriber) {
    this.subscribers.delete(subscriber);
    subscriber.event({ type: "ERROR", object: { code: 410, message: "too old resource version" } });
  }
}

/** Of label selectors, only one that asks for a key's presence is applied. */
function matches({ namespace, query }: ReturnType<typeof parseAddress>, { metadata }) {
  const [label] = /^[\w./-]+$/.exec(query.labelSelector ?? "") ?? [];
  return (
    (!label || label in (metadata.labels ?? {})) &&
    (!namespace || namespace === metadata.namespace) &&
    (!query.fieldSelector || query.fieldSelector === `metadata.name=${metadata.name}`)
  );
}

function applyOperations(object, operations) {
  const set = (target, [name, ...deeper], value) => ({
    ...target,
    [name]: deeper.length > 0 ? set(target[name], deeper, value) : value,
  });
  return operations.reduce((patched, { path, value }) => set(patched, path.split("/").slice(1), value), object);
}
