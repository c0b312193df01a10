import { connectionOf } from "../../clouds/azure/connector.ts";
import type { AzureKind } from "../../clouds/azure/definition.ts";
import { type AsoOptions, asoDialect } from "../../dialects/aso/dialect.ts";
import type { DryRunCluster } from "../../offline/dry-run-cluster.ts";
import type { OfflineProvider, ResourceTree } from "../../offline/provider.ts";
import { once } from "../../util/memo.ts";
import type { ObjectName } from "../../util/object.ts";
import { discoverFrom } from "./import.ts";
import { InstalledKinds } from "./installed.ts";
import { readOnlyAzure } from "./read-only.ts";
import { foreignKind } from "./registered-kind.ts";
import type { SignInOptions } from "./sign-in.ts";
import { asParent, type Member, memberOf, Tree } from "./tree.ts";

/**
 * `signIn` is called at the first connection, so that a command which makes none is not stopped by a bad credential.
 */
export function offlineAzureProvider(
  aso: AsoOptions,
  signIn: () => SignInOptions,
  dryRun: DryRunCluster,
): OfflineProvider {
  const { client } = dryRun.reader;
  const setUp = once(async () => readOnlyAzure(signIn(), dryRun));
  const provider: OfflineProvider = {
    dialect: asoDialect(aso),
    poolOf: () => "",
    connect: async ({ kind, object }) => connectionOf(await (await setUp())(object), kind as AzureKind),
    foreignKinds: once(async () => (client ? (await new InstalledKinds(client).list()).map(foreignKind) : [])),
    createTree,
    discover: (kinds, roots) => discoverFrom(provider, kinds, roots),
  };
  return provider;
}

function createTree(): ResourceTree {
  const tree = new Tree();
  const around = (name: ObjectName, relation: "parentsOf" | "contentsOf"): Member[] => {
    const member = tree.get(name);
    return member ? tree[relation](member) : [];
  };
  return {
    add: ({ registered, object }, cluster) => tree.put(memberOf(registered, object, cluster)),
    parentsOf: (name) => around(name, "parentsOf").map(asParent),
    contentsOf: (name) => around(name, "contentsOf"),
  };
}
