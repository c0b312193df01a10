import { type ArmUpdate, arm, type Change, getPath, type JsonObject, type KindFacts, withPath } from "moorline";

const { isChanged, oneOf, UNSHOWN, withoutProperties } = arm;

const [MANUAL, AUTOSCALE] = ["resource.throughput", "resource.autoscaleSettings"];

export const THROUGHPUT: KindFacts = {
  fields: { tags: UNSHOWN, ...oneOf(MANUAL, AUTOSCALE) },
  // Under autoscale a reply also has the throughput of the moment, and a PUT may have only one of the two.
  completeUpdate: (body, { declared }) =>
    getPath(body, `properties.${AUTOSCALE}`) && !getPath(declared, MANUAL) ? withoutProperties(body, MANUAL) : body,
  updateAction: migrationOf,
};

/** Only these actions switch between manual and autoscale. The next update sets the amount. */
function migrationOf({ whole, observed }: Change): string | undefined {
  const [wanted, live] = [whole, observed].map((spec) => getPath(spec, `${AUTOSCALE}.maxThroughput`) !== undefined);
  if (wanted === live) return undefined;
  return wanted ? "migrateToAutoscale" : "migrateToManualThroughput";
}

/** No reply shows `options`. Sent again, they would undo what a throughput setting has done since. */
export function withChangedOptions(body: JsonObject, update: ArmUpdate): JsonObject {
  const path = "properties.options";
  return isChanged(update, "options") ? body : withPath(body, path, getPath(update.reply, path) ?? {});
}
