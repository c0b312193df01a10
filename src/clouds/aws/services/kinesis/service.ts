import type { ServiceKind } from "../../adapt.ts";

export const kinesisKinds: ServiceKind[] = [];
