import type { ServiceKind } from "../../adapt.ts";

export const dynamoDbKinds: ServiceKind[] = [];
