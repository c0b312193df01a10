import type { ServiceKind } from "../../adapt.ts";

export const sfnKinds: ServiceKind[] = [];
