import { expect } from "vitest";
import { SUBSCRIPTION, TENANT } from "../../../dev/arm/sign-in.ts";
import { placeOf } from "../../../dev/arm/store.ts";
import { scopeOfTags } from "../../../dev/arm/tags.ts";
import type { AzureKind } from "../../../src/clouds/azure/definition.ts";
import { apiVersionOf } from "../../../src/clouds/azure/versions.ts";
import { getPath, isEmpty, type Json, type JsonObject, withPath } from "../../../src/util/json.ts";
import { claimIn, expectIdKeys } from "../../format-1/golden.ts";
import { existingGroup, OWNER_TAG, plainName } from "../../support/azure.ts";
import { eventually, type Handle } from "../../support/handle.ts";
import type { World } from "../../support/world.ts";
import type { Fixture, Variant } from "./fixture.ts";

/** Sets each path. `null` removes it. */
export function withPaths(fields: JsonObject, values: JsonObject): JsonObject {
  return Object.entries(values).reduce((result, [path, value]) => withPath(result, path, value ?? undefined), fields);
}

export function withoutOwnerTag(body: JsonObject): JsonObject {
  return withPath(body, `tags.${OWNER_TAG}`, undefined);
}

/** The part of a spec that says which resource it is. */
export function identityOf(kind: AzureKind, id: string): JsonObject {
  const { parent, name } = placeOf(id);
  return { ...(kind.fields.owner && { owner: { armId: parent } }), ...(kind.fields.azureName && { azureName: name }) };
}

/** One step's own group, resource and object. */
export class ConformanceRun {
  handle!: Handle;
  readonly spec: JsonObject;

  private constructor(
    readonly world: World,
    readonly kind: AzureKind,
    readonly fixture: Fixture,
    readonly name: string,
    readonly variant: Variant,
  ) {
    // The lab's CRDs have only the version that the operator reads, so the spec asks for the example's.
    const originalVersion = kind.versions.find((version) => apiVersionOf(version) === fixture.armApiVersion);
    this.spec = { ...identityOf(kind, variant.id), ...variant.spec, ...(originalVersion && { originalVersion }) };
  }

  static prepare(world: World, kind: AzureKind, fixture: Fixture, variant: string) {
    const [name, group] = [plainName("conf"), existingGroup(world).owner.armId];
    const put = (id: string, body: JsonObject) => world.lab.arm.resources.put(id, body);
    const site = { name, group, put, subscription: SUBSCRIPTION, tenant: TENANT };
    return new ConformanceRun(world, kind, fixture, name, fixture.variants[variant](site));
  }

  get arm() {
    return this.world.lab.arm;
  }

  /** The resource, without its owner tag. */
  live() {
    const body = this.arm.resources.get(this.variant.id);
    return body && withoutOwnerTag(body);
  }

  get takesTags() {
    return "tags" in this.kind.fields || "body" in this.kind.fields;
  }

  expectOwnerTag(state: "created" | "adopted", name = this.name) {
    const tag = getPath(this.arm.resources.get(this.variant.id), `tags.${OWNER_TAG}`);
    expect(tag).toBe(this.takesTags ? `${state}:lab/default/${name}` : undefined);
  }

  /** Where ARM has what the spec has at this path. */
  armPath(path: string) {
    const { edits, body } = this.variant;
    return edits[path]?.at ?? (path.split(".")[0] in body ? path : `properties.${path}`);
  }

  async apply(spec = this.spec, metadata: object = {}) {
    this.handle = await this.world.create(`${this.kind.service}/${this.kind.kind}`, this.name, spec, metadata);
  }

  async createByOperator() {
    await this.apply();
    await this.handle.ready();
  }

  createOutside() {
    return this.arm.resources.put(this.variant.id, this.variant.body);
  }

  /** As `kubectl apply` would. */
  replaceSpec(spec: JsonObject) {
    const patch = [{ op: "replace", path: "/spec", value: spec }];
    return this.world.api("PATCH", `${this.handle.path}?fieldValidation=Strict`, patch, "application/json-patch+json");
  }

  /** Returns a function that lists the operator's writes to the resource from now on. */
  watchWrites() {
    const from = this.arm.calls.length;
    return () => this.arm.calls.slice(from).filter((call) => this.isWrite(call));
  }

  /** What is written to take a resource over that is as the spec says. */
  expectOnlyTagged(writes: { action: string }[]) {
    expect(writes.map(({ action }) => action)).toEqual(this.takesTags ? ["PATCH"] : []);
  }

  isWrite({ write, path }: { write: boolean; path: string }) {
    return write && (scopeOfTags(path) ?? path).toLowerCase() === this.variant.id.toLowerCase();
  }

  /** Azure has this value, with whatever it adds, or none. */
  expectLive(armPath: string, value: Json | undefined) {
    const live = getPath(this.live(), armPath);
    if (value === undefined) expect(isEmpty(live), `${armPath} is ${JSON.stringify(live)}`).toBe(true);
    else expect({ [armPath]: live }).toMatchObject({ [armPath]: value });
  }

  /** The object becomes ready, Azure then has the variant's body, and status names the resource. */
  async expectSynced() {
    const { status } = await this.handle.ready();
    const { body, answers = {} } = this.variant;
    expect(this.live()).toMatchObject(withPaths(body, answers));
    expect(status).toMatchObject({ id: this.live().id, name: this.live().name });
  }

  async expectClaim(state: "created" | "adopted") {
    const object = await this.handle.get();
    expect(claimIn(object).state).toBe(state);
    expectIdKeys(this.kind, object);
    this.expectOwnerTag(state);
  }

  /** One PUT carries many fields. Only the Events show that each was seen to differ, and did not merely ride along. */
  expectNoticed(paths: string[]) {
    return eventually(async () => {
      const named = (await this.handle.events()).flatMap(({ message }) => message.split(/,? /));
      expect(
        paths.filter((path) => !named.includes(`spec.${path}`)),
        "fields that no Event names",
      ).toEqual([]);
    });
  }

  /** A resync writes nothing to Azure, and changes nothing in the object but the echo of what forced it. */
  async expectQuiet() {
    const essence = ({ spec, status }) => ({ spec, status: withPath(status, "moorline.reconcileAt", undefined) });
    const writes = this.watchWrites();
    const before = await this.handle.resync();
    expect(essence(await this.handle.resync())).toEqual(essence(before));
    expect(writes()).toEqual([]);
  }
}
