import { Command, Option } from "commander";
import { crdName } from "../controller/cache/crd-state.ts";
import type { PlannedCrd } from "../offline/crds/plan.ts";
import { matchesGlob } from "../registry/crd-pattern.ts";
import { COMMON, type DesiredCrd, desiredCrds } from "../registry/crds.ts";
import { cloudsOf, listKinds, loadKinds, serviceNames } from "../registry/registry.ts";
import { systemClock } from "../util/clock.ts";
import { listSome } from "../util/text.ts";
import { UserError } from "../util/user-error.ts";
import { type ClusterFlags, clusterOptions, pluginOption, withOptions } from "./flags/common.ts";
import {
  chosenKinds,
  isUnforeseen,
  type KindFlags,
  kindOptions,
  kindsOfServices,
  optedIn,
  parseGlob,
  servicesOf,
} from "./flags/kinds.ts";
import { booleanOption, listOption } from "./flags/values.ts";

interface Flags extends KindFlags, ClusterFlags {
  only: string[];
  pendingStatus: boolean;
  common: boolean;
  apply?: true;
  takeOver: string[];
}

export function crdsCommand(): Command {
  const command = new Command("crds").description(
    "Print the CRDs, for kubectl apply --server-side -f -, or install them with --apply",
  );
  return withOptions(command, [
    ...kindOptions(),
    listOption("--only <crds>", "of those services' CRDs, only the ones with these names", String, [], "all"),
    pluginOption(),
    booleanOption(
      "--pending-status",
      "give new objects a status, so that Flux and helm --wait do not take them for ready",
      false,
    ),
    booleanOption(
      "--common",
      "include FieldExport, AdoptedResource and IAMRoleSelector, which all AWS services share",
      true,
    ),
    new Option("--apply", "create or upgrade the CRDs in the cluster; never deletes or downgrades one"),
    listOption(
      "--take-over <names>",
      `with --apply, replace ACK's or ASO's CRDs of these services; also takes a CRD's name, a pattern such as network.azure.com/*, or ${COMMON}`,
      (text) => (isGlob(text) ? parseGlob(text) : text),
    ),
    ...clusterOptions().filter(({ long }) => long !== "--cluster-name"),
  ]).action(async (flags: Flags) => {
    checkTakeOver(flags);
    const crds = await chosenCrds(flags);
    await (flags.apply ? apply(crds, flags) : print(crds));
  });
}

/** A cloud's name is refused: left in a values file, it would also take the services that later releases gain. */
function checkTakeOver({ apply, takeOver }: Flags): void {
  if (takeOver.length > 0 && !apply) throw new UserError("--take-over needs --apply.");
  const services = [...serviceNames(listKinds()), COMMON];
  const unknown = takeOver.find((name) => !services.includes(name) && !isGlob(name) && !/\..*\./.test(name));
  if (unknown === undefined) return;
  throw new UserError(`--take-over has "${unknown}", but takes only CRD names, patterns and: ${services.join(", ")}.`);
}

function isGlob(text: string): boolean {
  return text.includes("/");
}

/** --take-over, with each pattern replaced by the names of the CRDs that it matches. */
function crdsToTake({ takeOver }: Flags): string[] {
  const matching = (glob: string): string[] =>
    listKinds(["azure"]).flatMap((kind) => (matchesGlob(glob, kind) ? [crdName(kind)] : []));
  return takeOver.flatMap((name) => (isGlob(name) ? matching(name) : name));
}

async function chosenCrds(flags: Flags): Promise<DesiredCrd[]> {
  const kinds = flags.apply ? kindsOfServices(flags) : chosenKinds(flags);
  const named = kinds.filter((kind) => flags.only.includes(crdName(kind)));
  const crds = desiredCrds(await loadKinds(optedIn(kinds, flags.services, [named])), flags);
  const unknown = flags.only.filter((name) => !crds.some((crd) => crd.name === name));
  if (unknown.length > 0)
    throw new UserError(
      `The chosen services have no CRD named ${listSome(unknown)}. Check --only and --services. ` +
        "With the chart, check that the image is of the chart's version.",
    );
  return crds.filter(({ name }) => flags.only.length === 0 || flags.only.includes(name));
}

async function print(crds: DesiredCrd[]): Promise<void> {
  const { writeYaml } = await import("../offline/manifests/write-yaml.ts");
  process.stdout.write(crds.map(({ manifest }) => writeYaml(manifest)).join(""));
}

async function apply(crds: DesiredCrd[], flags: Flags): Promise<void> {
  const { findCluster } = await import("../kube/access.ts");
  const { KubeClient } = await import("../kube/client.ts");
  const { HttpTransport } = await import("../kube/http-transport.ts");
  const { installCrds } = await import("../offline/crds/install.ts");
  const chosen = chosenKinds(flags);
  await installCrds(crds, {
    client: new KubeClient(new HttpTransport(await findCluster(flags)), systemClock),
    clock: systemClock,
    requested: servicesOf(flags).length > 0 ? servicesOf(flags) : cloudsOf(listKinds()),
    takeOver: crdsToTake(flags),
    unforeseen: new Set(chosen.filter((kind) => isUnforeseen(flags, kind)).map(crdName)),
    onlyUpgraded: new Set(
      kindsOfServices(flags)
        .filter((kind) => !chosen.includes(kind))
        .map(crdName),
    ),
    report: (result) => process.stdout.write(`${result.crd.name} ${describe(result)}\n`),
  });
}

function describe({ crd, decision }: PlannedCrd): string {
  switch (decision.action) {
    case "create":
      return "created";
    case "update":
      return "updated";
    case "take-over":
      return "taken over";
    case "newer":
      return `left alone: it is from Moorline ${decision.version}, which is newer`;
    case "terminating":
      return "left alone: it is being deleted. Run this again once it has gone";
    case "foreign":
      return crd.service === COMMON
        ? "left alone: it is ACK's, which Moorline can use"
        : "left alone and NOT SERVED: it is another controller's. To move it, stop that controller and put this CRD's name " +
            "in --take-over (in the chart: crds.takeOver)";
    default:
      return "unchanged";
  }
}
