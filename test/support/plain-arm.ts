import { vi } from "vitest";
import { Refusal } from "../../dev/arm/http.ts";
import { placeOf } from "../../dev/arm/store.ts";
import { scopeOfTags } from "../../dev/arm/tags.ts";
import type { World } from "./world.ts";

/**
 * Makes the lab's ARM store what it is sent, secrets too, with none of any provider's rules and no need for parents. A
 * POST is answered with what `bodies` has under the action's path. Returns those bodies, by id in lower case.
 */
export function plainArm(world: World) {
  const bodies = new Map();
  vi.spyOn(world.lab.arm, "answer").mockImplementation(({ action, path, json }) => {
    const tagged = scopeOfTags(path);
    const key = (tagged ?? path).toLowerCase();
    if (action === "PUT") bodies.set(key, { ...json, id: path, name: placeOf(path).name });
    const body = bodies.get(key);
    if (body === undefined) throw new Refusal(404, "ResourceNotFound", `${path} was not found.`);
    if (tagged && action === "PATCH") bodies.set(key, { ...body, tags: { ...body.tags, ...json.properties.tags } });
    if (action === "DELETE") bodies.delete(key);
    return ["HEAD", "DELETE"].includes(action) ? { status: 204 } : { status: 200, body };
  });
  return bodies;
}

/** Returns a function that lists the calls other than reads from now on. */
export function watchWrites(world: World) {
  const { calls } = world.lab.arm;
  const from = calls.length;
  return () => calls.slice(from).filter(({ action }) => !["GET", "HEAD"].includes(action));
}

/** The id of an owner for a resource of this type, in the group. Each ancestor is called `above`. */
export function ownerIdFor(type: string, group: string) {
  const [provider, ...types] = type.split("/");
  const ancestors = types.slice(0, -1).map((each) => `/${each}/above`);
  return ancestors.length > 0 ? `${group}/providers/${provider}${ancestors.join("")}` : group;
}
