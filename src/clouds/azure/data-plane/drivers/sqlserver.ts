import tedious from "tedious";
import type { Json, JsonObject } from "../../../../util/json.ts";
import { CONNECT_TIMEOUT, type Connection, type Driver, STATEMENT_TIMEOUT, type Target } from "./driver.ts";

/** "Incorrect syntax near", "The identifier is too long", "Unclosed quotation mark" and "near the keyword". */
const SYNTAX_ERRORS = [102, 103, 105, 156];

interface Column {
  metadata: { colName: string };
  value: Json;
}

function connect({ host, port, database, username, password }: Target): Promise<Connection> {
  const client = new tedious.Connection({
    server: host,
    authentication: { type: "default", options: { userName: username, password } },
    options: {
      ...{ port, database, appName: "moorline" },
      encrypt: true,
      trustServerCertificate: false,
      connectTimeout: CONNECT_TIMEOUT,
      requestTimeout: STATEMENT_TIMEOUT,
      maxRetriesOnTransientErrors: 0,
    },
  });
  // Without a listener, a connection that breaks between statements would end the process.
  client.on("error", () => undefined);
  const connection: Connection = { query: (sql) => query(client, sql), close: async () => client.close() };
  return new Promise((resolve, reject) =>
    client.connect((error) => (error ? reject(firstOf(error)) : resolve(connection))),
  );
}

function query(client: tedious.Connection, sql: string): Promise<JsonObject[]> {
  return new Promise((resolve, reject) => {
    const rows: JsonObject[] = [];
    const request = new tedious.Request(sql, (error) => (error ? reject(firstOf(error)) : resolve(rows)));
    request.on("row", (columns: Column[]) =>
      rows.push(Object.fromEntries(columns.map(({ metadata, value }) => [metadata.colName, value]))),
    );
    client.execSqlBatch(request);
  });
}

/** Several errors come as one that has no message. */
function firstOf(error: Error): unknown {
  return error instanceof AggregateError ? error.errors[0] : error;
}

export const driver: Driver = {
  connect,
  identifier: (name) => `[${name.replaceAll("]", "]]")}]`,
  literal: (text) => `N'${text.replaceAll("'", "''")}'`,
  serverErrorOf(error) {
    if (error instanceof tedious.ConnectionError && error.code === "ELOGIN")
      return { code: "LoginFailed", message: error.message, isSyntaxError: false };
    if (!(error instanceof tedious.RequestError) || error.number === undefined) return undefined;
    return { code: `Msg${error.number}`, message: error.message, isSyntaxError: SYNTAX_ERRORS.includes(error.number) };
  },
};
