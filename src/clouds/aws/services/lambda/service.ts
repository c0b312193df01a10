import type { ServiceKind } from "../../adapt.ts";

export const lambdaKinds: ServiceKind[] = [];
