import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { objectsIn } from "./commands.ts";
import { createInput } from "./secret.ts";
import type { World } from "./world.ts";

export const EXAMPLES = fileURLToPath(new URL("../../examples/", import.meta.url));

export const AKS = "10-azure-aks.yaml";
export const WEB_SERVICE = "11-web-service.yaml";

export function exampleObjects(file: string) {
  return objectsIn(readFileSync(EXAMPLES + file, "utf8"));
}

/** `Queue` alone would be ambiguous for some kinds. */
export function kindNameOf({ apiVersion, kind }) {
  return `${apiVersion.replace(/\..*/, "")}/${kind}`;
}

export function shuffled<Item>(items: Item[], seed: number): Item[] {
  return fc.sample(fc.shuffledSubarray(items, { minLength: items.length }), { seed, numRuns: 1 })[0];
}

/** Returns a handle for each object but the Secrets. */
export async function applyAll(world: World, objects, namespace = "default") {
  const handles = [];
  for (const object of objects) {
    const { name, annotations } = object.metadata;
    if (object.kind === "Secret") await createInput(world, name, object.stringData, namespace);
    else handles.push(await world.create(kindNameOf(object), name, object.spec, { annotations, namespace }));
  }
  return handles;
}

/** Each object has been reconciled before the next is created, so the order is the one that the operator sees. */
export async function applyInTurn(world: World, objects, namespace: string) {
  const handles = [];
  for (const object of objects) {
    const [handle] = await applyAll(world, [object], namespace);
    await handle.until(({ status }) => status?.conditions);
    handles.push(handle);
  }
  return handles;
}
