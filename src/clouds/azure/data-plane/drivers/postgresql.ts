import pg from "pg";
import { CONNECT_TIMEOUT, type Connection, type Driver, STATEMENT_TIMEOUT, type Target } from "./driver.ts";

const SYNTAX_ERROR = "42601";

async function connect({ host, port, database, username, password }: Target): Promise<Connection> {
  const client = new pg.Client({
    ...{ host, port, database, user: username, password },
    ssl: { rejectUnauthorized: true },
    application_name: "moorline",
    connectionTimeoutMillis: CONNECT_TIMEOUT,
    query_timeout: STATEMENT_TIMEOUT,
  });
  // Without a listener, a connection that breaks between statements would end the process.
  client.on("error", () => undefined);
  const connection: Connection = {
    query: async (sql) => (await client.query(sql)).rows,
    close: () => client.end().catch(() => undefined),
  };
  try {
    await client.connect();
    // Any user may be able to create a function or an operator in `public`, which would then run as the administrator.
    await client.query("SET search_path = pg_catalog");
    return connection;
  } catch (error) {
    await connection.close();
    throw error;
  }
}

export const driver: Driver = {
  connect,
  identifier: pg.escapeIdentifier,
  literal: pg.escapeLiteral,
  serverErrorOf(error) {
    if (!(error instanceof pg.DatabaseError)) return undefined;
    const { code = "", message, detail } = error;
    const details = detail ? ` (${detail.replaceAll("\n", "; ")})` : "";
    return { code: `SQLSTATE${code}`, message: message + details, isSyntaxError: code === SYNTAX_ERROR };
  },
};
