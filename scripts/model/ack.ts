import { existsSync, readFileSync } from "node:fs";
import { ackServiceName, groupOf } from "../../src/clouds/aws/kind.ts";
import type { AckField, AckModel } from "../../src/clouds/aws/shape.ts";
import type { AckFacts } from "../../src/kind/definition.ts";

/** One kind in `data/ack/`, whose README gives the format. */
export interface AckKindData extends AckFacts {
  plural: string;
  adoptionKeys: string[];
  fields: Record<string, string>;
  references: Record<string, string>;
}

export interface AckServiceData {
  source: string;
  kinds: Record<string, AckKindData>;
}

function dataOf(service: string, kind: string): AckKindData | undefined {
  const file = `data/ack/${ackServiceName(service)}.json`;
  const data: AckServiceData | undefined = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
  return data?.kinds[kind];
}

function referenceOf(text: string): AckField["reference"] {
  const [field = "", service = "", kind = "", path = ""] = text.split(/[ /]/);
  const plural = dataOf(service, kind)?.plural;
  if (plural === undefined) throw new Error(`data/ack/ lacks ${service}/${kind}, to which ${field} refers`);
  return { field, target: { group: groupOf(service), version: "v1alpha1", kind, plural }, path };
}

/** The facts of ACK's CRD, with its fields as a tree. Returns nothing if ACK has no such kind. */
export function ackModelOf(service: string, kind: string): AckModel | undefined {
  const data = dataOf(service, kind);
  if (data === undefined) return undefined;
  const { plural, adoptionKeys, fields, references, ...shown } = data;
  const root: AckField = {};
  const fieldAt = (path: string): AckField =>
    path.split(".").reduce((parent, name) => {
      parent.members = { ...parent.members, [name]: parent.members?.[name] ?? {} };
      return parent.members[name] as AckField;
    }, root);
  for (const [path, facts] of Object.entries(fields))
    Object.assign(fieldAt(path), Object.fromEntries((facts.match(/\w+/g) ?? []).map((fact) => [fact, true])));
  for (const [path, text] of Object.entries(references)) fieldAt(path).reference = referenceOf(text);
  return { plural, adoptionKeys, shown, spec: fieldAt("spec").members ?? {}, status: fieldAt("status").members ?? {} };
}
