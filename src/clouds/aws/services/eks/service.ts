import type { ServiceKind } from "../../adapt.ts";

export const eksKinds: ServiceKind[] = [];
