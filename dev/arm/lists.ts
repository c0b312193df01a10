import { sameName } from "../../src/clouds/azure/id.ts";
import type { JsonObject } from "../../src/util/json.ts";
import type { Answer, ArmCall } from "./http.ts";
import { behaviourOf } from "./providers/all.ts";
import { ROLES, roleId } from "./providers/identity.ts";
import type { Resources } from "./resources.ts";
import { placeOf } from "./store.ts";

const PAGE_SIZE = 3;

/** The whole of a collection. A group's `resources` are those in it that have a location, without their properties. */
export function listed(resources: Resources, { path, query }: ArmCall): JsonObject[] {
  const place = placeOf(`${path}/any`);
  const bodiesOf = (ids: string[]): JsonObject[] => ids.map((id) => resources.get(id, query["api-version"]) ?? {});
  if (place.type === "microsoft.authorization/roledefinitions") return rolesOf(place.subscription, query.$filter);
  resources.checkParents(place);
  if (place.type !== "microsoft.resources/resources") return bodiesOf(resources.store.members(path));
  // Service Bus shows a location on its entities, but ARM does not track them.
  const tracked = resources
    .below(place.parent)
    .filter((id) => !behaviourOf(placeOf(id).type).stateless || isTopLevel(id));
  const lingering = resources.lingering.filter(({ id }) => sameName(placeOf(String(id)).parent, place.parent));
  return [...bodiesOf(tracked), ...lingering].flatMap(({ properties: _, ...rest }) => (rest.location ? [rest] : []));
}

/** A provider offers the types of which there is a resource, each in the same made-up api-versions. */
export function providerOf(resources: Resources, namespace: string): JsonObject {
  const prefix = `${namespace.toLowerCase()}/`;
  const types = new Set(resources.below("").map((id) => placeOf(id).type));
  const apiVersions = ["2025-01-01-preview", "2024-01-01", "2020-01-01"];
  const resourceTypes = [...types].flatMap((type) =>
    type.startsWith(prefix) ? [{ resourceType: type.slice(prefix.length), apiVersions }] : [],
  );
  return { namespace, resourceTypes };
}

function isTopLevel(id: string): boolean {
  return placeOf(id).type.split("/").length === 2;
}

function rolesOf(subscription: string, filter: string = ""): JsonObject[] {
  const wanted = /^roleName eq '(.*)'$/.exec(filter)?.[1]?.toLowerCase();
  return Object.entries(ROLES)
    .filter(([roleName]) => wanted === undefined || wanted === roleName.toLowerCase())
    .map(([roleName, name]) => ({ id: roleId(subscription, name), name, properties: { roleName } }));
}

/** The first page is empty, as ARM allows any to be. */
export function pageOf(items: JsonObject[], { path, query }: ArmCall, origin: string): Answer {
  const page = Number(query.page ?? 0);
  const next = new URLSearchParams({ ...query, page: String(page + 1) });
  const value = page === 0 ? [] : items.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  return {
    status: 200,
    body: { value, nextLink: page * PAGE_SIZE < items.length ? `${origin}${encodeURI(path)}?${next}` : null },
  };
}
