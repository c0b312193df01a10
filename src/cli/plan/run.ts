import { ANY_CLUSTER } from "../../kind/owner-tag.ts";
import { NoCluster } from "../../kube/access.ts";
import { ClusterReader } from "../../offline/cluster-reader.ts";
import { DryRunCluster } from "../../offline/dry-run-cluster.ts";
import { type Manifests, readManifests } from "../../offline/manifests/manifests.ts";
import { readSources } from "../../offline/manifests/sources.ts";
import { ObjectLoader } from "../../offline/object-loader.ts";
import { Planner } from "../../offline/plan/planner.ts";
import { selectPruned } from "../../offline/plan/pruning.ts";
import type { OfflineObject } from "../../offline/relations.ts";
import { expandAdoptedResources } from "../../providers/aws/offline/adopted-resources.ts";
import { findKind } from "../../registry/registry.ts";
import { describeObject, kindKey, type ObjectName, objectKey } from "../../util/object.ts";
import { listSome } from "../../util/text.ts";
import { UserError } from "../../util/user-error.ts";
import { checkCloudFlags, offlineProviders } from "../clouds/load.ts";
import { type ClusterConnection, connectToCluster } from "../cluster.ts";
import { chosenKinds } from "../flags/kinds.ts";
import type { Terminal } from "../terminal.ts";
import type { PlanFlags } from "./flags.ts";
import { renderMarkdown } from "./markdown.ts";
import { exitCodeOf, type Report, reportOf } from "./report.ts";
import { renderText } from "./text.ts";

const NO_MANIFESTS: Manifests = { byKey: new Map(), unserved: new Set() };

/** Returns the exit code. */
export async function runPlan(flags: PlanFlags, terminal: Terminal): Promise<number> {
  checkFlags(flags);
  const connection = await findConnection(flags);
  const declared = await readDeclared(flags, terminal, connection);
  const reader = new ClusterReader(connection?.client, flags.namespace);
  const cluster = connection?.name ?? flags.clusterName ?? ANY_CLUSTER;
  const { manifests, blocked } = await expandAdoptedResources(
    new DryRunCluster(reader, cluster, declared.byKey),
    declared,
    {
      kinds: chosenKinds(flags),
      crossNamespace: flags.enableCrossNamespace,
    },
  );
  const dryRun = new DryRunCluster(reader, cluster, manifests.byKey);
  const { stored, notes } = await selectStored(flags, reader, manifests);
  const providers = offlineProviders(flags, dryRun);
  const loader = new ObjectLoader(dryRun, providers, new Set(flags.prune ? stored.map(objectKey) : []));
  const names = [...selectDeclared(flags, manifests), ...stored];
  const items = [...new Set(await loader.findAll(names))];
  await checkCloudFlags(
    flags,
    names.flatMap((name) => findKind(name) ?? []),
  );
  const planner = new Planner(loader, (done) => terminal.progress(`Planned ${done} of ${items.length}`));
  notes.push(...notesOf(flags, manifests, items, connection));
  const report = reportOf(await planner.plan(items), blocked, notes, !connection);
  print(report, flags, terminal);
  return exitCodeOf(report);
}

async function readDeclared(flags: PlanFlags, terminal: Terminal, connection?: ClusterConnection): Promise<Manifests> {
  if (flags.filename.length === 0) return NO_MANIFESTS;
  const namespace = flags.namespace ?? connection?.namespace ?? "default";
  return readManifests(readSources(flags.filename, terminal.input), namespace);
}

function checkFlags({ filename, prune, selector, cluster }: PlanFlags): void {
  if (prune && (!selector?.trim() || filename.length === 0))
    throw new UserError("--prune needs files, and a selector for the objects that they stand for. Give -f and -l.");
  if (selector && !prune && filename.length > 0)
    throw new UserError("With -f, --selector only chooses what to prune. Give --prune too.");
  if (!cluster && (prune || filename.length === 0))
    throw new UserError(`${prune ? "--prune" : "A plan without -f"} needs a cluster. Leave out --no-cluster.`);
}

/** If a cluster is configured it must answer, since a plan without it would silently miss changes. */
async function findConnection(flags: PlanFlags): Promise<ClusterConnection | undefined> {
  if (!flags.cluster) return undefined;
  const isOptional = flags.filename.length > 0 && !flags.prune;
  return connectToCluster(flags).catch((error: unknown) => {
    if (!isOptional || !(error instanceof UserError)) throw error;
    if (error instanceof NoCluster && !flags.kubeconfig && !flags.context) return undefined;
    throw new UserError(`${error.message} To plan without a cluster, give --no-cluster.`);
  });
}

function selectDeclared(flags: PlanFlags, { byKey }: Manifests): ObjectName[] {
  const served = new Set(chosenKinds(flags));
  return [...byKey.values()].filter(({ info }) => info && served.has(info));
}

/** The cluster's objects to plan: those to prune, or all selected ones if there are no files. */
async function selectStored(
  flags: PlanFlags,
  reader: ClusterReader,
  { byKey }: Manifests,
): Promise<{ stored: ObjectName[]; notes: string[] }> {
  const kinds = chosenKinds(flags);
  if (!flags.prune) return { stored: flags.filename.length === 0 ? await reader.select(kinds, flags) : [], notes: [] };
  const { pruned, spared } = await selectPruned(reader, kinds, flags, byKey);
  const notes = [...spared].map(
    ([why, names]) => `Not pruned, because of ${why}: ${listSome(names.map(describePruned))}`,
  );
  return { stored: pruned, notes };
}

function describePruned(name: ObjectName): string {
  return name.namespace ? describeObject(name) : `${name.kind} ${name.name}`;
}

function notesOf(
  flags: PlanFlags,
  { unserved, byKey }: Manifests,
  items: OfflineObject[],
  connection?: ClusterConnection,
): string[] {
  const claimed = new Set(items.flatMap(({ managed }) => managed.mirroredClaim?.cluster ?? []));
  const isMisnamed = connection && !flags.clusterName && claimed.size > 0 && !claimed.has(connection.name);
  const served = new Set(chosenKinds(flags));
  const left = [...byKey.values()].flatMap((each) => (each.info && !served.has(each.info) ? [kindKey(each)] : []));
  const unplanned = [...new Set([...unserved, ...left])];
  return [
    !connection &&
      "Without a cluster, the plan cannot see removed fields, changes to secrets or other values that cannot be read back, or objects that the files lack",
    !connection &&
      !flags.clusterName &&
      "An owner tag with an object's namespace and name counts as its own, in any cluster",
    isMisnamed &&
      `The claims name the cluster ${listSome([...claimed])}. If the operator has that --cluster-name, give it here too`,
    flags.prune && "Only kinds that Moorline serves are checked for pruning",
    unplanned.length > 0 && `These kinds are not served, and so not planned: ${unplanned.join(", ")}`,
  ].filter((note) => typeof note === "string");
}

function print(report: Report, { output }: PlanFlags, terminal: Terminal): void {
  if (output === "text") terminal.print(renderText(report, terminal.paint));
  else if (output === "markdown") terminal.print(renderMarkdown(report));
  else {
    for (const note of report.notes) terminal.note(note);
    terminal.print(`${JSON.stringify({ changes: report.changes }, null, 2)}\n`);
  }
}
