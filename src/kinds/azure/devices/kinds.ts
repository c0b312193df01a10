import {
  type ArmUpdate,
  arm,
  asJsonObject,
  asList,
  asoKinds,
  getPath,
  type JsonObject,
  mapValues,
  withPath,
} from "moorline";

const { each, itemWith, ORDERED, PROTECTS, RESETS, UNSHOWN } = arm;

const POLICIES = ["iotHubOwner", "service", "device", "registryRead", "registryReadWrite"];

export default asoKinds("devices", {
  IotHub: {
    lasting: true,
    fields: {
      ...each(
        [
          "properties.eventHubEndpoints",
          "properties.features",
          "properties.messagingEndpoints",
          "properties.routing.fallbackRoute",
        ],
        PROTECTS,
      ),
      ...each(
        [
          "properties.allowedFqdnList",
          "properties.networkRuleSets.ipRules",
          "properties.routing.endpoints.storageContainers",
        ],
        RESETS,
      ),
      "properties.authorizationPolicies": UNSHOWN,
      // The first rule that matches decides.
      "properties.ipFilterRules": ORDERED,
    },
    completeUpdate: (body, update) => withPolicyKeys(withLiveEndpoints(body, update), update),
    exports: { keys: { action: "listkeys", paged: true, names: Object.keys(keysIn({})), fromReply: keysIn } },
  },
});

function keysIn({ value }: JsonObject): JsonObject {
  const entries = POLICIES.flatMap((policy) => {
    const { primaryKey, secondaryKey } = itemWith(value, "keyName", policy);
    return [
      [`${policy}PrimaryKey`, primaryKey],
      [`${policy}SecondaryKey`, secondaryKey],
    ];
  });
  return Object.fromEntries(entries);
}

/** An endpoint that omits its retention would go back to one day. */
function withLiveEndpoints(body: JsonObject, { reply }: ArmUpdate): JsonObject {
  const path = "properties.eventHubEndpoints";
  const live = asJsonObject(getPath(reply, path));
  const own = mapValues(asJsonObject(getPath(body, path)), (endpoint, name) => ({
    ...asJsonObject(live[name]),
    ...asJsonObject(endpoint),
  }));
  return withPath(body, path, { ...live, ...own });
}

/** Azure makes new keys for each policy that a PUT has without them. */
async function withPolicyKeys(body: JsonObject, { api, resource }: ArmUpdate): Promise<JsonObject> {
  const path = "properties.authorizationPolicies";
  const policies = asList(getPath(body, path)).map(asJsonObject);
  if (policies.length === 0) return withPath(body, path, undefined);
  const live: JsonObject[] = [];
  for await (const policy of api.list({ ...resource, path: `${resource.path}/listkeys` }, "POST")) live.push(policy);
  return withPath(
    body,
    path,
    policies.map((policy) => ({ ...itemWith(live, "keyName", String(policy.keyName)), ...policy })),
  );
}
