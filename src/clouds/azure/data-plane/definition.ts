import type { KindDescription } from "../../../kind/definition.ts";
import type { ArmKindDefinition, AzureFacts } from "../definition.ts";
import type { ArmMembers } from "../fields.ts";
import type { AzureApi } from "./api.ts";

export type DataPlaneKind = Omit<KindDescription<AzureApi>, "group" | "version" | "fields"> &
  Pick<AzureFacts, "service"> & {
    fields: ArmMembers;
    azure?: Partial<AzureFacts>;
  };

/** Defines a kind that has ASO's conventions and the object's Azure credential, but is no ARM resource. */
export function dataPlaneKind({ service, azure, ...description }: DataPlaneKind): ArmKindDefinition {
  return {
    ...description,
    group: `${service}.azure.com`,
    version: "v1",
    global: true,
    azure: {
      service,
      versions: ["v1"],
      outsideArm: true,
      operatorOptions: {},
      exports: { configMaps: {}, secrets: {} },
      defaultName: ({ metadata }) => metadata.name,
      typeOf: () => "",
      ...azure,
    },
  };
}
