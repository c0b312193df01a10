import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { ADMINISTRATOR, type Certificate, type Login } from "./server.ts";
import { type Row, SqlError, serveTds } from "./tds.ts";

export interface SqlUser {
  sid: string;
  /** Absent for a user that has a login. */
  password?: string;
  roles: string[];
  ownsSchema?: boolean;
}

const FIXED_ROLES = ["db_owner", "db_datareader", "db_datawriter", "db_ddladmin", "db_accessadmin", "db_securityadmin"];

const NAME = String.raw`\[((?:[^\]]|\]\])+)\]`;
const TEXT = "N'((?:[^']|'')*)'";

/** The users of one database, by their names in lower case. */
type Users = Map<string, SqlUser>;

type Handler = (users: Users, ...args: string[]) => Row[] | undefined;

/** A statement that matches none of these is a syntax error. */
const STATEMENTS: [string, Handler][] = [
  [`SELECT .* FROM sys.database_principals u .* WHERE u.name = ${TEXT} ORDER BY r.name`, select],
  [`CREATE USER ${NAME} WITH PASSWORD = ${TEXT}`, create],
  [`ALTER USER ${NAME} WITH PASSWORD = ${TEXT}`, setPassword],
  [`ALTER ROLE ${NAME} (ADD|DROP) MEMBER ${NAME}`, alterRole],
  [`DROP USER IF EXISTS ${NAME}`, drop],
];

/**
 * A stand-in for Azure SQL, of which conda-forge has no server. It speaks the real protocol to the real driver, but
 * only matches statements against patterns.
 */
export class SqlServer {
  port = 0;
  private readonly databases = new Map<string, Users>();
  private readonly log: string[] = [];
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer((socket) => {
    this.sockets.add(socket.on("error", () => socket.destroy()));
    serveTds(socket, this.certificate, (...args) => this.signIn(...args)).catch(() => socket.destroy());
  });

  constructor(private readonly certificate: Certificate) {}

  usersOf(database: string): Users {
    const users = this.databases.get(database) ?? new Map();
    this.databases.set(database, users);
    return users;
  }

  statements(): string {
    return this.log.join("\n");
  }

  async listen(): Promise<this> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.port = (this.server.address() as AddressInfo).port;
    return this;
  }

  async stop(): Promise<void> {
    for (const socket of this.sockets) socket.destroy();
    await once(this.server.close(), "close");
  }

  private signIn({ user, password }: Login, database: string): (sql: string) => Row[] {
    if (user !== ADMINISTRATOR.user || password !== ADMINISTRATOR.password)
      throw new SqlError(18456, `Login failed for user '${user}'.`);
    return (sql) => {
      // The driver starts each session with its options.
      if (sql.startsWith("set ")) return [];
      this.log.push(sql);
      return execute(this.usersOf(database), sql.trim());
    };
  }
}

function execute(users: Users, sql: string): Row[] {
  for (const [pattern, handler] of STATEMENTS) {
    const match = new RegExp(`^${pattern.replaceAll(" ", String.raw`\s+`)}$`, "s").exec(sql);
    const unquoted = match?.slice(1).map((text) => text.replaceAll("]]", "]").replaceAll("''", "'"));
    if (unquoted) return handler(users, ...unquoted) ?? [];
  }
  throw new SqlError(102, `Incorrect syntax near '${sql.slice(-20)}'.`);
}

function select(users: Users, name: string): Row[] {
  const user = users.get(name.toLowerCase());
  if (user === undefined) return [];
  const authentication = user.password === undefined ? "INSTANCE" : "DATABASE";
  return (user.roles.length > 0 ? user.roles.toSorted() : [null]).map((role) => ({
    sid: user.sid,
    authentication,
    role,
  }));
}

function create(users: Users, name: string, password: string): undefined {
  if (users.has(name.toLowerCase()))
    throw new SqlError(15023, `User, group, or role '${name}' already exists in the current database.`);
  users.set(name.toLowerCase(), { sid: randomBytes(16).toString("hex"), password: checked(password), roles: [] });
}

function setPassword(users: Users, name: string, password: string): undefined {
  userCalled(users, name).password = checked(password);
}

function checked(password: string): string {
  if (password.length >= 8) return password;
  throw new SqlError(
    40630,
    "Password validation failed. The password does not meet policy requirements because it is too short.",
  );
}

function alterRole(users: Users, spelt: string, verb: string, name: string): undefined {
  const [role, user] = [spelt.toLowerCase(), userCalled(users, name)];
  if (!FIXED_ROLES.includes(role))
    throw new SqlError(
      15151,
      `Cannot alter the role '${spelt}', because it does not exist or you do not have permission.`,
    );
  user.roles = [...user.roles.filter((other) => other !== role), ...(verb === "ADD" ? [role] : [])];
}

function drop(users: Users, name: string): undefined {
  if (users.get(name.toLowerCase())?.ownsSchema)
    throw new SqlError(15138, "The database principal owns a schema in the database, and cannot be dropped.");
  users.delete(name.toLowerCase());
}

function userCalled(users: Users, name: string): SqlUser {
  const user = users.get(name.toLowerCase());
  if (user) return user;
  throw new SqlError(
    15151,
    `Cannot alter the user '${name}', because it does not exist or you do not have permission.`,
  );
}
