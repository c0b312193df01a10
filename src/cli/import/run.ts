import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { withoutSuffix } from "../../engine/state/one-time-permissions.ts";
import { ANY_CLUSTER } from "../../kind/owner-tag.ts";
import { ClusterReader } from "../../offline/cluster-reader.ts";
import { DryRunCluster } from "../../offline/dry-run-cluster.ts";
import { Adoptions, type Named, nameAll } from "../../offline/import/adoptions.ts";
import { importSourcesOf } from "../../offline/import/candidates.ts";
import { Importer, type ImporterOptions } from "../../offline/import/importer.ts";
import { writeYaml } from "../../offline/manifests/write-yaml.ts";
import type { ProviderOf } from "../../offline/provider.ts";
import { describeOtherManager, SYSTEM_TAG_PREFIXES } from "../../providers/aws/offline/import.ts";
import type { KindInfo } from "../../registry/kind-info.ts";
import { cloudsOf, findKind, loadKinds } from "../../registry/registry.ts";
import { globOf, listSome, messageOf } from "../../util/text.ts";
import { UserError } from "../../util/user-error.ts";
import { checkCloudFlags, offlineProviders } from "../clouds/load.ts";
import { defaultFlags } from "../flags/common.ts";
import { chosenKinds, optedIn, parseKinds, servicesOf } from "../flags/kinds.ts";
import type { Terminal } from "../terminal.ts";
import type { ImportFlags } from "./flags.ts";

/** Returns the exit code. */
export async function runImport(flags: ImportFlags, terminal: Terminal): Promise<number> {
  const chosen = kindsToImport(flags);
  await checkCloudFlags(flags, chosen);
  const providers = offlineProviders(
    { ...defaultFlags(), ...flags },
    new DryRunCluster(new ClusterReader(undefined), ANY_CLUSTER),
  );
  const importer = new Importer(importerOptions(flags, terminal));
  await gather(importer, chosen, providers, flags);
  const resources = nameAll(importer.resources);
  const adoptions = new Adoptions(resources, { namespace: flags.namespace, retain: flags.deletionPolicy === "retain" });
  const textOf = (resource: Named): string => writeYaml(adoptions.manifestOf(resource));
  if (flags.outputDir) await writeFolder(flags.outputDir, resources, textOf);
  else for (const resource of resources) terminal.print(textOf(resource));
  const shortfall = importer.incomplete ? ", but could not read everything" : "";
  terminal.note(`Wrote ${resources.length} manifest${resources.length === 1 ? "" : "s"}${shortfall}`);
  return importer.incomplete ? 1 : 0;
}

/** Azure's resources are reached from a group or an id, an AwsResource by its type, and all others by their kind. */
function kindsToImport(flags: ImportFlags): KindInfo[] {
  const { resourceGroup, id, name, tag, awsTypes } = flags;
  const generic = parseKinds("AwsResource");
  const kinds = awsTypes.length > 0 ? [...flags.kinds, generic] : flags.kinds;
  const hasRoots = resourceGroup.length + id.length > 0;
  const isNarrowed = servicesOf(flags).length + kinds.length > 0;
  if (!isNarrowed && !hasRoots && name.length + tag.length === 0)
    throw new UserError(
      "Say what to import: --services, --kinds, --aws-types, --name or --tag; for Azure, --resource-group or --id.",
    );
  const chosen = optedIn(chosenKinds(flags, kinds), flags.services, kinds);
  const infos = chosen.filter(({ cloud }) => isNarrowed || hasRoots === (cloud === "azure"));
  if (generic.some((kind) => infos.includes(kind)) !== awsTypes.length > 0)
    throw new UserError("--aws-types and the service cloudcontrol go together. Give the types, or fix --services.");
  if (infos.length === 0) throw new UserError("No kind of --kinds belongs to one of --services. Fix either.");
  if (infos.some(({ cloud }) => cloud === "azure") === hasRoots) return infos;
  throw new UserError(
    hasRoots
      ? "--resource-group and --id are for Azure, but none of its kinds is chosen."
      : "For Azure's kinds, say where to look: give --resource-group or --id.",
  );
}

function importerOptions(flags: ImportFlags, terminal: Terminal): ImporterOptions {
  return {
    names: flags.name.map((pattern) => globOf(pattern, "i")),
    tags: flags.tag,
    ignoredTagPrefixes: [...SYSTEM_TAG_PREFIXES, ...flags.ignoreTagPrefixes],
    systemTags: Object.assign({}, ...flags.resourceTags),
    otherManagerOf: (tags, hasOwnerTag) => describeOtherManager(tags, hasOwnerTag, flags.includeAck),
    takeOverFrom: flags.takeOverFrom && withoutSuffix(flags.takeOverFrom),
    note: terminal.note,
    onProgress: (read) => terminal.progress(`Read ${read} resources`),
  };
}

async function gather(
  importer: Importer,
  chosen: KindInfo[],
  providerOf: ProviderOf,
  flags: ImportFlags,
): Promise<void> {
  const where = { roots: [...flags.resourceGroup, ...flags.id], types: flags.awsTypes };
  for (const cloud of cloudsOf(chosen)) {
    const kinds = (await loadKinds(chosen.filter((info) => info.cloud === cloud))).map(({ kind }) => kind);
    for (const source of importSourcesOf(await providerOf(cloud), kinds, where)) await importer.take(source);
  }
}

async function writeFolder(folder: string, resources: Named[], textOf: (resource: Named) => string): Promise<void> {
  const fileOf = ({ registered: { kind }, name }: Named): string =>
    join(folder, `${findKind(kind)?.service}-${kind.kind.toLowerCase()}-${name}.yaml`);
  const taken = resources.map(fileOf).filter((file) => existsSync(file));
  if (taken.length > 0)
    throw new UserError(`Nothing was written, since these files exist: ${listSome(taken)}. Name another folder.`);
  try {
    await mkdir(folder, { recursive: true });
    for (const resource of resources) await writeFile(fileOf(resource), textOf(resource), { flag: "wx" });
  } catch (error) {
    throw new UserError(`Cannot write to ${folder}: ${messageOf(error)}`);
  }
}
