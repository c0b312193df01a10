import { expect } from "vitest";
import { ACCOUNT, REGION } from "../../dev/lab/aws.ts";
import type { Call } from "../../dev/lab/call.ts";
import type { ServiceKind } from "../../src/clouds/aws/definition.ts";
import { leavesOf } from "../../src/kind/field.ts";
import {
  filterEntries,
  getPath,
  isEmpty,
  isJsonObject,
  isWithin,
  type JsonObject,
  mapValues,
  parseJson,
  type StringMap,
  withPath,
} from "../../src/util/json.ts";
import { claimIn, expectIdKeys } from "../format-1/golden.ts";
import { eventually, type Handle } from "../support/handle.ts";
import { uniqueName, type World } from "../support/world.ts";
import type { LoadedFixture, Variant } from "./fixture.ts";
import { inShapeOf } from "./sdk.ts";

/** The distinct actions, such as `sqs:CreateQueue`. */
function actionsOf(calls: Call[]) {
  return [...new Set(calls.map(({ service, action }) => `${service}:${action}`))].sort();
}

/** Documents are compared as JSON, since the cloud respaces them. */
function parseDocuments(value) {
  if (typeof value === "string") return value.startsWith("{") ? (parseJson(value) ?? value) : value;
  if (Array.isArray(value)) return value.map(parseDocuments);
  return isJsonObject(value) && !value.asymmetricMatch ? mapValues(value, parseDocuments) : value;
}

/** Drops from the value the members that the expected one lacks, at any depth. */
function withMembersOf(expected, value) {
  if (Array.isArray(expected) && Array.isArray(value))
    return value.map((item, index) => withMembersOf(expected[index], item));
  if (isJsonObject(expected) && isJsonObject(value))
    return mapValues(expected, (own, name) => withMembersOf(own, value[name]));
  return expected === undefined && isEmpty(value) ? undefined : value;
}

/** One step's own resource and object. */
export class ConformanceRun {
  id!: StringMap;
  handle!: Handle;
  /** Each that the object has shown in sync. */
  readonly statuses: JsonObject[] = [];

  private constructor(
    readonly world: World,
    readonly kind: ServiceKind,
    readonly fixture: LoadedFixture,
    readonly name: string,
    readonly variant: Variant,
  ) {}

  static async prepare(world: World, kind: ServiceKind, fixture: LoadedFixture, variant: string) {
    const name = uniqueName(kind.kind.toLowerCase().slice(0, 12));
    const made = await fixture.variants[variant](name, world);
    return new ConformanceRun(world, kind, fixture, name, made);
  }

  get kindName() {
    return `${this.kind.service.name}/${this.kind.kind}`;
  }

  isSecret(path: string) {
    return this.kind.fields[path]?.secret === true;
  }

  /** Puts the text in the place of each key of a Secret. */
  withTexts(values: JsonObject): JsonObject {
    return mapValues(values, (value, path) =>
      this.isSecret(path) && isJsonObject(value) ? this.variant.secrets[value.name][value.key] : value,
    );
  }

  async apply(spec: JsonObject | undefined, { annotations = {}, ...metadata } = {}, name = this.name) {
    const all = { ...this.variant.annotations, ...annotations };
    this.handle = await this.world.create(this.kindName, name, spec, { ...metadata, annotations: all });
  }

  /** As `kubectl apply` would: top-level fields that the operator filled in stay. */
  async replaceSpec(spec: JsonObject) {
    const isFilled = (name: string) =>
      this.kind.fields[name]?.whenOmitted === "late-init" && !(name in this.variant.spec);
    const filled = filterEntries((await this.handle.get()).spec, isFilled);
    const patch = [{ op: "replace", path: "/spec", value: { ...filled, ...spec } }];
    await this.world.api("PATCH", `${this.handle.path}?fieldValidation=Strict`, patch, "application/json-patch+json");
  }

  /** Deletes the object, and keeps its resource. */
  async release() {
    await this.handle.annotate({ "services.k8s.aws/deletion-policy": "retain" });
    await this.handle.remove();
  }

  /** Waits for the object, and learns which resource is its own. */
  async settle() {
    const object = await this.handle.ready();
    if (claimIn(object).id) expectIdKeys(this.kind, object);
    this.id ??= this.fixture.identify({ ...this.variant.spec, ...object.spec }, object.status, this.world);
    return object;
  }

  async createByOperator() {
    await this.apply(this.variant.spec);
    await this.settle();
  }

  /** Leaves a resource that no object has. */
  async createUnowned() {
    const spec = this.withTexts(this.variant.spec);
    if (this.fixture.create)
      this.id = this.fixture.identify(spec, (await this.fixture.create(this.world, spec)) ?? {}, this.world);
    else await this.createByOperator().then(() => this.release());
  }

  /** The ids of all that a create from the spec may have made, learnt without the operator's help. */
  async possibleIds() {
    const { fixture, world, variant } = this;
    const statuses = (await fixture.search?.(world, variant.spec, this.name)) ?? [{}];
    return statuses.map((status) => fixture.identify(variant.spec, status, world));
  }

