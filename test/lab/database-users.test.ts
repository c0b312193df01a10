import { describe, expect, test } from "vitest";
import { DATABASE_AUDIENCE, OPERATOR } from "../../dev/arm/sign-in.ts";
import { placeOf } from "../../dev/arm/store.ts";
import { ADMINISTRATOR } from "../../dev/lab/databases/server.ts";
import { IF_EXISTS, PAUSED, POLICY } from "../support/annotations.ts";
import { ASO_FINALIZER, LOCATION, OWNER_TAG, readyOf } from "../support/azure.ts";
import { listOf, moorline } from "../support/commands.ts";
import { PASSWORD, prepareUser, setPassword, statementsOfResyncs, watchStatements } from "../support/database-users.ts";
import { type Handle, messageOf } from "../support/handle.ts";
import { useInProcessWorld } from "../support/in-process/world.ts";
import { manifest } from "../support/world.ts";

const world = useInProcessWorld({
  services: ["dbformysql/User", "dbforpostgresql/User", "dbforpostgresql/FlexibleServer", "sql/User"],
  databases: ["mysql", "postgresql", "sqlserver"],
});

const postgresql = () => world.lab.databases.postgresql;
const mysql = () => world.lab.databases.mysql;
const sqlUsers = () => world.lab.databases.sqlserver.usersOf("shop");

const succeeds = (promise: Promise<unknown>) =>
  promise.then(
    () => true,
    () => false,
  );

const failure = (user: Handle, text: string) => user.until((object) => messageOf(object)?.includes(text));

/** How to see and change each server without the operator. A grant is one of the two that `declare` takes. */
const ENGINES = [
  {
    service: "dbforpostgresql",
    server: postgresql,
    grants: ["azure_pg_admin", 'read "only"'],
    reserved: "azure_pg_admin",
    async setUp() {
      await postgresql()
        .query('CREATE ROLE "read ""only"""', ADMINISTRATOR)
        .catch(() => undefined);
    },
    declare: (roles) => ({ roles }),
    signsIn: (user, password) => succeeds(postgresql().query("SELECT 1", { user, password })),
    async grantsOf(name) {
      const rows = await postgresql().query(`
        SELECT u.rolname AS name, ARRAY(SELECT pg_get_userbyid(roleid)::text FROM pg_auth_members WHERE member = u.oid ORDER BY 1) AS roles
        FROM pg_roles u`);
      return rows.find((row) => row.name === name)?.roles;
    },
    add: (name, password) =>
      postgresql().query(`CREATE ROLE "${name}" LOGIN PASSWORD '${password}' IN ROLE azure_pg_admin`, ADMINISTRATOR),
    revokeFirst: (name) => postgresql().query(`REVOKE azure_pg_admin FROM "${name}"`, ADMINISTRATOR),
  },
  {
    service: "dbformysql",
    server: mysql,
    grants: ["CREATE USER", "PROCESS"],
    reserved: "mysql.sys",
    declare: (privileges) => ({ privileges }),
    signsIn: (user, password) => succeeds(mysql().query("SELECT 1", { user, password })),
    async grantsOf(name) {
      const row = (await mysql().query("SELECT * FROM mysql.user")).find(({ User }) => User === name);
      const held = { "CREATE USER": row?.Create_user_priv, PROCESS: row?.Process_priv };
      return row && Object.keys(held).filter((privilege) => held[privilege] === "Y");
    },
    async add(name, password) {
      await mysql().query(`CREATE USER '${name}' IDENTIFIED BY '${password}'`);
      await mysql().query(`GRANT CREATE USER ON *.* TO '${name}'`);
    },
    revokeFirst: (name) => mysql().query(`REVOKE CREATE USER ON *.* FROM '${name}'`),
  },
  {
    service: "sql",
    server: () => world.lab.databases.sqlserver,
    grants: ["db_datareader", "db_datawriter"],
    reserved: "DBO",
    declare: (roles) => ({ roles }),
    signsIn: async (name, password) => sqlUsers().get(name)?.password === password,
    grantsOf: async (name) => sqlUsers().get(name)?.roles.toSorted(),
    add: async (name, password) => sqlUsers().set(name, { sid: "01", password, roles: ["db_datareader"] }),
    revokeFirst: async (name) => sqlUsers().get(name).roles.shift(),
  },
] as const;

