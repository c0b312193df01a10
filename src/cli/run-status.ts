import { ANY_CLUSTER } from "../engine/owner.ts";
import { entriesOf } from "../operator/catalog.ts";
import { Cast } from "../survey/cast.ts";
import { Scene } from "../survey/scene.ts";
import { graphOf } from "../survey/standing.ts";
import { Stock } from "../survey/stock.ts";
import { usualFlags } from "./flags.ts";
import { readOnlyProviders } from "./read-only.ts";
import { connectToCluster } from "./setup.ts";
import type { StatusFlags } from "./status.ts";
import { renderStatus } from "./status-tree.ts";
import { processTerminal } from "./terminal.ts";

/** It reads only the cluster, and nothing that it shows depends on the cluster's name. */
export async function runStatus(flags: StatusFlags): Promise<void> {
  const { client, name } = await connectToCluster({ clusterName: ANY_CLUSTER, ...flags });
  const scene = new Scene(new Stock(client, flags.namespace), name);
  const cast = new Cast(scene, readOnlyProviders(usualFlags(), scene));
  const names = await scene.stock.select(entriesOf(flags.services), flags);
  const { print, paint } = processTerminal();
  print(renderStatus(await graphOf(cast, await cast.findAll(names)), paint));
}