  async live() {
    const live = await this.fixture.read(this.world, this.id);
    if (!live) throw new Error(`The cloud has no ${this.kind.kind} ${JSON.stringify(this.id)}`);
    return {
      ...live,
      spec: inShapeOf(this.kind.fields, live.spec),
      status: inShapeOf(this.kind.statusFields, live.status),
    };
  }

  /** The values of a spec by path, at the paths that it or an earlier spec declares. */
  valuesOf(spec: JsonObject, earlier: JsonObject = {}): JsonObject {
    const paths = leavesOf(this.kind.fields)
      .map(({ path }) => path)
      .filter((path) => !this.fixture.writeOnly?.some((each) => isWithin(path, each)))
      .filter((path) => (getPath(spec, path) ?? getPath(earlier, path)) !== undefined);
    return Object.fromEntries(paths.map((path) => [path, getPath(spec, path)]));
  }

  /** An empty string stands for no value. */
  expectValues(spec: JsonObject, values: JsonObject, message?: string) {
    const actual = mapValues(values, (expected, path) => {
      const value = getPath(spec, path) ?? (expected === "" ? "" : undefined);
      if (this.fixture.extended?.some((each) => isWithin(path, each))) return withMembersOf(expected, value);
      // A kind's own read does not tell an empty value from none.
      return this.fixture.readBy === "kind" && expected === undefined && isEmpty(value) ? undefined : value;
    });
    expect(this.comparable(actual), message).toEqual(this.comparable(this.withTexts(values)));
  }

  /** An example cannot know the order of its dependencies' ids, so an unordered list of strings is sorted. */
  private comparable(values: JsonObject) {
    const isSet = (path: string) =>
      leavesOf(this.kind.fields).some(
        (leaf) => leaf.path === path && leaf.field.unordered && !leaf.field.items.members,
      );
    return parseDocuments(
      mapValues(values, (value, path) => (Array.isArray(value) && isSet(path) ? value.toSorted() : value)),
    );
  }

  async expectCloud(values: JsonObject, message?: string) {
    this.expectValues((await this.live()).spec, values, message);
  }

  /** The object becomes ready, the cloud then has the values, and status says what the cloud does. */
  async expectSynced(values: JsonObject, message?: string) {
    const { status } = await this.settle();
    this.statuses.push(status);
    const live = await this.live();
    this.expectValues(live.spec, values, message);
    const { statusFields } = this.kind;
    const shown = filterEntries(status, (name) => name in statusFields && !statusFields[name].issuedWith);
    expect(shown, message).toEqual(live.status);
    expect(status.ackResourceMetadata).toEqual(this.metadataOf(live.arn));
  }

  async expectOwner(state: "created" | "adopted") {
    const { metadata } = await this.handle.get();
    expect(JSON.parse(metadata.annotations["moorline.dev/claim"]).state).toBe(state);
    const { tags } = await this.live();
    expect(tags?.["services.k8s.aws/owner"]).toBe(this.kind.tagging && `${state}:lab/default/${this.handle.name}`);
  }

  metadataOf(arn: string) {
    return { arn, ownerAccountID: ACCOUNT, region: REGION, partition: "aws" };
  }

  /** A resync writes nothing to the cloud, and to the object only the echo of the annotation that forced it. */
  async expectQuiet() {
    const essence = ({ spec, status }) => ({ spec, status: withPath(status, "moorline.reconcileAt", undefined) });
    const writes = this.watchWrites();
    const before = await this.handle.resync();
    const objectWrites = await this.watchObjectWrites();
    expect(essence(await this.handle.resync())).toEqual(essence(before));
    expect(writes()).toEqual([]);
    await eventually(async () => expect(await objectWrites()).toEqual(["status 200"]));
  }

  async expectDeleted() {
    await this.live();
    await this.handle.remove();
    await this.expectGone(this.id);
  }

  async expectGone(id: StringMap) {
    const live = await this.fixture.read(this.world, id);
    expect(live, "the resource").toEqual(this.fixture.undeletable ? expect.anything() : undefined);
  }

  /** Returns a function that lists the actions by which the operator writes to this resource from now on. */
  watchWrites() {
    const calls = this.world.watchCalls();
    const marks = [this.name, Object.values(this.id)[0]].filter((mark) => mark.length > 8);
    return () => actionsOf(calls().filter(({ write, body }) => write && marks.some((mark) => body.includes(mark))));
  }

  /** The same for its writes to the object. The audit log can lag a reply, so their time is checked too. */
  async watchObjectWrites() {
    const { cluster } = this.world.lab;
    const [since, earlier] = [Date.now(), (await cluster.requests()).length];
    return async () =>
      (await cluster.requests())
        .slice(earlier)
        .filter(({ name, verb, at }) => name === this.name && verb !== "get" && at >= since)
        .map(({ subresource = "object", code }) => `${subresource} ${code}`);
  }
}
