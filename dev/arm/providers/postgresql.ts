import { getPath, withPath } from "../../../src/util/json.ts";
import { type Behaviour, creationTimeAt, type Style } from "../behaviour.ts";
import { Refusal } from "../http.ts";
import { merge } from "../store.ts";

const ACCEPTED: Style = { status: 202, polling: "both", retryAfter: 60 };
const SLOW = { stateless: true, create: ACCEPTED, update: ACCEPTED, delete: ACCEPTED };

const flexibleServer: Behaviour = {
  ...SLOW,
  merges: true,
  immutable: ["properties.administratorLogin"],
  defaults: (write) => ({
    systemData: { createdAt: creationTimeAt("systemData.createdAt", write) },
    properties: {
      state: "Ready",
      // No such host exists. A test that needs a connection overrides it with the lab's server.
      fullyQualifiedDomainName: `${write.place.name}.postgres.database.invalid`,
      availabilityZone: "1",
      authConfig: { activeDirectoryAuth: "Disabled", passwordAuth: "Enabled" },
      backup: { backupRetentionDays: 7, geoRedundantBackup: "Disabled" },
      dataEncryption: { type: "SystemManaged" },
      highAvailability: { mode: "Disabled", state: "NotEnabled" },
      network: { publicNetworkAccess: "Enabled" },
      storage: { type: "", autoGrow: "Disabled" },
      replicationRole: "Primary",
    },
  }),
  finish(body, { before }) {
    const path = "properties.administratorLoginPassword";
    if (before || getPath(body, path) || getPath(body, "properties.administratorLogin") === undefined)
      return withPath(body, path, undefined);
    throw new Refusal(400, "MissingRequiredParameter", "Parameter 'AdministratorLoginPassword' must be specified.");
  },
};

export const postgresql: Record<string, Behaviour> = {
  "microsoft.dbforpostgresql/flexibleservers": flexibleServer,
  "microsoft.dbforpostgresql/flexibleservers/databases": {
    ...SLOW,
    defaults: () => ({ properties: { charset: "UTF8", collation: "en_US.utf8" } }),
    finish: (body) =>
      merge(body, { properties: { charset: String(getPath(body, "properties.charset")).toUpperCase() } }),
  },
};
