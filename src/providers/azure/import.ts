/* The resources that `import` finds in Azure, each with the kind that will stand for it. */

import type { ArmApi } from "../../clouds/azure/api.ts";
import { type Discovery, discover } from "../../clouds/azure/discover.ts";
import { parseId, sameName } from "../../clouds/azure/id.ts";
import { importedBody } from "../../clouds/azure/imported-body.ts";
import type { KnownType } from "../../clouds/azure/known-types.ts";
import { ProviderListing } from "../../clouds/azure/provider-listing.ts";
import type { Provider } from "../../controller/provider.ts";
import { OWN_GROUP } from "../../dialects/aso/names.ts";
import type { Kind } from "../../kind/kind.ts";
import { type Candidate, connectForImport, type ImportSource, type Reading } from "../../offline/import/candidates.ts";
import { armTypes } from "../../registry/arm-types.ts";
import { kindKey } from "../../util/object.ts";

/** Each root is an ARM id or the name of a resource group. A resource below several roots is listed once. */
export function discoverFrom(provider: Provider, kinds: Kind[], roots: string[]): ImportSource[] {
  const byKey = new Map(kinds.map((kind) => [kindKey(kind), kind]));
  const generic = kinds.find(({ group }) => group === OWN_GROUP);
  const kindOf = (known?: KnownType): Kind | undefined => (known ? byKey.get(kindKey(known)) : generic);
  const seen = new Set<string>();
  async function* list(root: string, anyKind: Kind): AsyncGenerator<Candidate> {
    const connection = await connectForImport({ kind: anyKind, provider });
    const api = connection.api as ArmApi;
    const [rootId, listing] = [idOfRoot(api, root), new ProviderListing(api)];
    for (const found of await discover(api, armTypes, rootId, (known) => kindOf(known) !== undefined)) {
      const { id, known, ...rest } = found;
      if (seen.has(id.toLowerCase())) continue;
      seen.add(id.toLowerCase());
      const [kind, candidate] = [kindOf(known), { connection, id: { id }, fields: { id }, ...rest }];
      if (rest.failure || rest.remark) yield candidate;
      else if (kind)
        yield { ...candidate, registered: { kind, provider }, prepare: () => prepare(kind, found, listing, rootId) };
      else if (known === undefined)
        yield { ...candidate, remark: "its type needs ArmResource, which is not among the chosen kinds" };
    }
  }
  const [anyKind] = kinds;
  return anyKind ? roots.map((root) => ({ name: root, candidates: list(root, anyKind) })) : [];
}

function idOfRoot({ subscription }: ArmApi, root: string): string {
  if (!root.startsWith("/")) return `/subscriptions/${subscription}/resourceGroups/${root}`;
  if (/^\/subscriptions\/[^/]+$/i.test(root)) throw new Error("It is a subscription. Name each of its resource groups");
  return root;
}

/** A kind is read in the version that its manifest will have. An ArmResource's fields follow from its resource. */
async function prepare(
  kind: Kind,
  { id, known }: Discovery,
  listing: ProviderListing,
  rootId: string,
): Promise<Reading | undefined> {
  if (known) return { kind: kind.specialize?.({}, [], []) ?? kind };
  const read = await listing.read(id);
  if (read === undefined && sameName(id, rootId)) throw new Error(`Azure has no ${id}`);
  if (read === undefined) return undefined;
  const { body, secretPaths } = importedBody(read.reply);
  const declared = { type: parseId(id)?.type, apiVersion: read.apiVersion, body };
  return {
    kind: kind.specialize?.(declared, [], []) ?? kind,
    declared,
    secretPaths: secretPaths.map((path) => `body.${path}`),
  };
}
