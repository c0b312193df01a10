import type { ServiceKind } from "../../adapt.ts";

export const ecrKinds: ServiceKind[] = [];
