import type { ArmKind } from "../kind.ts";
import { resourceGroup } from "./resources.ts";

export const armKinds: ArmKind[] = [resourceGroup];
