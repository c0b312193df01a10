import pLimit from "p-limit";
import { ALL_CRDS } from "../../controller/cache/crd-informer.ts";
import { crdName, hasMoorlineStatus } from "../../controller/cache/crd-state.ts";
import { isAzureGroup, OWN_GROUP } from "../../dialects/aso/names.ts";
import { isAsoVersion } from "../../dialects/aso/versions.ts";
import type { KubeClient } from "../../kube/client.ts";
import { CRD } from "../../kube/types.ts";
import { withoutBookkeeping } from "../../kube/watcher.ts";
import type { KindInfo } from "../../registry/kind-info.ts";
import { derivedFromKinds, findKind, listKinds } from "../../registry/registry.ts";
import { asJsonObject, asList } from "../../util/json.ts";
import { memoize } from "../../util/memo.ts";
import type { KubeObject, ResourceType } from "../../util/object.ts";

const CONCURRENT_FETCHES = 4;

export interface InstalledType extends ResourceType {
  isMoorlines: boolean;
}

export function isAzureCrd({ metadata }: KubeObject): boolean {
  return isAzureGroup(metadata.name.replace(/^[^.]*\./, ""));
}

const kindsByCrd = derivedFromKinds(() => new Map(listKinds(["azure"]).map((kind) => [crdName(kind), kind])));

/** The Azure kind of Moorline or a plugin that has this CRD's name, whoever owns the CRD. */
export function kindOfCrd({ metadata }: KubeObject): KindInfo | undefined {
  return kindsByCrd().get(metadata.name);
}

/** Which Azure kinds a cluster has, whoever serves them. A CRD is large, so each generation of one is read once. */
export class InstalledKinds {
  private readonly types = new Map<string, Promise<InstalledType | undefined>>();

  constructor(private readonly client: KubeClient) {}

  /**
   * Lists the kinds from the API server, and not from a cache. Of the kinds that Moorline has, only the `wanted` ones
   * are returned.
   */
  async list(wanted: (kind: KindInfo) => boolean = () => true): Promise<InstalledType[]> {
    const crds: KubeObject[] = [];
    await this.client.list(ALL_CRDS, (crd) => {
      const kind = kindOfCrd(crd);
      if (kind ? wanted(kind) : isAzureCrd(crd)) crds.push(withoutBookkeeping(crd));
    });
    const types = await pLimit(CONCURRENT_FETCHES).map(crds, (crd) => this.typeOf(crd));
    return types.filter((type) => type !== undefined);
  }

  /**
   * Returns the storage version, which can be read without ASO's conversion webhook. Returns nothing for another
   * product's CRD.
   */
  typeOf({ metadata: { name, uid, generation } }: KubeObject): Promise<InstalledType | undefined> {
    return memoize(this.types, `${uid} ${generation}`, async () => {
      const crd = await this.client.get({ type: CRD, name });
      const { group, names, versions } = crd?.spec ?? {};
      const served = asList(versions)
        .map(asJsonObject)
        .filter(({ served }) => served);
      const version = String((served.find(({ storage }) => storage) ?? served[0])?.name);
      const { kind, plural } = asJsonObject(names);
      const type = { group: String(group), version, kind: String(kind), plural: String(plural) };
      const isAsos = group === OWN_GROUP || isAsoVersion(version) || findKind(type) !== undefined;
      return crd && isAsos ? { ...type, isMoorlines: hasMoorlineStatus(crd) } : undefined;
    });
  }
}
