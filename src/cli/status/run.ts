import { ANY_CLUSTER } from "../../kind/owner-tag.ts";
import { ClusterReader } from "../../offline/cluster-reader.ts";
import { DryRunCluster } from "../../offline/dry-run-cluster.ts";
import { ObjectLoader } from "../../offline/object-loader.ts";
import { graphOf } from "../../offline/status-graph.ts";
import { selectRuntimeObjects } from "../../providers/aws/offline/runtime-objects.ts";
import { messageOf } from "../../util/text.ts";
import { offlineProviders } from "../clouds/load.ts";
import { connectToCluster } from "../cluster.ts";
import { defaultFlags } from "../flags/common.ts";
import { chosenKinds } from "../flags/kinds.ts";
import { processTerminal } from "../terminal.ts";
import type { StatusFlags } from "./flags.ts";
import { renderStatus } from "./tree.ts";

/** Status makes no cloud call and does not compare cluster names, so it needs no --cluster-name. */
export async function runStatus(flags: StatusFlags): Promise<void> {
  const kinds = chosenKinds(flags);
  const { client, name } = await connectToCluster({ clusterName: ANY_CLUSTER, ...flags });
  const dryRun = new DryRunCluster(new ClusterReader(client, flags.namespace), name);
  const loader = new ObjectLoader(dryRun, offlineProviders(defaultFlags(), dryRun));
  const { print, paint, note } = processTerminal();
  const items = await loader.findAll(await dryRun.reader.select(kinds, flags));
  const runtimeObjects = await selectRuntimeObjects(loader, kinds, flags).catch((error: unknown) => {
    note(`FieldExports and AdoptedResources are left out. ${messageOf(error)}`);
    return [];
  });
  print(renderStatus(await graphOf(loader, items, runtimeObjects), paint));
}
