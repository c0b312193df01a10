/* Takes an AwsResource of each type in the folder SCHEMAS through one life, on the lab's stand-in for Cloud Control. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseSchema, resolveNode } from "../../src/clouds/aws/generic/schema.ts";
import { tagsOf } from "../../src/clouds/aws/generic/tags.ts";
import { isWithin, mapValues } from "../../src/util/json.ts";
import { useInProcessWorld } from "../support/in-process/world.ts";

const { SCHEMAS } = process.env;
if (!SCHEMAS) throw new Error("Set SCHEMAS to a folder of CloudFormation's resource type schemas");

const MAX_DEPTH = 6;

/** A folder may have a type once for each region in which it differs. cfn-lint's copies have no handlers. */
const documents = new Map(
  readdirSync(SCHEMAS)
    .filter((file) => file.endsWith(".json"))
    .map((file) => JSON.parse(readFileSync(join(SCHEMAS, file), "utf8")))
    .filter(({ typeName, primaryIdentifier }) => typeName?.startsWith("AWS::") && primaryIdentifier)
    .map((document) => [document.typeName, { handlers: { list: {} }, ...document }]),
);

const world = useInProcessWorld({ services: ["cloudcontrol"] });

/** A value for each writable property. It differs from that of another `round`, unless it cannot change. */
function generateProperties(schema, round: number) {
  const valueAt = (path: string, given) => {
    const { type, properties, items } = resolveNode(schema, given);
    const isFixed = [...schema.createOnly, ...schema.identifier].some((other) => isWithin(path, other));
    const step = isFixed ? 0 : round;
    if (schema.readOnly.includes(path) || path.split(".").length > MAX_DEPTH) return undefined;
    if (properties) return mapValues(properties, (member, name) => valueAt(`${path}.${name}`, member));
    if (items) return [valueAt(`${path}.*`, items) ?? []].flat();
    if (type === "boolean") return step === 0;
    if (type === "object") return { key: `text${step}` };
    return ["integer", "number"].includes(type) ? step + 1 : `text${step}`;
  };
  return JSON.parse(JSON.stringify(mapValues(schema.document.properties, (node, name) => valueAt(name, node))));
}

test.each([...documents.keys()].sort())("%s", async (type) => {
  const schema = parseSchema(documents.get(type));
  // The generator gives no read-only property, though a few schemas require one.
  const served = world.lab.cloudControl.register({ ...schema.document, required: [] });
  const writes = world.watchWrites();
  const handle = await world.create("AwsResource", "any", { type, properties: generateProperties(schema, 0) });
  const { identifier } = (await handle.ready()).status;
  await handle.resync();
  expect(writes()).toEqual(["CreateResource"]);

  const properties = generateProperties(schema, 1);
  await handle.edit({ properties });
  await handle.ready();
  const settled = world.watchWrites();
  await handle.resync();
  expect(settled()).toEqual([]);
  const { [tagsOf(schema)?.name]: _tags, ...shown } = served.withoutWriteOnly(properties);
  expect(served.shown(identifier)).toMatchObject(shown);

  await handle.remove();
  expect(served.resources.size).toBe(0);
  world.lab.proxy.calls.length = 0;
});
