/* ASO's recorded PUTs, each with the GET that real Azure then answered, and a stand-in for ARM that replays them. */
import { vi } from "vitest";
import { Refusal } from "../../dev/arm/http.ts";
import { SUBSCRIPTION } from "../../dev/arm/sign-in.ts";
import { scopeOfTags } from "../../dev/arm/tags.ts";
import { OWNER_TAG } from "../support/azure.ts";
import type { World } from "../support/world.ts";
import { readUpstream, upstreamFiles } from "./data.ts";

const RECORDED_SUBSCRIPTION = "00000000-0000-0000-0000-000000000000";

/** Each has a `label`, and its kind as `SERVICE/Kind`. */
export function readPairs() {
  const recorded = JSON.stringify(upstreamFiles("azure/pairs").flatMap(readUpstream));
  return JSON.parse(recorded.replaceAll(RECORDED_SUBSCRIPTION, SUBSCRIPTION)).map((pair) => {
    const { apiVersion, kind, metadata } = pair.object;
    const name = `${apiVersion.replace(/\.azure\.com\/.*/, "")}/${kind}`;
    return { ...pair, kind: name, label: `${name} ${metadata.name}` };
  });
}

/**
 * Makes the lab's ARM answer from the returned map, by id in lower case. An entry is `{ reply, exists }`. Any PUT makes
 * the resource exist with that reply, to which only the owner tag is added.
 */
export function replayPairs(world: World) {
  const resources = new Map();
  vi.spyOn(world.lab.arm, "answer").mockImplementation(({ action, path, json }) => {
    const resource = resources.get((scopeOfTags(path) ?? path).toLowerCase());
    if (resource && action !== "GET") {
      resource.exists = true;
      resource.owner = (scopeOfTags(path) ? json.properties : json).tags?.[OWNER_TAG];
    }
    if (!resource?.exists) throw new Refusal(404, "ResourceNotFound", `${path} was not found.`);
    const { reply, owner } = resource;
    return { status: 200, body: owner ? { ...reply, tags: { ...reply.tags, [OWNER_TAG]: owner } } : reply };
  });
  return resources;
}

/** The path of each scalar that the PUT has and the reply repeats, but for the name and for what came from a Secret. */
export function echoedPaths({ put, get, inputs }) {
  const secrets = inputs.flatMap(({ kind, stringData, data }) =>
    kind === "Secret" ? Object.values({ ...stringData, ...data }) : [],
  );
  const within = (sent, shown, path) => {
    if (typeof sent !== "object") return sent === shown && !secrets.includes(sent) ? [path] : [];
    return Object.entries(sent ?? {}).flatMap(([name, member]) => within(member, shown?.[name], [...path, name]));
  };
  return within({ ...put, name: null }, get, []);
}

export function withChangedValue(reply, path: string[]) {
  const copy = structuredClone(reply);
  const [parent, name] = [path.slice(0, -1).reduce((value, step) => value[step], copy), path.at(-1)];
  const other = { boolean: !parent[name], number: parent[name] + 1, string: `${parent[name]}x` };
  parent[name] = other[typeof parent[name]];
  return copy;
}
