import mysql from "mysql2/promise";
import { asJsonObject } from "../../../../util/json.ts";
import { CONNECT_TIMEOUT, type Connection, type Driver, STATEMENT_TIMEOUT, type Target } from "./driver.ts";

async function connect({ host, port, database, username, password, isToken }: Target): Promise<Connection> {
  const client = await mysql.createConnection({
    ...{ host, port, database, user: username, password },
    ssl: { rejectUnauthorized: true, verifyIdentity: true },
    enableCleartextPlugin: isToken,
    connectTimeout: CONNECT_TIMEOUT,
    flags: ["-LOCAL_FILES"],
  });
  // Without a listener, a connection that breaks between statements would end the process.
  client.on("error", () => undefined);
  const connection: Connection = {
    async query(sql) {
      const [rows] = await client.query({ sql, timeout: STATEMENT_TIMEOUT }).catch(destroy);
      return Array.isArray(rows) ? rows.map(asJsonObject) : [];
    },
    close: () => client.end().catch(() => client.destroy()),
  };
  /** After a timeout the statement still runs, and `end` would wait for it. */
  function destroy(error: unknown): never {
    client.destroy();
    connection.close = async () => undefined;
    throw error;
  }
  // `literal` escapes with backslashes, which the server's own mode may have turned off.
  await connection.query("SET SESSION sql_mode = 'STRICT_ALL_TABLES'");
  return connection;
}

export const driver: Driver = {
  connect,
  identifier: (name) => `\`${name.replaceAll("`", "``")}\``,
  literal: (text) => mysql.escape(text),
  serverErrorOf(error) {
    const { code, errno, sqlMessage } = asJsonObject(error);
    if (typeof sqlMessage !== "string") return undefined;
    return { code: String(code ?? errno), message: sqlMessage, isSyntaxError: code === "ER_PARSE_ERROR" };
  },
};
