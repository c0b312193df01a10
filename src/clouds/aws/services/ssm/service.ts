import type { ServiceKind } from "../../adapt.ts";

export const ssmKinds: ServiceKind[] = [];
