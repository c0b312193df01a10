/*
 * What an Azure credential reaches beside ARM: Microsoft Graph, and the servers of MySQL, PostgreSQL and Azure SQL.
 *
 * Guarantees: no object chooses a host. Graph's follows from the credential's cloud, and a server's is read from ARM.
 * Certificates are verified. A driver is loaded at the first connection to its kind of server.
 */

import type { JsonObject, StringMap } from "../../../util/json.ts";
import type { ArmApi, Request } from "../api.ts";

export type Engine = "mysql" | "postgresql" | "sqlserver";

export interface GraphRequest {
  method: Request["method"];
  /** Below `/v1.0/`, and escaped. */
  path: string;
  query?: StringMap;
  headers?: StringMap;
  body?: JsonObject;
}

/** One key of a Secret in the object's namespace. */
export interface SecretKey {
  name: string;
  key: string;
}

export interface DataPlane {
  tenant: string;
  /** Returns the reply's body, or throws a `CloudError`. */
  graph(request: GraphRequest): Promise<JsonObject>;
  /** The token that takes the place of a password when the credential signs in to MySQL or PostgreSQL. */
  databaseToken(): Promise<string>;
  /** The ports that the operator's settings put in place of the servers' own. */
  databasePorts: Partial<Record<Engine, number>>;
}

/** The API that one object's reconcile is given. */
export interface AzureApi extends ArmApi, DataPlane {
  /** Returns `undefined` if the key has no text. */
  secret(key: SecretKey): Promise<string | undefined>;
}
