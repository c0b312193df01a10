import { randomUUID } from "node:crypto";
import {
  asJsonObject,
  asList,
  filterEntries,
  getPath,
  type JsonObject,
  sameJson,
  withPath,
} from "../../src/util/json.ts";
import type { Behaviour } from "./behaviour.ts";
import { Refusal } from "./http.ts";
import { behaviourOf } from "./providers/all.ts";
import { GROUPS, merge, type Place, placeOf, Store } from "./store.ts";
import { checkTags } from "./tags.ts";

const LATEST = "9999";

/** What Azure holds. These methods act at once and leave no call on record, as a change from outside does. */
export class Resources {
  /** Deleted resources that their group's list still shows. */
  readonly lingering: JsonObject[] = [];
  readonly store = new Store();
  /** Each changes what is stored of resources whose ids end with its key, as Azure Policy does. */
  readonly overrides = new Map<string, (body: JsonObject) => JsonObject>();

  get(id: string, apiVersion: string = LATEST): JsonObject | undefined {
    const body = this.store.get(id);
    const { children = [], since = {}, show } = behaviourOf(placeOf(id).type);
    if (body?.properties === undefined) return body;
    const embedded = children.map((name) => [
      name,
      this.store.members(`${id}/${name}`).map((child) => this.get(child, apiVersion)),
    ]);
    const properties = filterEntries(asJsonObject(body.properties), (name) => (since[name] ?? "") <= apiVersion);
    const whole = { ...body, properties: { ...properties, ...Object.fromEntries(embedded) } };
    return show?.(whole) ?? whole;
  }

  /** The ids below a path, in lower case. */
  below(path: string): string[] {
    return this.store.below(path);
  }

  put(id: string, sent: JsonObject, apiVersion: string = LATEST): JsonObject | undefined {
    const place = placeOf(id);
    const behaviour = behaviourOf(place.type);
    this.checkParents(place);
    const before = this.store.get(id);
    const body = this.shape(place, behaviour, sent, apiVersion);
    checkTags(body.tags);
    if (before) checkImmutable(behaviour, before, body);
    this.store.set(id, behaviour.stateless ? body : withState(body, "Succeeded"));
    for (const name of behaviour.children ?? [])
      this.replaceChildren(`${id}/${name}`, asList(asJsonObject(sent.properties)[name]).map(asJsonObject));
    for (const other of before ? [] : (behaviour.brings?.(id) ?? [])) this.put(other, {});
    const managed = behaviour.manages?.(body);
    if (managed) this.put(String(managed.id), { ...managed, managedBy: body.id });
    this.touch(place);
    return this.get(id, apiVersion);
  }

  /** Changes some members and keeps the rest. */
  edit(id: string, change: JsonObject): void {
    this.put(id, merge(this.get(id), change));
  }

  delete(id: string): void {
    const remains = [id, ...this.below(id)].flatMap((each) => {
      const body = this.store.get(each);
      const place = placeOf(String(body?.id ?? each));
      const left = body && behaviourOf(place.type).leaves?.(body, place);
      return left ? [left] : [];
    });
    const own = this.store.get(id);
    const managed = own && behaviourOf(placeOf(id).type).manages?.(own);
    if (managed) this.store.delete(String(managed.id));
    this.store.delete(id);
    for (const [other, body] of remains) this.store.set(other, body);
    this.touch(placeOf(id));
  }

  setTags(id: string, tags: JsonObject): void {
    checkTags(tags);
    this.store.set(id, { ...this.store.get(id), tags });
    this.touch(placeOf(id));
  }

  setState(id: string, state: string): void {
    const body = this.store.get(id);
    if (body) this.store.set(id, withState(body, state));
    this.touch(placeOf(id));
  }

  /** Throws the 404 for a resource whose group or parent is missing. */
  checkParents({ group, parent, type }: Place): void {
    if (group === undefined || type === GROUPS) return;
    if (!this.store.get(group))
      throw new Refusal(404, "ResourceGroupNotFound", `Resource group '${placeOf(group).name}' could not be found.`);
    if (!this.store.get(parent))
      throw new Refusal(404, "ParentResourceNotFound", `The parent resource '${parent}' could not be found.`);
  }

  private shape(place: Place, behaviour: Behaviour, sent: JsonObject, apiVersion: string): JsonObject {
    const { defaults, finish, merges, children = [], since = {} } = behaviour;
    const write = { place, apiVersion, before: this.store.get(place.id), store: this.store };
    const unknown = Object.keys(asJsonObject(sent.properties)).find((name) => (since[name] ?? "") > apiVersion);
    if (unknown) throw new Refusal(400, "InvalidRequestContent", `The api-version ${apiVersion} has no ${unknown}.`);
    const own = children.reduce((rest, name) => withPath(rest, `properties.${name}`, undefined), sent);
    const { id = place.id, name = place.name } = write.before ?? {};
    const body = {
      ...merge(merge(defaults?.(write), merges ? write.before : undefined), own),
      id,
      name,
      type: place.spelledType,
    };
    const override = [...this.overrides].find(([text]) => place.id.toLowerCase().endsWith(text.toLowerCase()))?.[1];
    const finished = finish?.(body, write) ?? body;
    return override?.(finished) ?? finished;
  }

  private replaceChildren(collection: string, children: JsonObject[]): void {
    const kept = children.map(({ name }) => `${collection}/${name}`.toLowerCase());
    for (const id of this.store.members(collection)) if (!kept.includes(id)) this.store.delete(id);
    for (const child of children) this.put(`${collection}/${child.name}`, child);
  }

  /** A network resource and all its children have one etag, which changes with any of them. */
  private touch({ id, parent, type }: Place): void {
    if (!isNetwork(type)) return;
    const [etag, root] = [`W/"${randomUUID()}"`, isNetwork(placeOf(parent).type) ? parent : id];
    for (const each of [root, ...this.below(root)]) {
      const body = this.store.get(each);
      if (body && isNetwork(placeOf(each).type)) this.store.set(each, { ...body, etag });
    }
  }
}

function isNetwork(type: string): boolean {
  return behaviourOf(type).network === true;
}

function withState(body: JsonObject, provisioningState: string): JsonObject {
  return withPath(body, "properties.provisioningState", provisioningState);
}

function checkImmutable({ immutable = [] }: Behaviour, before: JsonObject, body: JsonObject): void {
  const region = ({ location }: JsonObject): string => String(location).toLowerCase().replaceAll(" ", "");
  if (region(before) !== region(body))
    throw new Refusal(409, "InvalidResourceLocation", `It is already in ${before.location}.`);
  const changed = immutable.find((path) => !sameJson(getPath(before, path) || null, getPath(body, path) || null));
  if (changed) throw new Refusal(400, "PropertyChangeNotAllowed", `${changed} cannot change.`);
}
