import { awsKinds } from "../clouds/aws/catalog.ts";
import { azureKinds } from "../clouds/azure/catalog.ts";
import { definitionOf as ackDefinition } from "../dialects/ack/definition.ts";
import { definitionOf as asoDefinition } from "../dialects/aso/definition.ts";
import type { DefinitionOptions } from "../dialects/common/schema.ts";
import type { Kind } from "../engine/kind.ts";
import type { Fields } from "../support/json.ts";

export const CLOUDS = ["aws", "azure"] as const;

export type Cloud = (typeof CLOUDS)[number];

/** A kind that can be served. */
export interface Entry {
  kind: Kind;
  cloud: Cloud;
  /** Its name for `--services`. */
  service: string;
  definition(options: DefinitionOptions): Fields;
}

export const catalog: Entry[] = [
  ...awsKinds.map(
    (kind): Entry => ({
      kind,
      cloud: "aws",
      service: kind.service.name,
      definition: (options) => ackDefinition(kind, options),
    }),
  ),
  ...azureKinds.map(
    (kind): Entry => ({
      kind,
      cloud: "azure",
      service: kind.service,
      definition: (options) => asoDefinition(kind, options),
    }),
  ),
];

export function serviceNames(entries: Entry[] = catalog): string[] {
  return [...new Set(entries.map(({ service }) => service))];
}

/** A cloud's name stands for all of its services, and so does an empty list for all of both. */
export function entriesOf(services: string[]): Entry[] {
  return catalog.filter(
    ({ cloud, service }) => services.length === 0 || services.includes(service) || services.includes(cloud),
  );
}

export function serviceOfGroup(group: string): string {
  return catalog.find(({ kind }) => kind.group === group)?.service ?? group.replace(/\..*/, "");
}
