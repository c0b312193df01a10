import type { Rules } from "../../../../engine/field.ts";
import { lowerCase } from "./common.ts";

export const maintenanceWindowRules: Pick<Rules, "normalize"> & { description: string } = {
  description: "The weekly time for maintenance, in UTC, as in mon:03:00-mon:04:00.",
  normalize: lowerCase,
};

export const backupWindowRules: { description: string } = {
  description: "The daily time for automated backups, in UTC, as in 01:00-02:00.",
};
