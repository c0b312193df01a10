import { allFinished, type Stoppable, stopAll } from "../stoppable.ts";
import type { Certificate, DatabaseServer } from "./server.ts";
import { SqlServer } from "./sql-server.ts";

export type DatabaseName = "mysql" | "postgresql" | "sqlserver";

/** One server of each engine stands behind all of the ARM server's. Only those that were asked for are there. */
export interface Databases extends Stoppable {
  mysql?: DatabaseServer;
  postgresql?: DatabaseServer;
  sqlserver?: SqlServer;
  /** The settings that lead an operator to their ports. */
  environment: NodeJS.ProcessEnv;
}

export async function startDatabases(names: DatabaseName[], certificate: Certificate): Promise<Databases> {
  const started: Stoppable[] = [];
  async function ifWanted<Server extends Stoppable>(
    name: DatabaseName,
    start: () => Promise<Server>,
  ): Promise<Server | undefined> {
    const server: Server | undefined = names.includes(name) ? await start() : undefined;
    if (server) started.push(server);
    return server;
  }
  const [mysql, postgresql, sqlserver] = await allFinished(
    ifWanted("mysql", async () => (await import("./mysql.ts")).startMysql(certificate)),
    ifWanted("postgresql", async () => (await import("./postgresql.ts")).startPostgresql(certificate)),
    ifWanted("sqlserver", () => new SqlServer(certificate).listen()),
  ).catch((error: unknown) => stopAll(started).then(() => Promise.reject(error)));
  const environment: NodeJS.ProcessEnv = {
    ...(mysql && { AZURE_MYSQL_PORT: String(mysql.port) }),
    ...(postgresql && { AZURE_POSTGRESQL_PORT: String(postgresql.port) }),
    ...(sqlserver && { AZURE_SQL_PORT: String(sqlserver.port) }),
  };
  return { mysql, postgresql, sqlserver, environment, stop: () => stopAll(started) };
}
