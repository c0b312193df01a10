/* The parts of a kind's page that only an Azure kind has. */

import { existsSync } from "node:fs";
import type { AzureKind } from "../../src/clouds/azure/definition.ts";
import type { ArmField } from "../../src/clouds/azure/fields.ts";
import { exportNames } from "../../src/dialects/aso/operator-spec.ts";
import { bullets, code, section } from "./markdown.ts";
import { PAIRED_FILE, replayedScenes } from "./replayed.ts";

export const HOW_AZURE_IS_TESTED: string =
  "An Azure kind with an _example_ goes through every step of the conformance test, on a server that imitates its resource " +
  "provider. Any other goes through one life with _generated values_ in all of its fields, on a server that stores what it is sent. " +
  "That shows the mapping to ARM's JSON and the guarantees, and nothing of the provider's own rules. A _pair_ is a PUT that " +
  "ASO sent to real Azure, with the GET that followed (MIT licence, Microsoft Corporation): Moorline must send the same PUT, become " +
  "ready on that reply, and notice a change in it. No recording shows that Azure accepts Moorline's PUT for an update.";

export function testedOnArm({ service, kind }: AzureKind): string {
  const example = new URL(`../../test/conformance/examples/${service}/${kind.toLowerCase()}.yaml`, import.meta.url);
  const pairs = replayedScenes(service, kind, PAIRED_FILE);
  return [
    `on [our ARM server](../../CONTRIBUTING.md#the-arm-server) with ${existsSync(example) ? "an example" : "generated values"}, and not on Azure.`,
    pairs ? `It passed ${pairs} recorded on real Azure.` : "No recording of real Azure was at hand for it.",
  ].join(" ");
}

/** The cell of the column "Api-versions". It is empty for a field that every version has. */
export function versionsOf({ since, missingFrom }: ArmField): string {
  return [since && `from ${since}`, missingFrom && `not ${missingFrom.join(", ")}`].filter(Boolean).join("; ");
}

export function azureSection(kind: AzureKind, recreation: string): string {
  const { versions, lasting, tagging, data } = kind;
  const names = (what: string, all: string[]): string | false =>
    all.length > 0 && `${what}: ${all.map(code).join(", ")}.`;
  const template = `https://learn.microsoft.com/azure/templates/${data?.type.toLowerCase()}`;
  const facts = [
    data && `Azure's [reference for ${code(data.type)}](${template}) describes the fields.`,
    names("Versions", versions),
    typeof data?.owner === "object" && `Its owner is a ${data.owner.kind}.`,
    data?.fixedName && `Its name in Azure is always ${code(data.fixedName)}.`,
    data && (tagging ? "It carries the owner tag." : "It has no owner tag."),
    data?.undeletable && "Azure deletes it only with its owner.",
    names(`In ${code(`operatorSpec.${kind.exports.configMapsField ?? "configMaps"}`)}`, exportNames(kind, "ConfigMap")),
    names(`In ${code("operatorSpec.secrets")}`, exportNames(kind, "Secret")),
    lasting && recreation,
    "Its status, ownership and deletion are [those of every Azure kind](../azure.md).",
  ];
  return section("Versions and exports", bullets(facts));
}
