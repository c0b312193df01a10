import {
  type ArmAddress,
  type ArmApi,
  type ArmRules,
  type ArmUpdate,
  arm,
  asJsonObject,
  asList,
  filterEntries,
  getPath,
  type Json,
  type JsonObject,
  type KindFacts,
  withPath,
} from "moorline";

const { CREATE_ONLY, each, hasValue, isChanged, OFF, ON, ORDERED, PROTECTS, RESETS, SENSITIVE, UNSHOWN } = arm;

const CONFIG = "properties.siteConfig";

/** Only actions of their own show these, since they hold secrets. */
const UNREAD = ["appSettings", "azureStorageAccounts", "connectionStrings", "machineKey", "metadata"];

const RESTRICTIONS = ["ipSecurityRestrictions", "scmIpSecurityRestrictions"];

export const site: KindFacts = {
  // It holds the app's files, and Azure may add a hash to its host name.
  lasting: true,
  fields: {
    ...each(
      ["hyperV", "isXenon", "managedEnvironmentReference", "reserved", "scmSiteAlsoStopped", "serverFarmReference"],
      PROTECTS,
    ),
    ...each(["siteConfig.appSettings", "siteConfig.connectionStrings", "siteConfig.metadata"], { writeOnly: true }),
    ...Object.fromEntries(RESTRICTIONS.map((name) => [`siteConfig.${name}`, restrictionsIn(name)])),
    cloningInfo: { ...CREATE_ONLY, atomic: true },
    "cloningInfo.appSettingsOverrides": SENSITIVE,
    enabled: ON,
    "siteConfig.azureStorageAccounts": UNSHOWN,
    "siteConfig.cors.allowedOrigins": RESETS,
    "siteConfig.defaultDocuments": ORDERED,
    "siteConfig.remoteDebuggingEnabled": { ...OFF, ...RESETS },
  },
  completeReply: withConfig,
  completeUpdate: withOwnConfig,
};

/** A site without rules admits everyone, unless its default is to deny. */
function restrictionsIn(name: string): ArmRules {
  return { protects: (_live, declared) => !hasValue(declared, `siteConfig.${name}DefaultAction`, "Deny") };
}

/** A site's reply has null for most of its configuration, its firewall included. */
async function withConfig(api: ArmApi, resource: ArmAddress, reply: JsonObject): Promise<JsonObject> {
  const { properties } = (await api.get({ ...resource, path: `${resource.path}/config/web` })) ?? {};
  const shown = filterEntries(asJsonObject(properties), (name, value) => value !== null && !UNREAD.includes(name));
  const rules = RESTRICTIONS.filter((name) => name in shown).map((name) => [
    name,
    asList(shown[name]).filter(isUsersRule),
  ]);
  return withPath(reply, CONFIG, { ...asJsonObject(getPath(reply, CONFIG)), ...shown, ...Object.fromEntries(rules) });
}

/** Azure shows the default action as a rule for `Any`. */
function isUsersRule(rule: Json): boolean {
  return asJsonObject(rule).ipAddress !== "Any";
}

/** Azure keeps the settings that a PUT does not mention, and refuses some that it shows itself. */
function withOwnConfig(body: JsonObject, update: ArmUpdate): JsonObject {
  const isOwn = (name: string): boolean =>
    getPath(update.declared, `siteConfig.${name}`) !== undefined || isChanged(update, `siteConfig.${name}`);
  const own = filterEntries(asJsonObject(getPath(body, CONFIG)), isOwn);
  return withPath(body, CONFIG, Object.keys(own).length > 0 ? own : undefined);
}
