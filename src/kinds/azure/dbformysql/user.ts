import {
  type ArmRules,
  arm,
  asJsonObject,
  dataPlane,
  getPath,
  type Json,
  type JsonObject,
  type Members,
  nonEmptyString,
  quote,
  Terminal,
  type Update,
} from "moorline";
import {
  databaseGrants,
  type Grants,
  grantChanges,
  isPrivilege,
  privilegesIn,
  privilegesOf,
  SERVER,
  serverGrants,
} from "./privileges.ts";

type Account = dataPlane.Account;
type Session = dataPlane.Session;

const ANY_HOST = "%";

/** Any other plugin, on a flexible server, is that of Microsoft Entra ID. */
const PASSWORD_PLUGINS = ["mysql_native_password", "caching_sha2_password", "sha256_password"];

const accountName = dataPlane.nameWithin(32, "characters");
const databaseName = dataPlane.nameWithin(64, "characters");

function accountOf(spec: JsonObject): Account {
  if (!spec.localUser === !spec.aadUser) throw new Terminal("The spec needs exactly one of localUser and aadUser");
  const [azureName, alias] = [String(spec.azureName), nonEmptyString(getPath(spec, "aadUser.alias"))];
  const host = (nonEmptyString(spec.hostname) ?? ANY_HOST).toLowerCase();
  if (spec.aadUser && host !== ANY_HOST)
    throw new Terminal("A user of Microsoft Entra ID can connect from any host. Remove spec.hostname");
  const problem = accountName(alias ?? azureName);
  if (problem) throw new Terminal(`spec.azureName ${problem}${spec.aadUser ? ". Set spec.aadUser.alias" : ""}`);
  return alias ? { name: alias, host, entraName: azureName } : { name: azureName, host };
}

function quoted({ identifier }: Session, { name, host = ANY_HOST }: Account): string {
  return `${identifier(name)}@${identifier(host)}`;
}

function identified(session: Session, account: Account, spec: JsonObject): string {
  return `USER ${quoted(session, account)} IDENTIFIED BY ${session.password(String(getPath(spec, "localUser.password")))}`;
}

function comparedAs(grantsOf: (value: Json) => Grants): ArmRules {
  return {
    ...dataPlane.GRANTS,
    satisfiedBy: (declared, observed) => grantChanges(grantsOf(declared), grantsOf(observed)).length === 0,
  };
}

function grantWriter(field: string, grantsOf: (value: Json | undefined) => Grants) {
  return async (session: Session, account: Account, { whole, observed }: Update<Members>): Promise<void> => {
    for (const { verb, level, privileges } of grantChanges(grantsOf(whole[field]), grantsOf(observed[field]))) {
      const unknown = privileges.find((word) => !isPrivilege(word, level === SERVER));
      if (unknown) throw new Terminal(`The privilege ${quote(unknown)} is not known. Revoke it by hand`);
      const target = `${level === SERVER ? "*" : session.identifier(level)}.*`;
      const grantee = `${verb === "GRANT" ? "TO" : "FROM"} ${quoted(session, account)}`;
      await session.query(`${verb} ${privileges.join(", ")} ON ${target} ${grantee}`);
    }
  };
}

async function readGrants({ query, literal }: Session, { name, host }: Account): Promise<JsonObject> {
  const select = "SELECT PRIVILEGE_TYPE AS privilege, IS_GRANTABLE AS grantable";
  const where = `WHERE CAST(GRANTEE AS BINARY) = CAST(${literal(`'${name}'@'${host}'`)} AS BINARY)`;
  const ofServer = await query(`${select} FROM information_schema.USER_PRIVILEGES ${where}`);
  const rows = await query(`${select}, TABLE_SCHEMA AS db FROM information_schema.SCHEMA_PRIVILEGES ${where}`);
  const byDatabase = rows.map(({ db }) => [db, privilegesIn(rows.filter((row) => row.db === db))]);
  return { privileges: privilegesIn(ofServer), databasePrivileges: Object.fromEntries(byDatabase) };
}

