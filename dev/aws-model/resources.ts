/* The resources of one type, in one account and region. */

import { randomBytes } from "node:crypto";
import type { SdkObject } from "../../src/clouds/aws/mapping.ts";
import { systemClock } from "../../src/util/clock.ts";
import { filterEntries, type JsonObject, type StringMap, withPath } from "../../src/util/json.ts";
import type { SdkOperation } from "../lab/sdk-apis.ts";
import {
  type ErrorCodes,
  type OperationDescription,
  Refusal,
  type ResourceDescription,
  Violation,
} from "./description.ts";
import { memberOf, renderOne, renderPage, sameName, type View } from "./render.ts";
import { TAGS_MEMBER, tagsIn } from "./tags.ts";

/** Ends the name or id of the sibling that is made with each resource, and listed before it. No request may write to it. */
export const DECOY = "decoy";

export interface Resource {
  item: SdkObject;
  tags: StringMap;
  phase: "creating" | "ready" | "updating" | "deleting" | "deleted";
  token?: unknown;
  /** Set on a decoy. */
  original?: Resource;
}

export interface Request {
  operation: SdkOperation;
  described: OperationDescription;
  /** As it was sent. */
  input: SdkObject;
}

export class Resources {
  all: Resource[] = [];
  /** The members that name a resource within its parents, its own name first. */
  private readonly names: string[];

  constructor(
    private readonly noun: string,
    private readonly description: ResourceDescription,
    private readonly errors: ErrorCodes,
    private readonly arnPrefix: string,
  ) {
    const { key, generated = {}, unique = [] } = description;
    const ids = Object.keys(generated).filter((name) => /\{id\}|^arn:/.test(generated[name] ?? ""));
    this.names = [...new Set([...key.slice(-1), ...ids, ...unique])];
  }

  answer(request: Request): SdkObject {
    const { verb } = request.described;
    if (verb === "list") return this.list(request);
    if (verb === "create" || (verb === "put" && !this.matching(request).some(exists))) return this.create(request);
    const resource = this.theOne(request);
    if (resource === undefined) return {};
    if (verb !== "read") this.write(request, resource);
    const reply = this.show(request, resource);
    if (verb === "read" || !this.description.states?.[resource.phase]) this.advance(resource);
    return reply;
  }

  /** Whether the text is the resource's ARN or id. */
  isNamedBy({ item }: Resource, text: unknown): boolean {
    return this.names.some((name) => item[name] !== undefined && item[name] === text);
  }

  private create(request: Request): SdkObject {
    const tokenMember = this.tokenMemberOf(request);
    const token = request.input[tokenMember ?? ""];
    const repeated = this.all.find((each) => token !== undefined && each.token === token && exists(each));
    if (repeated) return this.show(request, repeated);
    const sent = this.valuesOf(request);
    const resource = this.build(request, sent, "");
    if (this.all.some((other) => exists(other) && this.collide(other.item, resource.item)))
      throw new Refusal(this.errors.exists, `The ${this.noun} already exists`);
    const renamed = this.names.flatMap((name) => (name in sent ? [[name, `${sent[name]}${DECOY}`]] : []));
    const decoy = this.build(request, { ...sent, ...Object.fromEntries(renamed) }, DECOY);
    const others = this.all.filter((other) => !this.collide(other.item, resource.item));
    this.all = [{ ...decoy, phase: "ready", original: resource }, ...others, resource];
    Object.assign(resource, { token, tags: tagsIn(this.renamed(request)) });
    return this.show(request, resource);
  }

  private build(request: Request, sent: SdkObject, suffix: string): Resource {
    const { defaults, generated = {}, states } = this.description;
    const item = { ...structuredClone(defaults), ...sent };
    const id = randomBytes(6).toString("hex") + suffix;
    for (const [name, template] of Object.entries(generated)) item[name] ??= this.generate(template, { ...item, id });
    return { item: this.stored(request, item, {}), tags: {}, phase: states?.creating ? "creating" : "ready" };
  }

  private generate(template: string, values: SdkObject): string | Date {
    if (template === "{now}") return new Date(Math.floor(systemClock.now() / 1000) * 1000);
    return template.replace(/^arn:/, this.arnPrefix).replace(/\{(\w+)\}/g, (_all, name) => String(values[name]));
  }

  private collide(one: SdkObject, other: SdkObject): boolean {
    const { key, unique = [] } = this.description;
    const same = (name: string): boolean => one[name] === other[name];
    return key.every(same) || (unique.length > 0 && [...key.slice(0, -1), ...unique].every(same));
  }

  private write(request: Request, resource: Resource): void {
    const { operation, described } = request;
    if (resource.original) throw new Violation(`${operation.name} wrote to a sibling of the ${this.noun}`);
    if (!described.immediate) this.assertWritable(request, resource);
    const { key, defaults = {}, generated = {}, filters = [], states } = this.description;
    const isValue = (name: string): boolean => ![...key, ...Object.keys(generated)].includes(name);
    const members = described.replaces ? Object.keys(operation.input.getMemberSchemas()) : [];
    const optional = members.map((member) => this.nameOf(request, member)).filter((name) => !filters.includes(name));
    const resets = optional.map((name) => [name, defaults[name]]);
    const values = filterEntries({ ...Object.fromEntries(resets), ...this.valuesOf(request) }, isValue);
    resource.item = this.stored(request, { ...resource.item, ...values }, resource.item);
    if (described.verb === "delete") resource.phase = states?.deleting ? "deleting" : "deleted";
    else if (states?.updating && !described.immediate) resource.phase = "updating";
    if (resource.phase === "deleted") this.advance(resource);
  }

