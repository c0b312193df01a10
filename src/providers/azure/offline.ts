import type { ArmApi } from "../../clouds/azure/api.ts";
import { connectionOf } from "../../clouds/azure/connector.ts";
import type { AzureKind } from "../../clouds/azure/definition.ts";
import { discover } from "../../clouds/azure/discover.ts";
import type { Provider } from "../../controller/provider.ts";
import { type AsoOptions, asoDialect } from "../../dialects/aso/dialect.ts";
import type { Kind } from "../../kind/kind.ts";
import type { DryRunCluster } from "../../offline/dry-run-cluster.ts";
import { type Candidate, connectForImport, type ImportSource } from "../../offline/import/candidates.ts";
import type { OfflineProvider, ResourceTree } from "../../offline/provider.ts";
import { armTypes } from "../../registry/arm-types.ts";
import { once } from "../../util/memo.ts";
import { kindKey, type ObjectName } from "../../util/object.ts";
import { InstalledKinds } from "./installed.ts";
import { readOnlyAzure } from "./read-only.ts";
import { foreignKind } from "./registered-kind.ts";
import type { SignInOptions } from "./sign-in.ts";
import { asParent, type Member, memberOf, Tree } from "./tree.ts";

const NO_KIND = "Moorline has no kind for its type; write an ArmResource";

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

/** Each root is an ARM id or the name of a resource group. A resource below several roots is listed once. */
function discoverFrom(provider: Provider, kinds: Kind[], roots: string[]): ImportSource[] {
  const seen = new Set<string>();
  async function* list(root: string, anyKind: Kind): AsyncGenerator<Candidate> {
    const connection = await connectForImport({ kind: anyKind, provider });
    const api = connection.api as ArmApi;
    const rootId = root.startsWith("/") ? root : `/subscriptions/${api.subscription}/resourceGroups/${root}`;
    for await (const { id, known, ...rest } of discover(api, armTypes, rootId)) {
      const kind = known && kinds.find((each) => kindKey(each) === kindKey(known));
      const candidate = { connection, id: { id }, fields: { id }, ...rest };
      if (seen.has(id.toLowerCase())) continue;
      seen.add(id.toLowerCase());
      if (kind) yield { ...candidate, registered: { kind, provider } };
      else if (known === undefined) yield { ...candidate, unsupported: NO_KIND };
    }
  }
  const [anyKind] = kinds;
  return anyKind ? roots.map((root) => ({ name: root, candidates: list(root, anyKind) })) : [];
}
