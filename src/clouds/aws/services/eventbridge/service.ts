import type { ServiceKind } from "../../adapt.ts";

export const eventBridgeKinds: ServiceKind[] = [];
