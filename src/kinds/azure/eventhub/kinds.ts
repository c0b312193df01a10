import { type ArmUpdate, arm, asoKinds, getPath, type JsonObject, withPath } from "moorline";

const { accessKeys, each, FOLLOWS_SKU, isChanged, leftOutWith, PROTECTS, RESETS, yieldsTo } = arm;

const HOURS = "retentionDescription.retentionTimeInHours";

export default asoKinds("eventhub", {
  Namespace: {
    lasting: true,
    fields: {
      ...each(["alternateName", "clusterArmReference"], PROTECTS),
      maximumThroughputUnits: leftOutWith("isAutoInflateEnabled", false),
      "sku.tier": FOLLOWS_SKU,
    },
    exports: { keys: accessKeys("authorizationRules/RootManageSharedAccessKey/listKeys") },
  },
  NamespacesAuthorizationRule: { exports: { keys: accessKeys() } },
  NamespacesEventhub: {
    lasting: true,
    fields: { messageRetentionInDays: yieldsTo(HOURS), userMetadata: RESETS },
    completeUpdate: withMatchingHours,
  },
  NamespacesEventhubsAuthorizationRule: { exports: { keys: accessKeys() } },
  NamespacesEventhubsConsumerGroup: { fields: { userMetadata: RESETS } },
});

/** A reply has the retention in days and in hours, and the hours would outweigh an edit of the days. */
function withMatchingHours(body: JsonObject, update: ArmUpdate): JsonObject {
  const { declared } = update;
  const path = `properties.${HOURS}`;
  const isStale = isChanged(update, "messageRetentionInDays") && getPath(declared, HOURS) === undefined;
  return isStale && getPath(body, path) ? withPath(body, path, Number(declared.messageRetentionInDays) * 24) : body;
}
