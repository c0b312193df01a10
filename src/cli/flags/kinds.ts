/* The flags that choose kinds, and what they choose. */

import { InvalidArgumentError, Option } from "commander";
import { hasGrown, isAddedKind } from "../../registry/added-kinds.ts";
import { globsIn, matchesGlob } from "../../registry/crd-pattern.ts";
import type { KindInfo } from "../../registry/kind-info.ts";
import { cloudsOf, listKinds, serviceNames } from "../../registry/registry.ts";
import { type GroupKind, kindKey } from "../../util/object.ts";
import { oneOf, wholeNumber } from "../../util/parse.ts";
import { suggestion } from "../../util/suggestion.ts";
import { quote } from "../../util/text.ts";
import { UserError } from "../../util/user-error.ts";
import { listOption, parsePair } from "./values.ts";

export interface KindFlags {
  services: string[];
  /** The globs of `--crd-pattern`. An empty pattern differs from none: it chooses Azure, and matches no kind. */
  crdPattern?: string[];
}

/** A number for the kinds that a flag names. */
export interface KindSetting {
  kinds: KindInfo[];
  value: number;
}

export interface Choice {
  /** It is a fault if one of these has no CRD of Moorline's. */
  required: KindInfo[];
  /** Each of these is served if its CRD is Moorline's, and otherwise passed over. */
  optional: KindInfo[];
}

export function servicesOption(kinds: KindInfo[] = listKinds()): Option {
  const names = [...cloudsOf(kinds), ...serviceNames(kinds)];
  return listOption("--services <names>", `any of ${names.join(", ")}`, oneOf(names), [], "every service");
}

export function kindOptions(): Option[] {
  const pattern = new Option(
    "--crd-pattern <patterns>",
    "of Azure's kinds, those that match, as in ASO: 'resources.azure.com/*;cache.azure.com/Redis'",
  ).argParser((text, earlier: string[] = []) => [...earlier, ...globsIn(text).map(parseGlob)]);
  return [servicesOption(), pattern];
}

export function parseGlob(glob: string): string {
  const kinds = listKinds(["azure"]);
  if (kinds.some((kind) => matchesGlob(glob, kind))) return glob;
  const near = suggestion(
    glob,
    kinds.flatMap(({ group, kind }) => [`${group}/*`, `${group}/${kind}`]),
  );
  const form = ". Write GROUP/Kind, as in cache.azure.com/*, with ; between patterns.";
  throw new InvalidArgumentError(`${quote(glob)} matches none of Azure's kinds${near || form}`);
}

/** Takes `Queue`, `sqs/Queue` or `cache.azure.com/Redis`, in any case. Returns every kind of that name. */
export function parseKinds(text: string): KindInfo[] {
  const namesOf = ({ kind, service, group }: KindInfo): string[] => [kind, `${service}/${kind}`, `${group}/${kind}`];
  const named = listKinds().filter((info) => namesOf(info).some((name) => name.toLowerCase() === text.toLowerCase()));
  if (named.length > 0) return named;
  const near = suggestion(text, listKinds().flatMap(namesOf));
  throw new InvalidArgumentError(`${quote(text)} is not a kind${near || ". Write it as Queue or sqs/Queue."}`);
}

export function parseKindSetting(text: string): KindSetting {
  const [name, value] = parsePair(text);
  return { kinds: parseKinds(name), value: wholeNumber(1)(value) };
}

/** If several settings name the kind, the last one wins. */
export function settingFor(kind: GroupKind, settings: KindSetting[]): number | undefined {
  return settings.findLast(({ kinds }) => kinds.some((named) => kindKey(named) === kindKey(kind)))?.value;
}

/** The names of --services, and `azure` if there is a pattern and they have nothing of Azure. */
export function servicesOf({ services, crdPattern }: KindFlags): string[] {
  const hasAzure = listKinds(["azure"]).some(
    ({ cloud, service }) => services.includes(cloud) || services.includes(service),
  );
  return crdPattern && !hasAzure ? [...services, "azure"] : services;
}

/** The kinds of the services that the pattern allows. `names` narrows them, with one list from `parseKinds` for each name. */
export function chosenKinds(flags: KindFlags, names: KindInfo[][] = []): KindInfo[] {
  return kindsOfServices(flags, names).filter((kind) => isMatched(flags, kind));
}

