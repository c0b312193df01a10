import { createHash } from "node:crypto";
import { asJsonObject, type JsonObject, type StringMap, sameJson } from "../../src/util/json.ts";
import type { Style } from "./behaviour.ts";
import { type Answer, type ArmCall, Refusal } from "./http.ts";
import { listed, pageOf, providerOf } from "./lists.ts";
import { type Failure, Operations } from "./operations.ts";
import { behaviourOf } from "./providers/all.ts";
import { Resources } from "./resources.ts";
import { type Place, placeOf } from "./store.ts";
import { patchedTags, scopeOfTags } from "./tags.ts";

/** Answers the calls of a client that has signed in. */
export class Manager {
  readonly resources = new Resources();
  readonly operations = new Operations();
  /** Providers, in lower case, that refuse a PUT until they are registered. */
  readonly unregistered = new Set<string>();

  answer(call: ArmCall, origin: string): Answer {
    const { action, path, query } = call;
    if (!query["api-version"]) throw new Refusal(400, "MissingApiVersionParameter", "The api-version is required.");
    if (action === "POST") return this.post(placeOf(path.replace(/\/[^/]+$/, "")), placeOf(path).name, origin);
    const scope = scopeOfTags(path);
    if (scope) return this.answerForTags(placeOf(scope), call);
    if (action === "PATCH")
      return { status: 200, body: this.retag(placeOf(path), asJsonObject(call.json.tags), call.etag) };
    const provider = /^\/subscriptions\/[^/]+\/providers\/([^/]+)$/i.exec(path)?.[1];
    if (action === "GET" && provider) return { status: 200, body: providerOf(this.resources, provider) };
    const isCollection = path.split("/").length % 2 === 0;
    if (action === "GET" && isCollection) return pageOf(listed(this.resources, call), call, origin);
    if (action === "GET") return this.operations.poll(path) ?? this.get(placeOf(path), query["api-version"]);
    return action === "PUT" ? this.put(placeOf(path), call, origin) : this.delete(placeOf(path), origin);
  }

  private get(place: Place, apiVersion: string): Answer {
    const body = this.find(place, apiVersion);
    return { status: 200, headers: etagOf(body), body };
  }

  /** The Tags API, which serves every resource that has a location. */
  private answerForTags(place: Place, { action, path, json }: ArmCall): Answer {
    const present = this.find(place);
    const { tags = {} } = action === "PATCH" ? this.retag(place, patchedTags(present.tags, json)) : present;
    return { status: 200, body: { id: path, name: "default", type: "Microsoft.Resources/tags", properties: { tags } } };
  }

  /** A resource's own PATCH replaces its tags whole. */
  private retag(place: Place, tags: JsonObject, etag?: string): JsonObject {
    const before = this.find(place);
    if (before.location === undefined) throw new Refusal(405, "MethodNotAllowed", "This resource takes no tags.");
    this.checkIdle(place);
    checkEtag(etag, before);
    this.resources.setTags(place.id, tags);
    return this.find(place);
  }

  private find(place: Place, apiVersion?: string): JsonObject {
    this.resources.checkParents(place);
    const body = this.resources.get(place.id, apiVersion);
    if (body) return body;
    throw new Refusal(404, behaviourOf(place.type).notFound ?? "ResourceNotFound", `${place.id} was not found.`);
  }

  private put(place: Place, { json, query, etag }: ArmCall, origin: string): Answer {
    const { resources } = this;
    const { id, type } = place;
    const { create = { status: 201 }, update = { status: 200 }, retag, answer, locatesItself } = behaviourOf(type);
    if (this.unregistered.has(type.replace(/\/.*/, "")))
      throw new Refusal(
        409,
        "MissingSubscriptionRegistration",
        "The subscription is not registered to use this provider.",
      );
    this.checkIdle(place);
    const before = resources.get(id, query["api-version"]);
    checkEtag(etag, before);
    const body = resources.put(id, json, query["api-version"]) ?? {};
    const isOver = before && retag && differOnlyInTags(before, body) && !this.operations.isHeld(id);
    if (isOver) return { status: retag.status, headers: this.operations.begin(origin, id, retag), body };
    const style = before ? update : create;
    const headers = style.polling
      ? this.begin(place, style, origin, (failure) => this.endPut(id, style, failure))
      : { ...etagOf(body), ...(!before && locatesItself && { location: String(body.id) }) };
    const shown = resources.get(id, query["api-version"]) ?? {};
    return { status: style.status, headers, body: style.status === 202 ? undefined : (answer?.(shown, json) ?? shown) };
  }

