import { type Clock, SECOND, sleep } from "../util/clock.ts";
import { withDeadline } from "../util/deadline.ts";
import { asJsonObject, type JsonObject, nonEmptyString, parseJson } from "../util/json.ts";
import { ensure } from "../util/memo.ts";
import { type KubeObject, kindKey, type ResourceType } from "../util/object.ts";
import { messageOf, truncate } from "../util/text.ts";

import type { KubeRequest, KubeResponse, Transport } from "./transport.ts";
import { apiVersionOf } from "./types.ts";

/** A failed request. `status` is absent if there was no answer, so the request may have had its effect. */
export class KubeError extends Error {
  constructor(
    message: string,
    readonly status?: number,
    /** The API server asks not to be called again for this many milliseconds. */
    readonly retryAfter?: number,
  ) {
    super(message);
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof KubeError && error.status !== undefined && statuses.includes(error.status);
}

/** The objects of one type that a list or a watch asks for. */
export interface Selection {
  type: ResourceType;
  namespace?: string;
  name?: string;
  labelSelector?: string;
  metadataOnly?: boolean;
}

export interface Address {
  type: ResourceType;
  namespace?: string;
  name: string;
  metadataOnly?: boolean;
}

export interface WatchEvent {
  type: "ADDED" | "MODIFIED" | "DELETED" | "BOOKMARK";
  object: KubeObject;
}

interface Page {
  metadata: { resourceVersion: string; continue?: string };
  items: KubeObject[] | null;
}

interface Discovery {
  items?: {
    metadata: { name: string };
    versions?: { version: string; resources?: { responseKind?: { kind: string } }[] }[];
  }[];
}

const PAGE_SIZE = 500;
const REQUEST_TIMEOUT = 30 * SECOND;
const MAX_RETRY_AFTER = 300;

export class KubeClient {
  constructor(
    private readonly transport: Transport,
    private readonly clock: Clock,
    private readonly limits = { timeout: REQUEST_TIMEOUT, retries: true },
  ) {}

  /** For a caller with its own retry timing: each request is sent once, whatever `Retry-After` says. */
  withoutRetries(timeout: number): KubeClient {
    return new KubeClient(this.transport, this.clock, { timeout, retries: false });
  }

  async get(address: Address): Promise<KubeObject | undefined> {
    try {
      const accept = address.metadataOnly ? metadataFormat("PartialObjectMetadata") : undefined;
      return await this.call({ method: "GET", path: pathOf(address), accept });
    } catch (error) {
      if (hasStatus(error, 404)) return undefined;
      throw error;
    }
  }

  /**
   * Calls `take` page by page, so that the untrimmed objects are never all in memory. Returns the list's
   * resourceVersion.
   */
  async list(selection: Selection, take: (object: KubeObject) => void): Promise<string> {
    const accept = selection.metadataOnly ? metadataFormat("PartialObjectMetadataList") : undefined;
    const read = (token?: string): Promise<Page> => {
      const path = selectionPath(selection, { limit: String(PAGE_SIZE), continue: token });
      return this.call({ method: "GET", path, accept });
    };
    let page = await read();
    while (page.metadata.continue) {
      const { metadata, items } = page;
      // Request the next page first, so that the server encodes it while `take` runs on this one.
      [page] = await Promise.all([read(metadata.continue), sleep(this.clock, 0).then(() => items?.forEach(take))]);
    }
    page.items?.forEach(take);
    return page.metadata.resourceVersion;
  }

  /** The versions of every kind that has an API group, by `kindKey`. Returns nothing before Kubernetes 1.30. */
  async servedVersions(): Promise<Map<string, string[]> | undefined> {
    const accept = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json";
    const { items } = await this.call<Discovery>({ method: "GET", path: "/apis", accept });
    const served = new Map<string, string[]>();
    for (const { metadata, versions = [] } of items ?? []) {
      for (const { version, resources = [] } of versions) {
        for (const { responseKind } of resources)
          ensure(served, kindKey({ group: metadata.name, kind: responseKind?.kind ?? "" }), () => []).push(version);
      }
    }
    return items && served;
  }

  /** Ends when the server closes the stream. An ERROR event is thrown as a `KubeError`, like an HTTP error. */
  async *watch(
    selection: Selection,
    resourceVersion: string,
    seconds: number,
    signal: AbortSignal,
  ): AsyncGenerator<WatchEvent> {
    const query = { watch: "true", allowWatchBookmarks: "true", resourceVersion, timeoutSeconds: String(seconds) };
    const accept = selection.metadataOnly ? metadataFormat("PartialObjectMetadata") : undefined;
    const { body } = await this.open({ method: "GET", path: selectionPath(selection, query), accept, signal });
    let unfinished = "";
    for await (const chunk of body) {
      const lines = chunk.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      for (const line of lines.filter(Boolean)) {
        const event = JSON.parse(line);
        if (event.type === "ERROR") {
          const { message, code, details } = event.object;
          throw new KubeError(message, code, retryAfterOf(details?.retryAfterSeconds));
        }
        yield event;
      }
    }
  }

