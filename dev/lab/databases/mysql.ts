import { readFileSync } from "node:fs";
import mysql from "mysql2/promise";
import { asJsonObject } from "../../../src/util/json.ts";
import { freePort, waitUntilReady } from "../process.ts";
import { ADMINISTRATOR, type Certificate, type DatabaseServer, inNewHome } from "./server.ts";

/** What Azure documents for a flexible server's administrator. */
const PRIVILEGES = `
  SELECT, INSERT, UPDATE, DELETE, CREATE, DROP, RELOAD, PROCESS, REFERENCES, INDEX, ALTER, SHOW DATABASES,
  CREATE TEMPORARY TABLES, LOCK TABLES, EXECUTE, REPLICATION SLAVE, REPLICATION CLIENT, CREATE VIEW, SHOW VIEW,
  CREATE ROUTINE, ALTER ROUTINE, CREATE USER, EVENT, TRIGGER`;

/** These make the server small and quick to start. Its data is disposable. */
const FRUGAL = [
  ...["--performance-schema=OFF", "--skip-log-bin", "--innodb-buffer-pool-size=16M", "--innodb-doublewrite=OFF"],
  ...["--innodb-redo-log-capacity=16M", "--innodb-flush-log-at-trx-commit=0", "--innodb-flush-method=nosync"],
  ...["--innodb-use-native-aio=OFF", "--auto-generate-certs=OFF", "--sha256-password-auto-generate-rsa-keys=OFF"],
  "--caching-sha2-password-auto-generate-rsa-keys=OFF",
];

export function startMysql(certificate: Certificate): Promise<DatabaseServer> {
  return inNewHome(certificate, async (home) => {
    const common = ["--no-defaults", `--datadir=${home.path("data")}`, "--lower-case-table-names=1", ...FRUGAL];
    await home.run("mysqld", [...common, "--initialize-insecure"]);
    const [port, socketPath, log] = [await freePort(), home.path("socket"), home.path("statements.log")];
    const server = home.start("mysqld", [
      ...[...common, `--port=${port}`, "--bind-address=127.0.0.1", `--socket=${socketPath}`, "--mysqlx=OFF"],
      ...[`--ssl-cert=${home.path("cert.pem")}`, `--ssl-key=${home.path("key.pem")}`, "--require-secure-transport"],
      ...["--general-log", `--general-log-file=${log}`, "--skip-name-resolve"],
    ]);
    const query: DatabaseServer["query"] = async (sql, login) => {
      const way = login
        ? { ...login, host: "localhost", port, ssl: { ca: certificate.cert } }
        : { user: "root", socketPath };
      const client = await mysql.createConnection(way);
      const [rows] = await client.query(sql).finally(() => client.end());
      return Array.isArray(rows) ? rows.map(asJsonObject) : [];
    };
    await waitUntilReady(server, () => server.log().includes("ready for connections"));
    await query(`CREATE USER ${ADMINISTRATOR.user} IDENTIFIED BY '${ADMINISTRATOR.password}'`);
    await query(`GRANT ${PRIVILEGES} ON *.* TO ${ADMINISTRATOR.user} WITH GRANT OPTION`);
    return { port, query, statements: () => readFileSync(log, "utf8"), stop: home.remove };
  });
}
