import { arm, asoKinds, type JsonObject } from "moorline";

const { itemWith } = arm;

const POLICIES = ["iotHubOwner", "service", "device", "registryRead", "registryReadWrite"];

export default asoKinds("devices", {
  IotHub: {
    lasting: true,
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
