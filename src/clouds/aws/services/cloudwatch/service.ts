import type { ServiceKind } from "../../adapt.ts";

export const cloudWatchKinds: ServiceKind[] = [];
