import { randomUUID } from "node:crypto";
import type { JsonObject, StringMap } from "../../src/util/json.ts";
import { type Answer, Refusal } from "./http.ts";

const FIXED = ["isAssignableToRole", "uniqueName", "id"];

/** A stand-in for Microsoft Graph's groups. */
export class Graph {
  /** By id. */
  readonly groups = new Map<string, JsonObject>();

  /** Adds a group, as somebody outside the cluster would. */
  add(sent: JsonObject): JsonObject {
    const group = { description: null, groupTypes: [], isAssignableToRole: null, ...sent, id: randomUUID() };
    this.groups.set(group.id, group);
    return group;
  }

  /** `path` is decoded, and starts with `/v1.0/`. */
  answer(method: string, path: string, query: StringMap, body: JsonObject, prefer: unknown): Answer {
    if (method === "GET" && path === "/v1.0/groups")
      return { status: 200, body: { value: this.filter(query.$filter) } };
    const [, id, uniqueName] = /^\/v1\.0\/groups(?:\/([^/]+)|\(uniqueName='(.+)'\))$/.exec(path) ?? [];
    const group = [...this.groups.values()].find((each) =>
      id ? each.id === id : uniqueName && each.uniqueName === uniqueName,
    );
    if (group) return this.answerFor(method, group, body, uniqueName !== undefined);
    if (method === "PATCH" && uniqueName && prefer === "create-if-missing")
      return { status: 201, body: this.add({ ...checked(body), uniqueName }) };
    throw new Refusal(404, "Request_ResourceNotFound", `Resource '${id ?? uniqueName}' does not exist.`);
  }

  private filter(expression = ""): JsonObject[] {
    const name = /^displayName eq '((?:[^']|'')*)'$/.exec(expression)?.[1]?.replaceAll("''", "'");
    if (name === undefined) throw new Refusal(400, "BadRequest", "Invalid filter clause.");
    return [...this.groups.values()].filter(
      ({ displayName }) => String(displayName).toLowerCase() === name.toLowerCase(),
    );
  }

  private answerFor(method: string, group: JsonObject, body: JsonObject, isUpsert: boolean): Answer {
    if (method === "GET") return { status: 200, body: group };
    const fixed = FIXED.find((name) => name in body && !(isUpsert && body[name] === group[name]));
    if (fixed) throw new Refusal(400, "Request_BadRequest", `Value for ${fixed} cannot be updated.`);
    if (method === "DELETE") this.groups.delete(String(group.id));
    else this.groups.set(String(group.id), checked({ ...group, ...body }));
    return { status: 204 };
  }
}

function checked(group: JsonObject): JsonObject {
  const missing = ["displayName", "mailNickname", "mailEnabled", "securityEnabled"].find((name) => !(name in group));
  const invalid = missing ?? (/[@()\\[\]";:<>, ]/.test(String(group.mailNickname)) ? "mailNickname" : undefined);
  if (invalid === undefined) return group;
  throw new Refusal(
    400,
    "Request_BadRequest",
    `Invalid value specified for property '${invalid}' of resource 'Group'.`,
  );
}