  private endPut(id: string, { discards }: Style, failure?: Failure): void {
    if (failure && discards) this.resources.delete(id);
    else this.resources.setState(id, failure ? "Failed" : "Succeeded");
  }

  private delete(place: Place, origin: string): Answer {
    const { resources } = this;
    const { delete: style = { status: 200 }, returnsDeleted } = behaviourOf(place.type);
    resources.checkParents(place);
    if (style === false) throw new Refusal(405, "MethodNotAllowed", "This resource cannot be deleted.");
    const body = resources.get(place.id);
    if (!body) return { status: 204 };
    this.checkIdle(place);
    const end = (failure?: Failure): void =>
      failure ? resources.setState(place.id, "Succeeded") : resources.delete(place.id);
    if (style.polling) return { status: style.status, headers: this.begin(place, style, origin, end) };
    end();
    return { status: style.status, body: returnsDeleted ? body : undefined };
  }

  private post(place: Place, action: string, origin: string): Answer {
    const key = (name: string): string =>
      createHash("sha256").update(`${place.id.toLowerCase()} ${name}`).digest("base64");
    if (action === "register") return { status: this.unregistered.delete(place.name.toLowerCase()) ? 200 : 204 };
    const isRule = place.type.endsWith("/authorizationrules");
    this.find(isRule ? placeOf(place.parent) : place);
    if (action === "purge")
      return {
        status: 202,
        headers: this.begin(place, { status: 202, polling: "location" }, origin, () => this.resources.delete(place.id)),
      };
    if (action !== "listKeys") throw new Refusal(404, "NotFound", `There is no action ${action}.`);
    if (!isRule)
      return { status: 200, body: { keys: ["key1", "key2"].map((keyName) => ({ keyName, value: key(keyName) })) } };
    const endpoint = `Endpoint=sb://${placeOf(place.parent).name}.servicebus.windows.net/;SharedAccessKeyName=${place.name}`;
    const keys = ["primary", "secondary"].flatMap((name) => [
      [`${name}Key`, key(name)],
      [`${name}ConnectionString`, `${endpoint};SharedAccessKey=${key(name)}`],
    ]);
    return { status: 200, body: { keyName: place.name, ...Object.fromEntries(keys) } };
  }

  private begin({ id }: Place, style: Style, origin: string, end: (failure?: Failure) => void): StringMap {
    if (style.state) this.resources.setState(id, style.state);
    return this.operations.begin(origin, id, style, (failure) => {
      end(failure);
      return this.resources.get(id);
    });
  }

  /** A network and its children take one write at a time. */
  private checkIdle({ id, parent, type }: Place): void {
    const scope = behaviourOf(placeOf(parent).type).network && behaviourOf(type).network ? parent : id;
    if (behaviourOf(type).network && this.operations.isRunning(scope))
      throw new Refusal(
        409,
        "AnotherOperationInProgress",
        "Another operation on this or a dependent resource is in progress.",
      );
  }
}

function checkEtag(etag: string | undefined, present: JsonObject | undefined): void {
  if (etag && etag !== present?.etag) throw new Refusal(412, "PreconditionFailed", "The etag does not match.");
}

function etagOf({ etag }: JsonObject): StringMap {
  return typeof etag === "string" ? { etag } : {};
}

function differOnlyInTags(before: JsonObject, after: JsonObject): boolean {
  const rest = (body: JsonObject): JsonObject =>
    JSON.parse(JSON.stringify({ ...body, tags: undefined }, (name, value) => (name === "etag" ? undefined : value)));
  return sameJson(rest(before), rest(after));
}
