import pg from "pg";
import { freePort, waitUntilReady } from "../process.ts";
import { ADMINISTRATOR, type Certificate, type DatabaseServer, inNewHome } from "./server.ts";

/** The superuser of Azure's servers. */
const SUPERUSER = "azuresu";

/** The roles of a new flexible server. */
const ROLES = `
  CREATE ROLE azure_pg_admin;
  CREATE ROLE ${ADMINISTRATOR.user} LOGIN CREATEROLE CREATEDB REPLICATION PASSWORD '${ADMINISTRATOR.password}';
  GRANT azure_pg_admin TO ${ADMINISTRATOR.user} WITH ADMIN OPTION`;

export function startPostgresql(certificate: Certificate): Promise<DatabaseServer> {
  return inNewHome(certificate, async (home) => {
    const data = `--pgdata=${home.path("data")}`;
    const authentication = ["--auth-local=trust", "--auth-host=scram-sha-256", `--username=${SUPERUSER}`];
    await home.run("initdb", [data, ...authentication, "--encoding=UTF8", "--no-sync", "--set=shared_buffers=8MB"]);
    const port = await freePort();
    const settings = {
      ...{ port, listen_addresses: "127.0.0.1", unix_socket_directories: home.path("") },
      ...{ ssl: "on", ssl_cert_file: home.path("cert.pem"), ssl_key_file: home.path("key.pem") },
      ...{ fsync: "off", log_statement: "ddl", autovacuum: "off" },
    };
    const flags = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
    const server = home.start("postgres", ["-D", home.path("data"), ...flags]);
    const query: DatabaseServer["query"] = async (sql, login) => {
      const way = login
        ? { ...login, host: "localhost", ssl: { ca: certificate.cert } }
        : { user: SUPERUSER, host: home.path(""), ssl: false };
      const client = new pg.Client({ ...way, port, database: "postgres" });
      await client.connect();
      return (await client.query(sql).finally(() => client.end())).rows;
    };
    await waitUntilReady(server, () => server.log().includes("ready to accept connections"));
    await query(ROLES);
    // SIGQUIT ends the server's children too, and frees its shared memory.
    return { port, query, statements: server.log, stop: () => server.stop("SIGQUIT").then(home.remove) };
  });
}
