import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { groupOf } from "../../src/clouds/aws/kind.ts";
import { loadModel } from "../../src/clouds/aws/shape.ts";
import { RESOURCE_GROUP } from "../../src/clouds/azure/id.ts";
import { describeKind } from "../../src/registry/describe-kind.ts";
import { type Cloud, INDEX_FILE, type KindIndex, type KindInfo } from "../../src/registry/kind-info.ts";
import { importKinds } from "../../src/registry/modules.ts";
import { kindKey, type ResourceType } from "../../src/util/object.ts";
import { ackModelOf } from "./ack.ts";

const AZURE_KINDS = "kinds/azure";
const GENERIC_AWS_KIND = "registry/generic-aws-resource";
const GENERIC_AZURE_KIND = "registry/generic-arm-resource";

/**
 * Writes the kind index. It imports the kinds, so the models of their services must have been written. An AWS service
 * that is not among `rebuilt` keeps the entries that it has.
 */
export async function writeKindIndex(rebuilt: string[]): Promise<void> {
  const earlier: KindInfo[] = existsSync(INDEX_FILE) ? JSON.parse(readFileSync(INDEX_FILE, "utf8")).kinds : [];
  const kinds: KindInfo[] = [];
  for (const service of readdirSync("src/kinds/aws")) {
    const kept = earlier.filter((info) => info.cloud === "aws" && info.service === service);
    const modules = Object.values(loadModel(service)?.kinds ?? {}).map(({ module }) => `kinds/${module}`);
    kinds.push(...(kept.length > 0 && !rebuilt.includes(service) ? kept : await describeModules("aws", modules)));
  }
  kinds.push(...(await describeModules("aws", [GENERIC_AWS_KIND])), ...(await describeAzureKinds()));
  const index: KindIndex = { kinds, external: externalTypesOf(kinds) };
  writeFileSync(INDEX_FILE, JSON.stringify(index));
}

async function describeModules(cloud: Cloud, modules: string[]): Promise<KindInfo[]> {
  const infos: KindInfo[] = [];
  for (const module of modules) {
    for (const loaded of await importKinds(cloud, module)) infos.push({ ...describeKind(loaded), module });
  }
  return infos;
}

/** Each file with a default export is a kind. Resource groups come first, and sorting by ARM type puts parents before children. */
async function describeAzureKinds(): Promise<KindInfo[]> {
  const modules = readdirSync(`src/${AZURE_KINDS}`, { recursive: true, encoding: "utf8" })
    .map((file) => `${AZURE_KINDS}/${file}`)
    .filter((file) => file.endsWith(".ts") && /^export default /m.test(readFileSync(`src/${file}`, "utf8")))
    .map((file) => file.replace(/\.ts$/, ""));
  const sortKey = ({ arm }: KindInfo): string => (arm?.type === RESOURCE_GROUP ? "" : (arm?.type ?? "Outside ARM"));
  const kinds = await describeModules("azure", modules);
  kinds.sort((one, other) => sortKey(one).localeCompare(sortKey(other), "en"));
  return [...kinds, ...(await describeModules("azure", [GENERIC_AZURE_KIND]))];
}

function externalTypesOf(kinds: KindInfo[]): ResourceType[] {
  const own = new Set(kinds.map(kindKey));
  const targets = new Set(kinds.flatMap(({ cloud, references }) => (cloud === "aws" ? references : [])));
  return [...targets]
    .filter((key) => !own.has(key))
    .sort()
    .map(ackTypeOf);
}

function ackTypeOf(key: string): ResourceType {
  const [kind = "", service = ""] = key.split(".");
  const plural = ackModelOf(service, kind)?.plural;
  if (plural === undefined) throw new Error(`A kind refers to ${key}, which data/ack/ lacks`);
  return { group: groupOf(service), version: "v1alpha1", kind, plural };
}
