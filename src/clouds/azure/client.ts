import { CloudError, Terminal } from "../../kind/errors.ts";
import type { Operation } from "../../kind/kind.ts";
import { asJsonObject, asList, type JsonObject, nonEmptyString } from "../../util/json.ts";
import { quote } from "../../util/text.ts";
import { type Address, type ArmApi, RESOURCES_API, type Reply, type Request, type Send } from "./api.ts";
import { factsOf, meansAbsent, unreadable } from "./errors.ts";
import { isSegment, RESOURCE_GROUP, sameName, typeAt } from "./id.ts";
import type { Identity } from "./identity.ts";
import { pendingAfter, pendingStill, unknownOutcome, urlOf } from "./operations.ts";

const VERBS = { GET: "read", HEAD: "read", PUT: "write", PATCH: "write", DELETE: "delete", POST: "action" };
const GROUP_IN_ACTIONS = "Microsoft.Resources/subscriptions/resourceGroups";

export class ArmClient implements ArmApi {
  readonly subscription: string;
  readonly principal: string;
  private readonly origin: string;

  constructor(
    { subscription, tenant, client, environment }: Omit<Identity, "proof" | "additionalTenants">,
    private readonly send: Send,
    readonly apiVersionOf: ArmApi["apiVersionOf"] = () => undefined,
  ) {
    this.subscription = subscription;
    this.principal = `${tenant}/${client}`.toLowerCase();
    this.origin = new URL(environment.endpoint).origin;
  }

  async get(address: Address): Promise<JsonObject | undefined> {
    const request = { method: "GET", url: this.urlOf(address) } as const;
    const reply = await this.send(request);
    return showsAbsence(reply) ? undefined : (await this.accepted(address, request, reply)).body;
  }

  async exists(address: Address): Promise<boolean> {
    const request = { method: "HEAD", url: this.urlOf(address) } as const;
    const reply = await this.send(request);
    return !showsAbsence(reply) && Boolean(await this.accepted(address, request, reply));
  }

  async *list(address: Address, method: "GET" | "POST" = "GET"): AsyncIterable<JsonObject> {
    for (let url: string | undefined = this.urlOf(address); url !== undefined; ) {
      const { body } = await this.call(address, { method, url });
      yield* asList(body.value).map(asJsonObject);
      const link = nonEmptyString(body.nextLink);
      url = link && this.trusted(link);
      if (link && !url) throw new Error(`The next page of ${address.path} is not on ${this.origin}`);
    }
  }

  async put(address: Address, body: JsonObject, etag?: string): Promise<Operation | undefined> {
    const request = { method: "PUT", url: this.urlOf(address), body, etag } as const;
    return pendingAfter(request, await this.call(address, request));
  }

  async patch(address: Address, body: JsonObject, etag?: string): Promise<void> {
    await this.call(address, { method: "PATCH", url: this.urlOf(address), body, etag });
  }

  async post(address: Address, body?: JsonObject): Promise<{ body: JsonObject; pending?: Operation }> {
    const request = { method: "POST", url: this.urlOf(address), body } as const;
    const reply = await this.call(address, request);
    return { body: reply.body, pending: pendingAfter(request, reply) };
  }

  async delete(address: Address, etag?: string): Promise<Operation | undefined> {
    const request = { method: "DELETE", url: this.urlOf(address), etag } as const;
    const reply = await this.send(request);
    return showsAbsence(reply) ? undefined : pendingAfter(request, await this.accepted(address, request, reply));
  }

  async poll(pending: Operation): Promise<Operation | undefined> {
    return pendingStill(pending, await this.follow(pending));
  }

  async resultOf(pending: Operation): Promise<JsonObject | undefined> {
    const result = pending.result ? { location: pending.result } : pending;
    const reply = await this.follow(result);
    return pendingStill(result, reply) ? undefined : reply.body;
  }

  private async follow(pending: Operation): Promise<Reply> {
    const url = this.trusted(urlOf(pending));
    if (url === undefined) throw unknownOutcome(`its URL is not on ${this.origin}`);
    return this.send({ method: "GET", url });
  }

  private urlOf({ path, apiVersion, query }: Address): string {
    const [root, ...segments] = path.split("/");
    if (root !== "" || !segments.every(isSegment)) throw new Terminal(`${quote(path)} is not an ARM id`);
    const parameters = Object.entries({ "api-version": apiVersion, ...query });
    const search = parameters.map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join("&");
    return `${this.origin}/${segments.map(encodeURIComponent).join("/")}?${search}`;
  }

  /**
   * Returns the URL only if it is on ARM's own host. Every request carries the token, and these URLs come from replies,
   * annotations and status.
   */
  private trusted(text: string | undefined): string | undefined {
    const url = text && URL.canParse(text, this.origin) ? new URL(text, this.origin) : undefined;
    return url && `${url.protocol}//${url.host}` === this.origin ? url.href : undefined;
  }

  private async call(address: Address, request: Request): Promise<Reply> {
    return this.accepted(address, request, await this.send(request));
  }

  private async accepted({ path }: Address, { method }: Request, reply: Reply): Promise<Reply> {
    const type = typeAt(path) ?? path;
    const action = `${sameName(type, RESOURCE_GROUP) ? GROUP_IN_ACTIONS : type}/${VERBS[method]}`;
    // An update's PUT starts from the last read, so accepting an empty body would wipe the resource's children.
    if (reply.status < 300 && method === "GET" && Object.keys(reply.body).length === 0) throw unreadable(reply, action);
    if (reply.status < 300) return reply;
    const facts = factsOf(reply, action);
    if (facts.code === "MissingSubscriptionRegistration" && method === "PUT") await this.register(type);
    throw new CloudError(facts);
  }

  /** Registers the type's resource provider. A failure is ignored, so that the user sees the PUT's own error. */
  private async register(type: string): Promise<void> {
    const path = `/subscriptions/${this.subscription}/providers/${type.split("/")[0]}/register`;
    await this.send({ method: "POST", url: this.urlOf({ path, apiVersion: RESOURCES_API }) }).catch(() => undefined);
  }
}

function showsAbsence(reply: Reply): boolean {
  return reply.status === 404 && meansAbsent(factsOf(reply, ""));
}