/** The same whatever the pattern matches. As in ASO, a kind whose CRD is already Moorline's needs no match. */
export function kindsOfServices(flags: KindFlags, names: KindInfo[][] = []): KindInfo[] {
  const kinds = listKinds(servicesOf(flags));
  const idle = flags.crdPattern?.find(
    (glob) => !kinds.some((kind) => kind.cloud === "azure" && matchesGlob(glob, kind)),
  );
  if (idle !== undefined)
    throw new UserError(`${quote(idle)} in --crd-pattern matches no kind of --services. Fix either.`);
  const named = names.flatMap((namesakes) =>
    meantAmong(
      namesakes.filter((kind) => kinds.includes(kind)),
      flags,
    ),
  );
  return names.length === 0 ? kinds : kinds.filter((kind) => named.includes(kind));
}

/** Leaves out the opt-in kinds, unless they or their services are named. */
export function optedIn(kinds: KindInfo[], services: string[], names: KindInfo[][] = []): KindInfo[] {
  return kinds.filter((kind) => !kind.optIn || services.includes(kind.service) || names.flat().includes(kind));
}

/** A pattern speaks only of Azure's kinds, so it asks for none of AWS's. */
function isUnderPattern({ crdPattern }: KindFlags, { cloud }: KindInfo): boolean {
  return crdPattern !== undefined && cloud === "azure";
}

/** Whether the flags may have chosen the kind only by a name that stood for fewer kinds when they were written. */
export function isUnforeseen(flags: KindFlags, kind: KindInfo): boolean {
  return isAddedKind(kind) && hasGrown(kind.service) && !isUnderPattern(flags, kind);
}

/** The pattern does not narrow the kinds of other clouds, or of plugins. */
function isMatched({ crdPattern }: KindFlags, kind: KindInfo): boolean {
  return kind.cloud !== "azure" || !kind.module || (crdPattern?.some((glob) => matchesGlob(glob, kind)) ?? true);
}

/** A name that several kinds have stands for an added kind only if --services or the pattern singles that out. */
function meantAmong(namesakes: KindInfo[], flags: KindFlags): KindInfo[] {
  const isSingledOut = (kind: KindInfo): boolean =>
    isUnderPattern(flags, kind) ? isMatched(flags, kind) : flags.services.includes(kind.service);
  const meant = namesakes.length > 1 ? namesakes.filter((kind) => !isAddedKind(kind) || isSingledOut(kind)) : namesakes;
  if (meant.length > 0 || namesakes.length === 0) return meant;
  const spellings = namesakes.map(({ service, kind }) => `${service}/${kind}`);
  throw new UserError(`Several kinds are called ${namesakes[0]?.kind}. Write one of: ${spellings.join(", ")}.`);
}

/**
 * The kinds that `run` serves. With no flag that chooses, and no AWS region, an Azure credential or a plugin means that
 * AWS is not served.
 */
export function servedKinds(flags: KindFlags & { reconcileResources: KindInfo[][]; awsRegion?: string }): Choice {
  const { crdPattern, reconcileResources: names } = flags;
  const others = [process.env.AZURE_SUBSCRIPTION_ID && "azure", listKinds(["plugin"]).length > 0 && "plugin"];
  const withoutAws = servicesOf(flags).length + names.length === 0 && !flags.awsRegion;
  const services = withoutAws ? others.filter((name): name is string => Boolean(name)) : flags.services;
  const served = optedIn(kindsOfServices({ services, crdPattern }, names), services, names);
  if (served.length === 0)
    throw new UserError("No kind of --reconcile-resources belongs to one of --services. Fix either.");
  const isAskedFor = (kind: KindInfo): boolean =>
    isUnderPattern(flags, kind) || names.length > 0 || (services.includes(kind.service) && !hasGrown(kind.service));
  const isRequired = (kind: KindInfo): boolean => isMatched(flags, kind) && (!isAddedKind(kind) || isAskedFor(kind));
  return { required: served.filter(isRequired), optional: served.filter((kind) => !isRequired(kind)) };
}