function assertSameSort({ name }: Account, isLocal: boolean, declared: JsonObject): void {
  if (isLocal === !declared.aadUser) return;
  const [sort, field] = isLocal ? ["with a password", "localUser"] : ["through Microsoft Entra ID", "aadUser"];
  throw new Terminal(
    `${quote(name)} signs in ${sort}, which cannot change. Declare spec.${field}, or name another user`,
  );
}

export default dataPlane.databaseUser({
  service: "dbformysql",
  description: "A user of a MySQL flexible server, which signs in with a password or through Microsoft Entra ID.",
  engine: "mysql",
  owner: arm.azureKind("dbformysql", "FlexibleServer"),
  fields: {
    azureName: arm.text("The user's name, or its name in Microsoft Entra ID; by default the object's.", {
      immutable: true,
      validate: dataPlane.nameWithin(256, "characters"),
    }),
    hostname: arm.word("The hosts that the user may connect from.", {
      default: ANY_HOST,
      whenOmitted: "enforce",
      immutable: true,
      validate: dataPlane.nameWithin(255, "characters"),
    }),
    localUser: dataPlane.localUser({ tokenSignIn: true }),
    aadUser: arm.object(
      "A user, group or managed identity of Microsoft Entra ID. The object's Azure credential signs in to create it.",
      {
        serverAdminUsername: dataPlane.serverAdminUsername(),
        alias: arm.text("Its name in MySQL, if azureName is too long.", { immutable: true, validate: accountName }),
      },
      { validate: dataPlane.withMembers("serverAdminUsername") },
    ),
    privileges: arm.list(
      "Its privileges on the whole server.",
      { type: "string" },
      {
        ...comparedAs(serverGrants),
        validate: privilegesOf("the server"),
      },
    ),
    databasePrivileges: {
      type: "map",
      description: "Its privileges, by database.",
      items: { type: "list", items: { type: "string" }, unordered: true, validate: privilegesOf("a database") },
      ...comparedAs(databaseGrants),
      validate(value) {
        const [problem] = Object.keys(asJsonObject(value)).flatMap((name) => databaseName(name) ?? []);
        return problem && `has a key that ${problem}`;
      },
    },
  },
  reserved: /^(mysql\..*|azure_superuser|azure_replication_user)$/,
  terminal: ["ER_NOT_VALID_PASSWORD", "ER_PARSE_ERROR", "ER_SYNTAX_ERROR", "ER_WRONG_DB_NAME"],
  accountOf,

  async read(session, account, declared) {
    const { query, literal } = session;
    const { name, host = ANY_HOST, entraName } = account;
    const [user] = await query(
      `SELECT CAST(plugin AS CHAR) AS plugin FROM mysql.user WHERE User = ${literal(name)} AND Host = ${literal(host)}`,
    );
    if (user === undefined) return undefined;
    assertSameSort(account, PASSWORD_PLUGINS.includes(String(user.plugin)), declared);
    const aadUser = entraName ? { alias: name } : undefined;
    return { spec: { hostname: host, aadUser, ...(await readGrants(session, account)) } };
  },

  create(session, account, spec) {
    const { query, literal } = session;
    if (spec.localUser) return query(`CREATE ${identified(session, account, spec)}`);
    const { name, entraName } = account;
    return query(`CREATE AADUSER ${entraName ? `${literal(entraName)} AS ` : ""}${literal(name)}`);
  },

  update: {
    localUser: (session, account, { declared }) => session.query(`ALTER ${identified(session, account, declared)}`),
    privileges: grantWriter("privileges", serverGrants),
    databasePrivileges: grantWriter("databasePrivileges", databaseGrants),
  },

  drop: (session, account) => session.query(`DROP USER IF EXISTS ${quoted(session, account)}`),
});
