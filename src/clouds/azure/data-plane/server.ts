import { CloudError } from "../../../kind/errors.ts";
import { getPath, type JsonObject, nonEmptyString } from "../../../util/json.ts";
import { parseId } from "../id.ts";
import { ownerIn } from "../tags.ts";
import type { AzureApi, Engine } from "./api.ts";

interface ServerType {
  /** The ARM type of a user's owner. */
  ownerType: string;
  apiVersion: string;
  port: number;
  /** The database to connect to. Without one, the owner is a database, and the server is its parent. */
  database?: string;
}

export const SERVER_TYPES: Record<Engine, ServerType> = {
  mysql: { ownerType: "Microsoft.DBforMySQL/flexibleServers", apiVersion: "2024-12-30", port: 3306, database: "mysql" },
  postgresql: {
    ownerType: "Microsoft.DBforPostgreSQL/flexibleServers",
    apiVersion: "2024-08-01",
    port: 5432,
    database: "postgres",
  },
  sqlserver: { ownerType: "Microsoft.Sql/servers/databases", apiVersion: "2021-11-01", port: 1433 },
};

export interface Server {
  host: string;
  port: number;
  database: string;
  administrator?: string;
  /** The owner tag of the user's owner. */
  ownerTag?: string;
}

/**
 * Reads where a user's owner can be reached. ARM is asked, and not the owner's object, since tenants can write status.
 * Returns `undefined` if the owner is gone, or is being deleted.
 */
export async function readServer(api: AzureApi, engine: Engine, ownerId: string): Promise<Server | undefined> {
  const { apiVersion, port, database } = SERVER_TYPES[engine];
  const { name = "", owner: parentId = "" } = parseId(ownerId) ?? {};
  const owner = await api.get({ path: ownerId, apiVersion });
  const server = owner && database === undefined ? await api.get({ path: parentId, apiVersion }) : owner;
  if (server === undefined) return undefined;
  const state = property(server, "state") ?? "Ready";
  if (/^dropping$/i.test(state)) return undefined;
  const host = property(server, "fullyQualifiedDomainName");
  if (host === undefined || /^(stopp(ed|ing)|disabled)$/i.test(state)) throw unavailable(host ? state : "has no host");
  return {
    host,
    port: api.databasePorts[engine] ?? Number(getPath(server, "properties.databasePort") ?? port),
    database: database ?? name,
    administrator: property(server, "administratorLogin"),
    ownerTag: ownerIn(owner?.tags),
  };
}

function property(resource: JsonObject, name: string): string | undefined {
  return nonEmptyString(getPath(resource, `properties.${name}`));
}

function unavailable(why: string): CloudError {
  const message = `The server takes no connections: ${why}`;
  return new CloudError({ code: "ServerUnavailable", message, refused: true, remedy: "Start the server" });
}
