import type { ServiceKind } from "../clouds/aws/definition.ts";
import type { AwsService } from "../clouds/aws/kind.ts";
import type { AzureKind } from "../clouds/azure/definition.ts";
import type { ArmKind } from "../clouds/azure/kind.ts";
import type { Kind } from "../kind/kind.ts";
import type { Cloud, LoadedKind } from "./kind-info.ts";
import { listKinds, loadKinds } from "./registry.ts";

/* Loads every built-in kind, for tests and scripts. No command may import this module. */

export const allKinds: LoadedKind[] = await loadKinds(listKinds().filter(({ module }) => module !== undefined));

/** The kinds of ACK's, which leaves out AwsResource. */
export const awsKinds: ServiceKind[] = kindsIn<ServiceKind>("aws").filter(({ anyType }) => !anyType);

export const azureKinds: AzureKind[] = kindsIn("azure");

/** The data of each Azure kind that stands for one ARM type. */
export const armKinds: ArmKind[] = azureKinds.flatMap(({ data }) => data ?? []);

export const awsServices: AwsService[] = [...new Set(awsKinds.map(({ service }) => service))];

function kindsIn<CloudKind extends Kind>(cloud: Cloud): CloudKind[] {
  return allKinds.flatMap((each) => (each.cloud === cloud ? [each.kind as CloudKind] : []));
}
