import { type ArmKeys, arm, asJsonObject, asoKinds, getPath, type JsonObject } from "moorline";

const { each, FIXED, OFF, oneOf, PARTIAL_VERSION, PROTECTS, RESETS, SAFEGUARD, withoutProperties } = arm;

const keys: ArmKeys = { action: "listKeys", names: ["primaryKey", "secondaryKey"] };

const inConfiguration = (...names: string[]): string[] => names.map((name) => `redisConfiguration.${name}`);

const CONNECTION_STRINGS = inConfiguration(
  "aof-storage-connection-string-0",
  "aof-storage-connection-string-1",
  "rdb-storage-connection-string",
);

/** Azure derives these from the size of the cache. */
const RESERVATIONS = inConfiguration("maxfragmentationmemory-reserved", "maxmemory-delta", "maxmemory-reserved");

/** What Azure shows in place of the key in a connection string. */
const MASK = "[key hidden]";

export default asoKinds("cache", {
  Redis: {
    lasting: true,
    fields: {
      ...each(CONNECTION_STRINGS, { satisfiedBy: (_declared, observed) => String(observed).includes(MASK) }),
      ...each(RESERVATIONS, { supersededBy: ["sku"] }),
      ...each(inConfiguration("authnotrequired", "notify-keyspace-events"), RESETS),
      disableAccessKeyAuthentication: SAFEGUARD,
      enableNonSslPort: { ...OFF, ...RESETS },
      redisVersion: PARTIAL_VERSION,
      // These are two names of one setting.
      ...oneOf("replicasPerMaster", "replicasPerPrimary"),
      staticIP: PROTECTS,
      updateChannel: { default: "Stable" },
    },
    writable: writableCache,
    exports: { secrets: { hostName: "hostName", port: "port", sslPort: "sslPort" }, keys },
  },
  // Azure adds `allkeys` to permissions that name no keys.
  RedisAccessPolicy: {
    fields: { permissions: { satisfiedBy: (declared, observed) => observed === `${declared} allkeys` } },
  },
  RedisEnterprise: { lasting: true },
  RedisEnterpriseDatabase: { lasting: true, fields: { modules: PROTECTS, port: FIXED }, exports: { keys } },
  // A link can only be made and deleted.
  RedisLinkedServer: { fields: each(["linkedRedisCacheLocation", "linkedRedisCacheReference"], FIXED) },
});

function writableCache(reply: JsonObject): JsonObject {
  const masked = CONNECTION_STRINGS.filter((path) =>
    String(getPath(asJsonObject(reply.properties), path)).includes(MASK),
  );
  return withoutProperties(reply, "redisConfiguration.maxclients", ...masked);
}
