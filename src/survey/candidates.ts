import type { ArmApi } from "../clouds/azure/api.ts";
import { azureKinds } from "../clouds/azure/catalog.ts";
import { discover } from "../clouds/azure/discover.ts";
import type { Id, Kind, Listed } from "../engine/kind.ts";
import type { Connection } from "../engine/ports.ts";
import type { Binding, Provider } from "../operator/provider.ts";

/** A resource that import has come across, and not read yet. */
export interface Candidate extends Listed {
  /** Absent if Moorline has no kind for it. */
  binding?: Binding;
  connection: Connection;
  /** Absent where it follows from the adoption fields. */
  id?: Id;
  /** It is no resource, but a place that could not be listed. */
  failure?: unknown;
}

export async function* listKind(binding: Binding, connection: Connection): AsyncGenerator<Candidate> {
  for await (const listed of binding.kind.list?.(connection.api) ?? []) yield { ...listed, binding, connection };
}

/** `root` is an ARM id, or the name of a resource group. */
export async function* listAzure(provider: Provider, connection: Connection, root: string): AsyncGenerator<Candidate> {
  const api = connection.api as ArmApi;
  const rootId = root.startsWith("/") ? root : `/subscriptions/${api.subscription}/resourceGroups/${root}`;
  for await (const { id, kind: source, ...rest } of discover(api, rootId)) {
    const kind: Kind | undefined = azureKinds.find(
      (each) => each.service === source?.service && each.kind === source.kind,
    );
    yield { binding: kind && { kind, provider }, connection, id: { id }, fields: { id }, ...rest };
  }
}

/** What to call it: its first adoption field, without what an ARN or a URL puts before a name. */
export function labelOf({ fields, id }: Pick<Candidate, "fields" | "id">): string {
  const [first = ""] = Object.values(fields);
  return id || /^(arn:|https?:)/.test(first) ? first.replace(/^.*[:/]/, "") : first;
}
