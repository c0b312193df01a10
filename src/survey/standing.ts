import type { Summary } from "../engine/dialect.ts";
import { asFields, asList, asText } from "../support/json.ts";
import { type ObjectName, objectKey } from "../support/object.ts";
import type { Cast } from "./cast.ts";
import { type Actor, linksOfActor } from "./relations.ts";

/** One object among those that it refers to. */
export interface Node {
  name: ObjectName;
  /** `missing` if it is referred to, and does not exist. */
  state: Summary | "missing" | "deleting";
  message?: string;
  targets: Node[];
  dependants: Node[];
}

/** The objects, and all that they refer to, however indirectly. */
export async function graphOf(cast: Cast, actors: Actor[]): Promise<Node[]> {
  const nodes = new Map(actors.map((actor) => [actor.key, nodeOf(actor.subject, actor)]));
  for (const node of nodes.values()) {
    const actor = await cast.find(node.name);
    for (const { target: name } of actor ? linksOfActor(actor) : []) {
      const target = nodes.get(objectKey(name)) ?? nodeOf(name, await cast.find(name));
      nodes.set(objectKey(name), target);
      if (target === node || node.targets.includes(target)) continue;
      node.targets.push(target);
      target.dependants.push(node);
    }
  }
  return [...nodes.values()];
}

function nodeOf(name: ObjectName, actor: Actor | undefined): Node {
  const links = { name, targets: [], dependants: [] };
  if (actor === undefined) return { ...links, state: "missing", message: "It is referred to, and does not exist" };
  const { object, binding, subject } = actor;
  const { dialect } = binding.provider;
  const state = subject.deleting ? "deleting" : dialect.summaryOf(object);
  if (state === "new") return { ...links, state, message: "No operator has reported on its present spec" };
  // ACK puts the cause first, and may have no Ready condition.
  const [first] = asList(object.status?.conditions);
  const message = dialect.readyMessageOf(object.status) ?? asText(asFields(first).message);
  return { ...links, state, message: state === "synced" ? undefined : message };
}

export function isReady({ state }: Node): boolean {
  return state === "synced";
}

/** The objects that cannot go on until this one does. A deletion waits for those of its dependants. */
function waitingFor(node: Node): Node[] {
  const dependants = isReady(node) ? [] : node.dependants.filter(({ state }) => state === "unresolved");
  const targets = node.state === "deleting" ? node.targets.filter(({ state }) => state === "deleting") : [];
  return [...dependants, ...targets];
}

export interface Cause {
  node: Node;
  /** How many objects wait for it, however indirectly. */
  holdsUp: number;
}

const GRAVITY: Node["state"][] = ["terminal", "missing", "error", "unresolved", "deleting", "paused", "new", "working"];

/** What is not ready for a reason of its own: the gravest first, then what holds up most. */
export function rootCausesOf(nodes: Node[]): Cause[] {
  const troubled = nodes.filter((node) => !isReady(node));
  const waiting = new Set(troubled.flatMap(waitingFor));
  const explained = new Set<Node>();
  const causes: Cause[] = [];
  // Objects that wait only for each other have no root, so the first of them stands for all.
  for (const node of [...troubled.filter((each) => !waiting.has(each)), ...waiting]) {
    if (explained.has(node)) continue;
    const reached = new Set([node]);
    for (const each of reached) for (const other of waitingFor(each)) reached.add(other);
    for (const each of reached) explained.add(each);
    causes.push({ node, holdsUp: reached.size - 1 });
  }
  return causes.sort((a, b) => GRAVITY.indexOf(a.node.state) - GRAVITY.indexOf(b.node.state) || b.holdsUp - a.holdsUp);
}
