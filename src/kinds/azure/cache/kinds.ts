import { type ArmKeys, asoKinds } from "moorline";

const keys: ArmKeys = { action: "listKeys", names: ["primaryKey", "secondaryKey"] };

export default asoKinds("cache", {
  Redis: {
    lasting: true,
    // Azure shows a major version, such as 6, as the full version that the cache runs.
    fields: { redisVersion: { satisfiedBy: (declared, observed) => String(observed).startsWith(`${declared}.`) } },
    exports: { secrets: { hostName: "hostName", port: "port", sslPort: "sslPort" }, keys },
  },
  // Azure adds `allkeys` to permissions that name no keys.
  RedisAccessPolicy: {
    fields: { permissions: { satisfiedBy: (declared, observed) => observed === `${declared} allkeys` } },
  },
  RedisEnterprise: { lasting: true },
  RedisEnterpriseDatabase: { lasting: true, exports: { keys } },
});
