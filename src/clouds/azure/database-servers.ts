/* The rules that the servers for MariaDB, MySQL and PostgreSQL share. */

import { asJsonObject, getPath, type JsonObject, withPath } from "../../util/json.ts";
import type { FieldFacts, KindFacts } from "./aso/kinds.ts";
import { PROTECTS, WORD } from "./common-fields.ts";
import { hasValue, leftOutWith } from "./update-rules.ts";

const [ZONE, STANDBY_ZONE] = ["availabilityZone", "highAvailability.standbyAvailabilityZone"];

/** A failover swaps the zones of the primary and the standby. */
function whySwapped(path: string, other: string): (desired: JsonObject, observed: JsonObject) => string | undefined {
  return (desired, observed) => {
    const [zone, live] = [getPath(desired, path), getPath(observed, path)];
    const isSwapped = zone && live && zone !== live && zone === getPath(observed, other);
    return isSwapped ? "the server has failed over" : undefined;
  };
}

function whyGrown(desired: JsonObject, observed: JsonObject): string | undefined {
  const sizeIn = (spec: JsonObject): number => Number(getPath(spec, "storage.storageSizeGB"));
  const hasGrown = sizeIn(observed) > sizeIn(desired) && hasValue(observed, "storage.autoGrow", "Enabled");
  return hasGrown ? "the storage has grown, and cannot shrink" : undefined;
}

export const FLEXIBLE_SERVER: FieldFacts = {
  [ZONE]: { ignoreWhen: whySwapped(ZONE, STANDBY_ZONE) },
  [STANDBY_ZONE]: { ignoreWhen: whySwapped(STANDBY_ZONE, ZONE), ...leftOutWith("highAvailability.mode", "Disabled") },
  "backup.backupRetentionDays": { default: 7 },
  "backup.geoRedundantBackup": { default: "Disabled" },
  "highAvailability.mode": { default: "Disabled" },
  "maintenanceWindow.customWindow": { ...WORD, default: "Disabled" },
  "storage.storageSizeGB": { ignoreWhen: whyGrown },
};

/** A parameter that was never set has the source `system-default`, and a PUT with that source sets no value. */
export const SERVER_PARAMETER: KindFacts = {
  // Any parameter may be one that protects, such as `require_secure_transport`.
  fields: { value: { ...WORD, ...PROTECTS }, source: { ...WORD, ...PROTECTS } },
  completeUpdate: (body, { declared }) => {
    const { value = declared.currentValue, currentValue } = declared;
    if (value === undefined) return body;
    const source = declared.source ?? "user-override";
    const properties = { ...asJsonObject(body.properties), value, source };
    return withPath({ ...body, properties }, "properties.currentValue", currentValue);
  },
};
