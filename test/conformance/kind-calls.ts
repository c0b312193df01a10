/* What a fixture that has no SDK calls of its own does with the kind's. These pass by the proxy. */
import { DECOY } from "../../dev/aws-model/resources.ts";
import { REGION } from "../../dev/lab/aws.ts";
import { AwsConnector } from "../../src/clouds/aws/connector.ts";
import type { ServiceKind } from "../../src/clouds/aws/definition.ts";
import { readResource } from "../../src/engine/observe/observe.ts";
import { defaultOf, isUnreadable, leavesOf } from "../../src/kind/field.ts";
import { MINUTE } from "../../src/util/clock.ts";
import { getPath, type JsonObject, type StringMap, withPath } from "../../src/util/json.ts";
import { ensure } from "../../src/util/memo.ts";
import { claimIn } from "../format-1/golden.ts";
import type { World } from "../support/world.ts";
import type { Live } from "./fixture.ts";
import { userTags } from "./sdk.ts";

const connectors = new Map<string, AwsConnector>();

function connect({ service }: ServiceKind, { lab }: World) {
  const options = { region: REGION, endpoint: lab.direct.url, usePathStyle: true, requestTimeout: MINUTE };
  const connector = ensure(
    connectors,
    options.endpoint,
    () => new AwsConnector(options, () => (_call, send) => send()),
  );
  return connector.connect({ service, region: REGION, turn: "urgent" });
}

/** Each adoption field is the field of its name in spec or status. */
export function identify({ adoptionKeys }: ServiceKind, spec: JsonObject, status: JsonObject): StringMap {
  const values = { ...status.ackResourceMetadata, ...status, ...spec };
  return Object.fromEntries(adoptionKeys.map((key) => [key, values[key]]));
}

export async function read(kind: ServiceKind, world: World, fields: StringMap): Promise<Live | undefined> {
  const api = await connect(kind, world);
  const id = await kind.idFromAdoptionFields(api, fields, {});
  const observed = id && (await readResource(kind, api, id));
  if (!observed || observed.state === "scheduled") return undefined;
  const { tags, status } = observed;
  const spec = { ...observed.spec };
  for (const group of kind.updateGroups) Object.assign(spec, await group.read?.(api, id));
  if (kind.tagging) spec[kind.tagging.field] = kind.tagging.fromTags(userTags(tags));
  return { arn: status.ackResourceMetadata.arn, spec: withDefaults(kind, spec), status, tags };
}

/** A kind may read a field that is at its default as absent. */
function withDefaults({ fields }: ServiceKind, spec: JsonObject) {
  return leavesOf(fields).reduce(
    (filled, { path, field }) => withPath(filled, path, getPath(spec, path) ?? defaultOf(field)),
    spec,
  );
}

export function unreadablePaths({ fields }: ServiceKind) {
  return leavesOf(fields).flatMap(({ path, field }) => (isUnreadable(field) || field.writeOnly ? [path] : []));
}

/** The adoption fields of each listed resource that has the name in a field or a tag. */
export async function search(kind: ServiceKind, world: World, name: string) {
  const found: StringMap[] = [];
  for await (const { fields } of kind.list(await connect(kind, world))) {
    const text = JSON.stringify((await read(kind, world, fields)) ?? {});
    if (text.includes(name) && !String(Object.values(fields)).includes(DECOY)) found.push(fields);
  }
  return found;
}

/** Sets the owner tag of an object's resource. */
export async function setOwner(kind: ServiceKind, world: World, object, owner: string) {
  const { tagging } = kind;
  await tagging?.write(await connect(kind, world), claimIn(object).id, {
    set: { [tagging.ownerKey]: owner },
    remove: [],
  });
}