  create(type: ResourceType, namespace: string | undefined, object: object): Promise<KubeObject> {
    const body = JSON.stringify({ apiVersion: apiVersionOf(type), kind: type.kind, ...object });
    return this.call({ method: "POST", path: collectionPath(type, namespace), contentType: "application/json", body });
  }

  /** Server-side apply, without force: fails with 409 if another field manager has set a field to another value. */
  apply(address: Address, object: JsonObject, fieldManager: string): Promise<KubeObject> {
    const path = `${pathOf(address)}?${new URLSearchParams({ fieldManager })}`;
    const body = JSON.stringify(object);
    return this.call({ method: "PATCH", path, contentType: "application/apply-patch+yaml", body });
  }

  /** A merge patch that applies only to this very version of the object. Otherwise it fails with 409. */
  patch(type: ResourceType, { metadata }: KubeObject, patch: JsonObject): Promise<KubeObject> {
    const body = JSON.stringify({
      ...patch,
      metadata: { ...asJsonObject(patch.metadata), resourceVersion: metadata.resourceVersion },
    });
    return this.call({
      method: "PATCH",
      path: pathOf({ type, ...metadata }),
      contentType: "application/merge-patch+json",
      body,
    });
  }

  /** Fails with 409 unless the object still has this version, like `patch`. */
  replaceStatus(type: ResourceType, { metadata }: KubeObject, status: JsonObject): Promise<KubeObject> {
    const body = JSON.stringify([
      { op: "replace", path: "/metadata/resourceVersion", value: metadata.resourceVersion },
      { op: "add", path: "/status", value: status },
    ]);
    const path = `${pathOf({ type, ...metadata })}/status`;
    return this.call({ method: "PATCH", path, contentType: "application/json-patch+json", body });
  }

  private async call<Reply = KubeObject>(request: Omit<KubeRequest, "signal">): Promise<Reply> {
    const { clock, limits } = this;
    const endsAt = clock.monotonic() + limits.timeout;
    try {
      return JSON.parse(
        await withDeadline(clock, limits.timeout, (signal) => this.persist({ ...request, signal }, endsAt)),
      );
    } catch (error) {
      throw error instanceof KubeError ? error : this.unanswered(messageOf(error));
    }
  }

  /**
   * Retries as `Retry-After` asks, within the request's deadline, so that a throttled reconcile need not read the cloud
   * again. A write is retried only after a 429, since after any other error it may have taken effect.
   */
  private async persist(request: KubeRequest, endsAt: number): Promise<string> {
    for (;;) {
      try {
        return await textOf(await this.open(request));
      } catch (error) {
        const repeatable = this.limits.retries && (request.method === "GET" || hasStatus(error, 429));
        const wait = repeatable && error instanceof KubeError ? error.retryAfter : undefined;
        if (wait === undefined || this.clock.monotonic() + wait + SECOND > endsAt) throw error;
        await sleep(this.clock, wait);
      }
    }
  }

  private async open(request: KubeRequest): Promise<KubeResponse> {
    const response = await this.transport.send(request).catch((error: unknown) => {
      throw this.unanswered(messageOf(error));
    });
    if (response.status < 300) return response;
    const text = await textOf(response);
    const message = nonEmptyString(asJsonObject(parseJson(text)).message) ?? `HTTP ${response.status} ${text.trim()}`;
    throw new KubeError(truncate(message, 1000), response.status, retryAfterOf(response.retryAfter));
  }

  private unanswered(cause: string): KubeError {
    return new KubeError(`Cannot reach the API server at ${this.transport.server}: ${cause}`);
  }
}

function retryAfterOf(seconds: string | number | undefined): number | undefined {
  return Number(seconds) > 0 ? Math.min(Number(seconds), MAX_RETRY_AFTER) * SECOND : undefined;
}

async function textOf({ body }: KubeResponse): Promise<string> {
  let text = "";
  for await (const chunk of body) text += chunk;
  return text;
}

function metadataFormat(kind: string): string {
  return `application/json;as=${kind};g=meta.k8s.io;v=v1`;
}

function collectionPath(type: ResourceType, namespace: string | undefined): string {
  const scope = namespace ? `/namespaces/${segment(namespace)}` : "";
  return `/${type.group ? "apis" : "api"}/${apiVersionOf(type)}${scope}/${type.plural}`;
}

function pathOf({ type, namespace, name }: Address): string {
  return `${collectionPath(type, namespace)}/${segment(name)}`;
}

/** Names come from manifests and tags, so reject those that would traverse to another path. */
function segment(name: string): string {
  if (/^\.{0,2}$/.test(name)) throw new KubeError(`"${name}" is not a valid name`, 404);
  return encodeURIComponent(name);
}

function selectionPath(
  { type, namespace, name, labelSelector }: Selection,
  query: Record<string, string | undefined>,
): string {
  const all = { ...query, labelSelector, fieldSelector: name && `metadata.name=${name}` };
  const present = Object.entries(all).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return `${collectionPath(type, namespace)}?${new URLSearchParams(present)}`;
}

/** For `catch`: turns a 403 into `undefined`, and rethrows any other error. */
export function unlessForbidden(error: unknown): undefined {
  if (!hasStatus(error, 403)) throw error;
  return undefined;
}
