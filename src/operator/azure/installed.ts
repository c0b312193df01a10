import { isAzureGroup, OWN_GROUP } from "../../dialects/aso/names.ts";
import { isAsoVersion } from "../../dialects/aso/versions.ts";
import type { KubeClient, Selection } from "../../kube/client.ts";
import { DEFINITION } from "../../kube/types.ts";
import { asFields, asList } from "../../support/json.ts";
import { memoize } from "../../support/memo.ts";
import type { KubeObject, ResourceType } from "../../support/object.ts";

export const ALL_DEFINITIONS: Selection = { type: DEFINITION, metadataOnly: true };

export function isAzureDefinition({ metadata }: KubeObject): boolean {
  return isAzureGroup(metadata.name.replace(/^[^.]*\./, ""));
}

/** Which Azure kinds a cluster has, whoever serves them. A CRD is large, so each generation of one is read once. */
export class InstalledKinds {
  private readonly types = new Map<string, Promise<ResourceType | undefined>>();

  constructor(private readonly client: KubeClient) {}

  /** As the API server has them now. */
  async list(): Promise<ResourceType[]> {
    const definitions: KubeObject[] = [];
    await this.client.list(ALL_DEFINITIONS, (definition) => definitions.push(definition));
    const types: ResourceType[] = [];
    for (const definition of definitions.filter(isAzureDefinition)) {
      const type = await this.typeOf(definition);
      if (type) types.push(type);
    }
    return types;
  }

  /** In the stored version, which needs no webhook of an ASO that may have stopped. Nothing for another product's CRD. */
  typeOf({ metadata: { name, uid, generation } }: KubeObject): Promise<ResourceType | undefined> {
    return memoize(this.types, `${uid} ${generation}`, async () => {
      const { group, names, versions } = (await this.client.get({ type: DEFINITION, name }))?.spec ?? {};
      const served = asList(versions)
        .map(asFields)
        .filter(({ served }) => served);
      const version = String((served.find(({ storage }) => storage) ?? served[0])?.name);
      const { kind, plural } = asFields(names);
      const type = { group: String(group), version, kind: String(kind), plural: String(plural) };
      return group === OWN_GROUP || isAsoVersion(version) ? type : undefined;
    });
  }
}
