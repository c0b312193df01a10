import {
  type ArmField,
  arm,
  asJsonObject,
  asList,
  dataPlane,
  differenceOf,
  getPath,
  type Json,
  type JsonObject,
  quote,
  Terminal,
} from "moorline";

/** The keyword of each member of `roleOptions`. `NO` before it turns the option off. */
const OPTIONS = { login: "LOGIN", createRole: "CREATEROLE", createDb: "CREATEDB", replication: "REPLICATION" };

const name = dataPlane.nameWithin(63, "bytes");

function option(description: string): ArmField {
  return arm.flag(description, { ...dataPlane.GRANTS, default: false });
}

/** Only the options that differ are named, since even turning one off takes a privilege of its own. */
function optionsClause(wanted: Json | undefined, present: Json | undefined): string {
  const [to, from] = [asJsonObject(wanted), asJsonObject(present)];
  return Object.entries(OPTIONS)
    .filter(([member]) => to[member] !== undefined && to[member] !== from[member])
    .map(([member, keyword]) => (to[member] ? keyword : `NO${keyword}`))
    .join(" ");
}

function passwordClause(session: dataPlane.Session, spec: JsonObject): string {
  return `PASSWORD ${session.password(String(getPath(spec, "localUser.password")))}`;
}

/**
 * From version 16, whoever creates a role becomes a member that can neither inherit from it nor assume it. Only a
 * superuser can revoke such a membership, so it does not count. Earlier versions lack the columns.
 */
const ROLES = `
  SELECT DISTINCT granted.rolname::text FROM pg_auth_members m JOIN pg_roles granted ON granted.oid = m.roleid
  WHERE m.member = r.oid AND NOT to_jsonb(m) @> '{"inherit_option": false, "set_option": false}' ORDER BY 1`;

export default dataPlane.databaseUser({
  service: "dbforpostgresql",
  description: "A role that can sign in to a PostgreSQL flexible server.",
  engine: "postgresql",
  owner: arm.azureKind("dbforpostgresql", "FlexibleServer"),
  fields: {
    azureName: arm.text("The role's name; by default the object's.", { immutable: true, validate: name }),
    localUser: dataPlane.localUser(),
    roles: dataPlane.roles({ type: "string", validate: name }),
    roleOptions: arm.object("The role's attributes.", {
      login: arm.flag("It may sign in.", { default: true, protects: true }),
      createRole: option("It may create and change roles."),
      createDb: option("It may create databases."),
      replication: option("It may start streaming replication."),
    }),
  },
  reserved: /^(pg_.*|public|none|azuresu|azure_superuser|azure_pg_admin|replication)$/,
  // A reserved name, and a password that a check refuses.
  terminal: ["SQLSTATE42939", "SQLSTATE22023"],
  remedies: {
    SQLSTATE42704: "Create that role, or remove it from spec.roles",
    SQLSTATE2BP01:
      "Nothing that the role owns is dropped with it. In each database, run REASSIGN OWNED and then DROP OWNED for the role, or set serviceoperator.azure.com/reconcile-policy: detach-on-delete",
  },

  async read({ query, literal }, account) {
    const [role] = await query(`
      SELECT r.oid::text AS uid, rolsuper AS "isSuperuser", ARRAY(${ROLES}) AS roles, rolcanlogin AS login,
        rolcreaterole AS "createRole", rolcreatedb AS "createDb", rolreplication AS replication
      FROM pg_roles r WHERE rolname = ${literal(account.name)}`);
    if (role === undefined) return undefined;
    const { uid, isSuperuser, roles, ...roleOptions } = role;
    if (isSuperuser)
      throw new Terminal(
        `${quote(account.name)} is a superuser, and is never changed or dropped. Name another user in spec.azureName`,
      );
    return { uid: String(uid), spec: { roles, roleOptions } };
  },

  create(session, account, spec) {
    const defaults = { createRole: false, createDb: false, replication: false };
    const options = optionsClause({ login: true, ...asJsonObject(spec.roleOptions) }, defaults);
    return session.query(`CREATE ROLE ${session.identifier(account.name)} ${options} ${passwordClause(session, spec)}`);
  },

  update: {
    localUser: (session, account, { declared }) =>
      session.query(`ALTER ROLE ${session.identifier(account.name)} ${passwordClause(session, declared)}`),

    roleOptions: ({ query, identifier }, account, { whole, observed }) =>
      query(`ALTER ROLE ${identifier(account.name)} ${optionsClause(whole.roleOptions, observed.roleOptions)}`),

    async roles({ query, identifier }, account, { whole, observed }) {
      const { added, removed } = differenceOf(asList(whole.roles), asList(observed.roles));
      const [user, listOf] = [
        identifier(account.name),
        (roles: Json[]) => roles.map(String).map(identifier).join(", "),
      ];
      if (added.length > 0) await query(`GRANT ${listOf(added)} TO ${user}`);
      if (removed.length > 0) await query(`REVOKE ${listOf(removed)} FROM ${user}`);
    },
  },

  drop: ({ query, identifier }, account) => query(`DROP ROLE IF EXISTS ${identifier(account.name)}`),
});