describe.each(ENGINES)("a User of $service", (engine) => {
  const { service, server, grants, declare, signsIn, grantsOf } = engine;
  const [first, second] = grants;

  test("is created, left alone, repaired, edited and dropped, whatever its name and password hold", async () => {
    await engine.setUp?.();
    const { name, secret, adminSecret, create } = await prepareUser(world, service);
    const user = await create(declare([first]));
    await user.ready();
    expect([await grantsOf(name), await signsIn(name, PASSWORD)]).toEqual([[first], true]);
    await adminSecret.annotate({ edited: "true" });
    expect(await statementsOfResyncs(server(), user)).toEqual([]);

    await engine.revokeFirst(name);
    await user.resync();
    expect(await grantsOf(name)).toEqual([first]);

    const statements = watchStatements(server());
    await user.edit(declare([second]));
    await user.ready();
    expect(await grantsOf(name)).toEqual([second]);
    expect(statements()).toHaveLength(2);

    await setPassword(secret, "Another-password");
    const rotated = await user.resync();
    expect([await signsIn(name, PASSWORD), await signsIn(name, "Another-password")]).toEqual([false, true]);
    const shown = JSON.stringify([rotated, await user.events(), world.operator.log()]);
    expect(shown).not.toMatch(/it's|Another-password|Testing-admin/);

    await user.edit(declare(null));
    await user.ready();
    expect(await grantsOf(name)).toEqual([]);
    await user.remove();
    expect(await grantsOf(name)).toBeUndefined();
  });

  test("has its name quoted", async () => {
    const azureName = "a'b\"c`d]e\\f/g@h%40; --";
    const user = await (await prepareUser(world, service)).create({ azureName, ...declare([first]) });
    await user.ready();
    expect([await grantsOf(azureName), await signsIn(azureName, PASSWORD)]).toEqual([[first], true]);
    await user.edit({ azureName: "other" });
    await failure(user, "cannot change this: spec.azureName");
    await user.remove();
    expect([await grantsOf(azureName), await grantsOf("other")]).toEqual([undefined, undefined]);
  });

  test("that ASO manages is taken over with no statement, and keeps a password that was rotated since", async () => {
    const { name, create } = await prepareUser(world, service);
    await engine.add(name, "Rotated-password");
    const statements = watchStatements(server());
    const user = await create({ azureName: name, ...declare([first]) }, { finalizers: [ASO_FINALIZER] });
    const { metadata } = await user.ready();
    expect([statements(), metadata.generation, await signsIn(name, "Rotated-password")]).toEqual([[], 1, true]);
    await user.remove();
    expect(await grantsOf(name)).toBeUndefined();
  });

  test("that exists gets the password once, keeps grants that are not declared, and can be retained", async () => {
    const { name, create } = await prepareUser(world, service);
    await engine.add(name, "Earlier-password");
    const user = await create({}, { annotations: { [IF_EXISTS]: "detach-on-delete" } });
    await user.ready();
    expect(await statementsOfResyncs(server(), user)).toEqual([]);
    await user.remove();
    expect([await grantsOf(name), await signsIn(name, PASSWORD)]).toEqual([[first], true]);
  });

  test("never stands for the administrator, or for one of the server's own users", async () => {
    const { create, localUser } = await prepareUser(world, service);
    const statements = watchStatements(server());
    const signedInAsAnother = { localUser: { ...localUser, serverAdminUsername: "second" } };
    const users = [
      await create({ azureName: ADMINISTRATOR.user, ...signedInAsAnother }, { finalizers: [ASO_FINALIZER] }, "admin"),
      await create({ azureName: "second", ...signedInAsAnother }, {}, "second"),
      await create({ azureName: engine.reserved }, {}, "system"),
    ];
    for (const user of users) {
      await failure(user, "is never changed or dropped");
      await user.remove();
    }
    expect(statements()).toEqual([]);
  });

  test("says so if the administrator's password is wrong, and recovers when it is fixed", async () => {
    const { adminSecret, create } = await prepareUser(world, service);
    await setPassword(adminSecret, "Wrong-password");
    const user = await create();
    expect(JSON.stringify(await user.because("LoginFailed"))).not.toContain("Wrong-password");
    await setPassword(adminSecret, ADMINISTRATOR.password);
    await user.ready();
  });

  test("is not created on a server whose certificate is for another name", async () => {
    const { name, server: id, create } = await prepareUser(world, service);
    // This spelling of 127.0.0.1 is not in the certificate.
    world.lab.arm.resources.edit(id, { properties: { fullyQualifiedDomainName: "127.1" } });
    await failure(await create(), "does not match certificate");
    expect(await grantsOf(name)).toBeUndefined();
  });
});

describe("a User of any database", () => {
  const [{ grantsOf, signsIn, add }] = ENGINES;
  const prepare = () => prepareUser(world, "dbforpostgresql");

  test("is only read under skip, and is not adopted under refuse", async () => {
    const { name, create } = await prepare();
    await add(name, "Earlier-password");
    const statements = watchStatements(postgresql());
    const watcher = await create({ roles: [] }, { annotations: { [POLICY]: "skip" } });
    expect((await watcher.ready()).status.observed.roles).toEqual(["azure_pg_admin"]);
    const refuser = await create({ azureName: name }, { annotations: { [IF_EXISTS]: "refuse" } }, "refuser");
    await failure(refuser, "Resource already exists");
    await Promise.all([watcher.remove(), refuser.remove()]);
    expect(statements()).toEqual([]);
  });

  test("has one owning object, from which a renamed one inherits it", async () => {
    const { name, create } = await prepare();
    const user = await create();
    await user.ready();
    const statements = watchStatements(postgresql());
    const renamed = await create({ azureName: name }, {}, "renamed");
    await failure(renamed, `owned by User default/${name}`);
    await user.remove();
    await renamed.ready();
    expect([statements(), await signsIn(name, PASSWORD)]).toEqual([[], true]);
  });

  test("is not adopted on another cluster's server", async () => {
    const { name, server, create } = await prepare();
    await add(name, "Earlier-password");
    world.lab.arm.resources.setTags(server, { [OWNER_TAG]: "created:production/shop/db" });
    await failure(await create(), "owned by cluster production");
    expect(await signsIn(name, "Earlier-password")).toBe(true);
  });

  test.each([
    ["is dropped", {}, undefined],
    ["is retained by its policy", { [IF_EXISTS]: "detach-on-delete" }, ["azure_pg_admin"]],
  ])("that ASO manages, and that is deleted before it was read, %s", async (_name, annotations, grants) => {
    const { name, create } = await prepare();
    await add(name, "Earlier-password");
    const metadata = { finalizers: [ASO_FINALIZER], annotations: { ...annotations, [PAUSED]: "true" } };
    const user = await create({}, metadata);
    await user.delete();
    await user.annotate({ [PAUSED]: null });
    await user.gone();
    expect(await grantsOf(name)).toEqual(grants);
  });

  test("is not dropped if somebody has made another of its name", async () => {
    const { name, create } = await prepare();
    const user = await create();
    await user.ready();
    await user.resync();
    await postgresql().query(`DROP ROLE "${name}"`);
    await add(name, "Strangers-password");
    await user.remove();
    expect(await signsIn(name, "Strangers-password")).toBe(true);
  });

  test("waits with its deletion for the administrator's Secret, unless its server is gone", async () => {
    const { name, server, adminSecret, create } = await prepare();
    const user = await create();
    await user.ready();
    await adminSecret.delete();
    await user.delete();
    await user.because("SecretNotFound");
    expect(await grantsOf(name)).toEqual([]);
    world.lab.arm.resources.delete(server);
    await user.gone();
  });

  test("reaches no server outside the credential's subscription, and none that is stopped", async () => {
    const { server, create } = await prepare();
    const foreign = server.replace(/subscriptions\/[^/]+/, "subscriptions/other");
    await (await create({ owner: { armId: foreign } }, {}, "foreign")).because("SubscriptionMismatch");
    world.lab.arm.resources.edit(server, { properties: { state: "Stopped" } });
    await (await create()).because("ServerUnavailable");
  });

  test("has a plan that only reads and shows no password, and a line in status", async () => {
    const { name, specWith, create } = await prepare();
    await (await create()).ready();
    const statements = watchStatements(postgresql());
    const objects = [name, "new"].map((each) =>
      manifest("dbforpostgresql/User", each, specWith({ roles: ["azure_pg_admin"] })),
    );
    const flags = ["--kubeconfig", world.lab.cluster.kubeconfig];
    const [plan, status] = await Promise.all([
      moorline(world, ["plan", "-f", "-", "-o", "json", "--cluster-name", "lab", ...flags], listOf(...objects)),
      moorline(world, ["status", "--services", "dbforpostgresql", ...flags]),
    ]);
    const changes = Object.fromEntries(JSON.parse(plan.stdout).changes.map((change) => [change.action, change]));
    expect(changes.update.fields).toEqual([{ path: "spec.roles", from: [], to: ["azure_pg_admin"] }]);
    expect(changes.create.fields).toContainEqual({ path: "spec.localUser.password", from: null, to: "(sensitive)" });
    expect(plan.stdout).not.toMatch(/it's|Testing-admin/);
    expect([status.code, status.stdout]).toEqual([0, expect.stringMatching(/\b1\b.*ready|ready.*\b1\b/i)]);
    expect(statements()).toEqual([]);
  });
});

describe("a User whose server has an object", () => {
  const [{ grantsOf }] = ENGINES;

  /** The server's object adopts the server. */
  async function prepare(namespace = "default", serverMetadata: object = {}, userMetadata: object = {}) {
    const prepared = await prepareUser(world, "dbforpostgresql", namespace);
    const { name, parent } = placeOf(prepared.server);
    const user = await prepared.create({ owner: { name } }, userMetadata);
    await user.because("WaitingForOwner");
    const spec = { owner: { armId: parent }, location: LOCATION };
    const owner = await world.create("dbforpostgresql/FlexibleServer", name, spec, { namespace, ...serverMetadata });
    return { ...prepared, user, owner, ready: await user.ready() };
  }

  test("gets an owner reference, and blocks the server's deletion while it is retained", async () => {
    const { server, user, owner, ready } = await prepare(
      "default",
      {},
      { annotations: { [POLICY]: "detach-on-delete" } },
    );
    expect(ready.metadata.ownerReferences).toMatchObject([{ kind: "FlexibleServer", name: owner.name }]);
    await owner.delete();
    expect(messageOf(await owner.because("ReconciliationBlocked"))).toContain(`User default/${user.name}`);
    expect(world.lab.arm.resources.get(server)).toBeDefined();
    await user.annotate({ [POLICY]: null });
    await owner.gone();
    await user.remove();
    expect(world.lab.arm.resources.get(server)).toBeUndefined();
  });

  const retained = { annotations: { [POLICY]: "detach-on-delete" } };

  test("is dropped from a retained server whose object has gone", async () => {
    const { name, user, owner } = await prepare("default", retained);
    await owner.remove();
    await user.remove();
    expect(await grantsOf(name)).toBeUndefined();
  });

  test("stays on such a server, with a warning, if it cannot be dropped", async () => {
    const { name, user, owner, adminSecret } = await prepare("default", retained);
    await setPassword(adminSecret, "Wrong-password");
    await owner.remove();
    await user.remove();
    expect(await grantsOf(name)).toEqual([]);
    expect(await user.event("Detached")).toMatchObject({
      type: "Warning",
      message: expect.stringMatching(/stays for as long as its parent does.*LoginFailed/),
    });
  });

  test("is not dropped when it goes with the object of a server that another cluster has taken over", async () => {
    const { name, server, user, owner } = await prepare();
    world.lab.arm.resources.setTags(server, { [OWNER_TAG]: "adopted:production/shop/db" });
    await owner.resync();
    await owner.remove();
    await user.remove();
    expect(await grantsOf(name)).toEqual([]);
  });

  test("lets go in a terminating namespace, whose Secrets have gone, so that the server can be deleted", async () => {
    const namespace = await world.namespace();
    await namespace.patch({ metadata: { finalizers: ["test.example.com/hold"] } });
    const { server, user, owner, secret, adminSecret } = await prepare(namespace.name);
    for (const handle of [namespace, secret, adminSecret, user, owner]) await handle.delete();
    await Promise.all([user.gone(), owner.gone()]);
    expect(world.lab.arm.resources.get(server)).toBeUndefined();
  });

  test("ignores a host in the status of the server's object", async () => {
    const { user, owner } = await prepare();
    await owner.annotate({ [PAUSED]: "true" });
    await owner.has("Paused");
    await owner.patchStatus({ fullyQualifiedDomainName: "127.1" });
    expect(readyOf(await user.resync()).status).toBe("True");
  });
});

describe("a PostgreSQL role", () => {
  const prepare = () => prepareUser(world, "dbforpostgresql");
  const attributesOf = async (name: string) =>
    (
      await postgresql().query(`SELECT rolcanlogin, rolcreatedb, rolcreaterole FROM pg_roles WHERE rolname = '${name}'`)
    )[0];

  test("that owns a table is not dropped until the table has another owner", async () => {
    const { name, create } = await prepare();
    const user = await create();
    await user.ready();
    await postgresql().query(`CREATE TABLE orders AS SELECT 1 AS id; ALTER TABLE orders OWNER TO "${name}"`);
    await user.delete();
    expect(messageOf(await failure(user, "REASSIGN OWNED"))).toContain("owner of table public.orders");
    await postgresql().query(`REASSIGN OWNED BY "${name}" TO ${ADMINISTRATOR.user}`);
    await user.gone();
    expect([await attributesOf(name), await postgresql().query("SELECT * FROM orders")]).toEqual([
      undefined,
      [{ id: 1 }],
    ]);
  });

  test("has its options, and cannot sign in again merely because login: false was removed", async () => {
    const { name, create } = await prepare();
    const user = await create({ roleOptions: { login: false, createDb: true } });
    await user.ready();
    expect(await attributesOf(name)).toEqual({ rolcanlogin: false, rolcreatedb: true, rolcreaterole: false });
    await user.edit({ roleOptions: { login: null, createDb: null, createRole: true } });
    await user.ready();
    expect(await attributesOf(name)).toEqual({ rolcanlogin: false, rolcreatedb: false, rolcreaterole: true });
  });

  test("stays in sync after it has created a role of its own", async () => {
    const { name, create } = await prepare();
    const user = await create({ roleOptions: { createRole: true } });
    await user.ready();
    await postgresql().query(`CREATE ROLE "${name}-reader"`, { user: name, password: PASSWORD });
    expect(await statementsOfResyncs(postgresql(), user)).toEqual([]);
  });

  test("waits for a role that does not exist yet", async () => {
    const user = await (await prepare()).create({ roles: ["later"] });
    await failure(user, 'role "later" does not exist');
    await postgresql().query("CREATE ROLE later", ADMINISTRATOR);
    await user.ready();
  });

  test("is refused if it is a superuser, or if the server would shorten its name", async () => {
    const { create } = await prepare();
    await postgresql().query("CREATE ROLE dba SUPERUSER");
    await failure(await create({ azureName: "dba" }), "is a superuser");
    await failure(await create({ azureName: "é".repeat(32) }, {}, "long"), "from 1 to 63 bytes");
  });
});

describe("a MySQL user", () => {
  const prepare = () => prepareUser(world, "dbformysql");
  const grantsOf = async (account: string) =>
    (await mysql().query(`SHOW GRANTS FOR ${account}`)).map((row) =>
      String(Object.values(row)[0]).replace(/ TO `.*`/, ""),
    );

  test("has exactly its privileges on each database, however they are spelt", async () => {
    const { name, create } = await prepare();
    const account = `'${name}'@'10.0.0.0/255.0.0.0'`;
    const databasePrivileges = { Shop: ["all"], "a`b": ["select", "Show  View", "USAGE", "GRANT OPTION"] };
    const user = await create({ hostname: "10.0.0.0/255.0.0.0", databasePrivileges });
    await user.ready();
    expect(await grantsOf(account)).toEqual([
      "GRANT USAGE ON *.*",
      "GRANT SELECT, SHOW VIEW ON `a``b`.* WITH GRANT OPTION",
      "GRANT ALL PRIVILEGES ON `shop`.*",
    ]);
    expect(await statementsOfResyncs(mysql(), user)).toEqual([]);
    await user.edit({ databasePrivileges: { Shop: ["INSERT"], "a`b": null } });
    await user.ready();
    expect(await grantsOf(account)).toEqual(["GRANT USAGE ON *.*", "GRANT INSERT ON `shop`.*"]);

    await mysql().query(`CREATE USER '${name}'@'%'`);
    await user.remove();
    expect(await mysql().query(`SELECT Host FROM mysql.user WHERE User = '${name}'`)).toEqual([{ Host: "%" }]);
  });

  test.each([
    [{ privileges: ["SELECT ON *.* TO other; --"] }, "which is no privilege of the server"],
    [{ databasePrivileges: { shop: ["PROCESS"] } }, "which is no privilege of a database"],
    [{ databasePrivileges: { "": ["SELECT"] } }, "has a key that must have from 1 to 64 characters"],
    [{ aadUser: { serverAdminUsername: "admin" } }, "exactly one of localUser and aadUser"],
    [{ azureName: "a".repeat(33) }, "from 1 to 32 characters"],
  ])("is refused with %j", async (spec, message) => {
    const statements = watchStatements(mysql());
    expect(readyOf(await failure(await (await prepare()).create(spec), message)).severity).toBe("Error");
    expect(statements()).toEqual([]);
  });

  describe("whose administrator signs in with a token", () => {
    /** MySQL has no plugin for Entra ID, so the token is the password of an administrator. */
    async function addAdministrator() {
      const token = world.lab.arm.directory.fixToken(OPERATOR.client, DATABASE_AUDIENCE);
      await mysql().query(`CREATE USER IF NOT EXISTS operator IDENTIFIED BY '${token}'`);
      await mysql().query("GRANT SELECT, CREATE USER ON *.* TO operator");
    }

    test("needs no Secret of the administrator", async () => {
      await addAdministrator();
      const { name, localUser, create } = await prepare();
      await (await create({ localUser: { serverAdminUsername: "operator", password: localUser.password } })).ready();
      expect(await grantsOf(`'${name}'`)).toEqual(["GRANT USAGE ON *.*"]);
    });

    test("is created by Azure's own statement if it is of Entra ID, and never takes a local user's place", async () => {
      await addAdministrator();
      const { name, create } = await prepare();
      const spec = { localUser: undefined, azureName: "o'neil@example.com" };
      const user = await create({ ...spec, aadUser: { serverAdminUsername: "operator", alias: name } });
      // Only Azure's MySQL has the statement, and this server's refusal quotes it.
      await failure(user, `near 'AADUSER 'o\\'neil@example.com' AS '${name}''`);
      await mysql().query(`CREATE USER '${name}'`);
      await failure(user, "signs in with a password, which cannot change");
    });
  });
});

describe("a user of Azure SQL", () => {
  const prepare = () => prepareUser(world, "sql");

  test("has its roles compared without case, and is not dropped while it owns a schema", async () => {
    const { name, create } = await prepare();
    const user = await create({ roles: ["DB_Owner"] });
    await user.ready();
    expect(await statementsOfResyncs(world.lab.databases.sqlserver, user)).toEqual([]);
    sqlUsers().get(name).ownsSchema = true;
    await user.delete();
    await failure(user, "ALTER AUTHORIZATION");
    await user.annotate({ [POLICY]: "detach-on-delete" });
    await user.gone();
    expect(sqlUsers().get(name).roles).toEqual(["db_owner"]);
  });

  test("is refused if it has a login, or until its password is long enough", async () => {
    const { secret, create } = await prepare();
    sqlUsers().set("mapped", { sid: "02", roles: [] });
    await failure(await create({ azureName: "mapped" }, {}, "mapped"), "has no password in the database");
    await setPassword(secret, "abc1");
    const user = await create();
    expect(readyOf(await user.because("Msg40630")).severity).toBe("Error");
    await setPassword(secret, PASSWORD);
    await user.ready();
  });
});
