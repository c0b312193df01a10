import type { ServiceKind } from "../../adapt.ts";

export const cloudWatchLogsKinds: ServiceKind[] = [];
