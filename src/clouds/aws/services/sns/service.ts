import type { ServiceKind } from "../../adapt.ts";

export const snsKinds: ServiceKind[] = [];
