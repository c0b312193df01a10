import type { ServiceKind } from "../../adapt.ts";

export const s3Kinds: ServiceKind[] = [];
