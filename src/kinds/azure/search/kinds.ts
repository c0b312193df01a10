import { arm, asoKinds, getPath, type JsonObject } from "moorline";

const { hasValue, itemWith, LAST_RULES, leftOutWith, PROTECTS, SAFEGUARD, withoutProperties } = arm;

export default asoKinds("search", {
  SearchService: {
    lasting: true,
    fields: {
      authOptions: leftOutWith("disableLocalAuth", true),
      disableLocalAuth: SAFEGUARD,
      "networkRuleSet.ipRules": LAST_RULES,
      partitionCount: { default: 1 },
      replicaCount: { default: 1 },
      semanticSearch: PROTECTS,
    },
    completeUpdate: withOneAuthOption,
    exports: {
      keys: [
        {
          action: "listAdminKeys",
          names: ["adminPrimaryKey", "adminSecondaryKey"],
          fromReply: ({ primaryKey, secondaryKey }) => ({
            adminPrimaryKey: primaryKey,
            adminSecondaryKey: secondaryKey,
          }),
        },
        // The query key that comes with the service has no name.
        {
          action: "listQueryKeys",
          paged: true,
          names: ["queryKey"],
          fromReply: ({ value }) => ({ queryKey: itemWith(value, "name", "").key }),
        },
      ],
    },
  },
});

/** The spec has no field for `apiKeyOnly`, which excludes both the other option and `disableLocalAuth`. */
function withOneAuthOption(body: JsonObject): JsonObject {
  const isExcluded =
    hasValue(body, "properties.disableLocalAuth", true) || getPath(body, "properties.authOptions.aadOrApiKey");
  return isExcluded ? withoutProperties(body, "authOptions.apiKeyOnly") : body;
}
