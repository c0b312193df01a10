import { crdName } from "../../controller/cache/crd-state.ts";
import type { RegisteredKind } from "../../controller/provider.ts";
import type { Connection } from "../../engine/ports.ts";
import type { Id, Kind, Listed } from "../../kind/kind.ts";
import type { JsonObject } from "../../util/json.ts";
import type { OfflineProvider } from "../provider.ts";

/** A resource that import has come across, and not read yet. */
export interface Candidate extends Listed {
  /** Absent if the candidate has a `remark` or a `failure`. */
  registered?: RegisteredKind;
  /** Says why what lies at the id is left out. */
  remark?: string;
  /** Says how to read the resource, if not with its kind as it is. Returns nothing if the resource has gone. */
  prepare?(): Promise<Reading | undefined>;
  connection: Connection;
  /** Absent if the id can be derived from the adoption fields. */
  id?: Id;
  /** Set if the candidate is no resource, but a path that could not be listed. */
  failure?: unknown;
}

export interface Reading {
  /** The kind as specialized for the resource. */
  kind: Kind;
  /** For a kind without a schema: the fields that the manifest declares, in place of the observed ones. */
  declared?: JsonObject;
  /** The paths that `declared` lacks because they may hold secrets. */
  secretPaths?: string[];
}

/** A kind, or a place in the cloud, whose resources import lists. */
export interface ImportSource {
  /** Names the source in the message if its list fails. */
  name: string;
  candidates: AsyncIterable<Candidate>;
}

/** Where import looks, for the kinds that cannot be listed as such. */
export interface ImportScope {
  /** Azure's resource groups and ids. */
  roots: string[];
  /** The types for a kind that can have any. */
  types: string[];
}

export function importSourcesOf(
  provider: OfflineProvider,
  kinds: Kind[],
  { roots, types }: ImportScope,
): ImportSource[] {
  if (provider.discover) return provider.discover(kinds, roots);
  return kinds.flatMap((kind) =>
    kind.anyType
      ? types.map((type) => ({ name: type, candidates: listKind({ kind, provider }, { type }) }))
      : { name: crdName(kind), candidates: listKind({ kind, provider }) },
  );
}

async function* listKind(registered: RegisteredKind, spec: JsonObject = {}): AsyncGenerator<Candidate> {
  const connection = await connectForImport(registered);
  const kind = (await registered.kind.withSchema?.(connection.api, spec)) ?? registered.kind;
  const prepare = async (): Promise<Reading> => ({ kind });
  for await (const listed of kind.list?.(connection.api) ?? []) yield { ...listed, registered, connection, prepare };
}

/** Connects as for an object with no annotation: with the command's own credentials and region. */
export function connectForImport({ kind, provider }: RegisteredKind): Promise<Connection> {
  const object = { metadata: { name: "", namespace: "", uid: "", resourceVersion: "" } };
  return provider.connect({ kind, object, namespace: undefined }, { urgent: true });
}

/** A short name for the resource: its first adoption field, without the prefix of a qualified id or a URL. */
export function labelOf({ fields, id }: Pick<Candidate, "fields" | "id">): string {
  const [first = ""] = Object.values(fields);
  return id || /^(arn:|https?:)/.test(first) ? first.replace(/^.*[:/]/, "") : first;
}
