import type { Field, Members } from "../../src/kind/field.ts";
import { filterEntries, mapValues, type StringMap } from "../../src/util/json.ts";
import { timestamp } from "../../src/util/text.ts";

function respell(value, rename: (name: string) => string) {
  if (value instanceof Date) return timestamp(value);
  if (Array.isArray(value)) return value.map((item) => respell(item, rename));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [rename(name), respell(member, rename)]));
}

/** A reply under ACK's names. Keep maps away from it: their keys are not names. */
export function ackCase(reply) {
  return respell(reply, (name) =>
    name
      .replace(/(Id|Arn|Sse)(?![a-z])/g, (word) => word.toUpperCase())
      .replace(/^[A-Z]+?(?=[A-Z]?[a-z]|$)/, (word) => word.toLowerCase()),
  );
}

/** A spec under the SDK's names. */
export function sdkCase(spec) {
  return respell(spec, (name) =>
    name
      .replace(/ID$/, "Id")
      .replace("SSE", "Sse")
      .replace(/^./, (letter) => letter.toUpperCase()),
  );
}

/** Resolves to `undefined` if the call fails with the error of this name. */
export function orAbsent<Reply>(name: string, call: Promise<Reply>) {
  return call.catch((error) => {
    if (error.name !== name) throw error;
    return undefined;
  });
}

export function userTags(tags: StringMap) {
  return filterEntries(tags, (key) => !key.startsWith("services.k8s.aws/"));
}

/** Tags that the API lists as pairs: all of them as a map, and the user's as the spec has them. */
export function readTagList(list: object[] = [], key = "key", value = "value") {
  const all = Object.fromEntries(ackCase(list).map((tag) => [tag[key], tag[value]]));
  const own = Object.keys(userTags(all)).sort();
  return { all, own: own.map((name) => ({ [key]: name, [value]: all[name] })) };
}

/** A spec's tags, and an edit that adds one, changes one and drops one. */
export function tagList(key = "key", value = "value") {
  const list = (tags: StringMap) => Object.entries(tags).map(([name, text]) => ({ [key]: name, [value]: text }));
  return {
    tags: list({ stage: "test", team: "blue" }),
    edit: { to: list({ cost: "42", team: "green" }), removed: [] },
  };
}

/** A policy of one statement, which allows. */
export function allow(statement: object) {
  return JSON.stringify({ Version: "2012-10-17", Statement: [{ Effect: "Allow", ...statement }] });
}

export function permission(Action: string) {
  return allow({ Action, Resource: "*" });
}

export function trust(Service: string) {
  return allow({ Principal: { Service }, Action: "sts:AssumeRole" });
}

/** The members of a reply that are fields, under the fields' own spelling. An exact name wins, and then the last. */
export function inShapeOf(members: Members, reply: object) {
  const names = Object.keys(reply);
  const entries = Object.entries(members).map(([name, field]) => {
    const key = name in reply ? name : names.findLast((each) => each.toLowerCase() === name.toLowerCase());
    return [name, valueInShapeOf(field, reply[key])];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function valueInShapeOf({ members, items }: Field, value) {
  if (value instanceof Date) return timestamp(value);
  if (typeof value !== "object" || value === null || value.asymmetricMatch) return value ?? undefined;
  if (Array.isArray(value)) return value.map((item) => valueInShapeOf(items, item));
  if (items?.members) return mapValues(value, (item) => valueInShapeOf(items, item));
  return members ? inShapeOf(members, value) : value;
}
