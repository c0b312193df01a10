import { arm, asList, dataPlane, differenceOf, getPath, type JsonObject, quote, Terminal } from "moorline";

const name = dataPlane.nameWithin(128, "characters");

function withPassword(session: dataPlane.Session, account: dataPlane.Account, spec: JsonObject): string {
  const password = session.password(String(getPath(spec, "localUser.password")));
  return `USER ${session.identifier(account.name)} WITH PASSWORD = ${password}`;
}

export default dataPlane.databaseUser({
  service: "sql",
  description: "A contained user of an Azure SQL database, which has a password of its own and no login.",
  engine: "sqlserver",
  owner: arm.azureKind("sql", "ServersDatabase"),
  fields: {
    azureName: arm.word("The user's name; by default the object's.", { immutable: true, validate: name }),
    localUser: dataPlane.localUser(),
    roles: dataPlane.roles({ type: "string", compareAs: "word", validate: name }),
  },
  reserved: /^(dbo|guest|sys|public|information_schema|##.*##)$/i,
  // An invalid name, and a password that is too short, too long or too simple.
  terminal: ["Msg15006", "Msg15116", "Msg15117", "Msg15118", "Msg40630", "Msg40631", "Msg40632"],
  remedies: {
    Msg15138:
      "Nothing that the user owns is dropped with it. Give its schemas another owner with ALTER AUTHORIZATION, or set serviceoperator.azure.com/reconcile-policy: detach-on-delete",
  },

  async read({ query, literal }, account) {
    const rows = await query(`
      SELECT CONVERT(nvarchar(200), u.sid, 2) AS sid, u.authentication_type_desc AS authentication, r.name AS role
      FROM sys.database_principals u
      LEFT JOIN sys.database_role_members m ON m.member_principal_id = u.principal_id
      LEFT JOIN sys.database_principals r ON r.principal_id = m.role_principal_id
      WHERE u.name = ${literal(account.name)} ORDER BY r.name`);
    const [user] = rows;
    if (user === undefined) return undefined;
    if (user.authentication === "DATABASE")
      return { uid: String(user.sid), spec: { roles: rows.flatMap(({ role }) => (role ? [role] : [])) } };
    throw new Terminal(
      `${quote(account.name)} is a role, or a user that has no password in the database. Name another user in spec.azureName`,
    );
  },

  create: (session, account, spec) => session.query(`CREATE ${withPassword(session, account, spec)}`),

  update: {
    localUser: (session, account, { declared }) => session.query(`ALTER ${withPassword(session, account, declared)}`),

    async roles({ query, identifier }, account, { whole, observed }) {
      const { added, removed } = differenceOf(asList(whole.roles), asList(observed.roles), arm.lowerCase);
      const user = identifier(account.name);
      for (const role of added) await query(`ALTER ROLE ${identifier(String(role))} ADD MEMBER ${user}`);
      for (const role of removed) await query(`ALTER ROLE ${identifier(String(role))} DROP MEMBER ${user}`);
    },
  },

  drop: ({ query, identifier }, account) => query(`DROP USER IF EXISTS ${identifier(account.name)}`),
});