  private assertWritable({ input, operation }: Request, { phase, item }: Resource): void {
    const { revision } = this.description;
    if (phase === "deleted") throw new Refusal(this.errors.absent, `The ${this.noun} has been deleted`);
    if (phase !== "ready") throw new Refusal(this.errors.busy, `The ${this.noun} is ${phase}`);
    if (
      revision &&
      revision.sent in operation.input.getMemberSchemas() &&
      input[revision.sent] !== item[revision.shown]
    )
      throw new Violation(`${operation.name} lacks the current ${revision.shown}`);
  }

  private stored({ described, input }: Request, merged: SdkObject, before: SdkObject): SdkObject {
    const { store, revision } = this.description;
    const item = { ...merged, ...(revision && { [revision.shown]: randomBytes(6).toString("hex") }) };
    for (const hook of [described.store, store]) Object.assign(item, hook?.(item, input, before));
    return item;
  }

  private list(request: Request): SdkObject {
    const { operation, described, input } = request;
    const found = this.matching(request);
    const namesOne = Object.keys(this.valuesOf(request)).some((name) => this.names.includes(name));
    if (found.length === 0 && namesOne && operation.name.startsWith("Describe") && !described.emptyIfAbsent)
      throw new Refusal(this.errors.absent, this.description.notFound ?? `The ${this.noun} was not found`);
    const views = found.map((resource) => this.viewOf(request, resource));
    for (const resource of found) this.advance(resource);
    return renderPage(operation.output, views, input, this.noun);
  }

  private theOne(request: Request): Resource | undefined {
    const found = this.matching(request);
    if (found.length > 1) throw new Violation(`${request.operation.name} names ${found.length} resources`);
    if (found.length === 1 || request.described.emptyIfAbsent) return found[0];
    throw new Refusal(this.errors.absent, this.description.notFound ?? `The ${this.noun} was not found`);
  }

  /** A name that is not in the key may be a new one in an update, so it counts only where the key's last member is not sent. */
  private matching(request: Request): Resource[] {
    const { key, states, filters = [] } = this.description;
    const values = this.valuesOf(request);
    const selecting = [...key.slice(0, -1), ...(request.described.verb === "list" ? filters : [])];
    const own = this.names.find((name) => name in values);
    const isShown = (resource: Resource): boolean => resource.phase !== "deleted" || states?.deleted !== undefined;
    const hasParents = ({ item }: Resource): boolean =>
      selecting.every((name) => !(name in values) || values[name] === item[name]);
    const hasName = (resource: Resource): boolean =>
      own === undefined || [values[own]].flat().some((text) => this.isNamedBy(resource, text));
    return this.all.filter((resource) => isShown(resource) && hasParents(resource) && hasName(resource));
  }

  /** The request's members under the item's names, but for those that only steer the call. */
  private valuesOf(request: Request): SdkObject {
    const steering = [this.tokenMemberOf(request), this.description.revision?.sent];
    return filterEntries(this.renamed(request), (name) => !steering.includes(name) && !TAGS_MEMBER.test(name));
  }

  private renamed(request: Request): SdkObject {
    return Object.fromEntries(
      Object.entries(request.input).map(([name, value]) => [this.nameOf(request, name), value]),
    );
  }

  private nameOf({ described }: Request, member: string): string {
    const alias = described.aliases?.[member] ?? this.description.aliases?.[member];
    return alias ?? [...this.description.key, ...this.names].find((name) => sameName(name, member)) ?? member;
  }

  private tokenMemberOf({ operation }: Request): string | undefined {
    const members = Object.entries(operation.input.getMemberSchemas());
    return this.description.token ?? members.find(([, member]) => member.isIdempotencyToken())?.[0];
  }

  private show(request: Request, resource: Resource): SdkObject {
    const { output } = request.operation;
    return output.isUnitSchema() ? {} : renderOne(output, this.viewOf(request, resource), this.noun);
  }

  private viewOf({ described, input }: Request, { item: own, tags, phase }: Resource): View {
    const { states, show, aliases } = this.description;
    const [root = "", ...deeper] = states?.at.split(".") ?? [];
    const state = states?.[phase] ?? states?.ready;
    const item = { ...own };
    if (state)
      item[root] =
        deeper.length > 0 ? withPath(Object(memberOf(own, root)) as JsonObject, deeper.join("."), state) : state;
    for (const hook of [show, described.show]) Object.assign(item, hook?.(item, input));
    return { item, tags, aliases: { ...aliases, ...described.aliases }, names: this.names };
  }

  /** Ends a passing state. A decoy goes with its original, so that it holds up no parent. */
  private advance(resource: Resource): void {
    resource.phase = resource.phase.startsWith("delet") ? "deleted" : "ready";
    if (resource.phase === "deleted") this.all = this.all.filter(({ original }) => original !== resource);
  }
}

export function exists({ phase }: Resource): boolean {
  return phase !== "deleted";
}
