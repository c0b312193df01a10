import { ADMINISTRATOR } from "../../dev/lab/databases/server.ts";
import { existingGroup, LOCATION } from "./azure.ts";
import type { Handle } from "./handle.ts";
import { base64, createInput } from "./secret.ts";
import { uniqueName, type World } from "./world.ts";

/** It has every character that quotes or ends something in one of the dialects of SQL. */
export const PASSWORD = `it's "a" \\' \`b\`]; -- $1 ? é`;

const SERVER_TYPES = {
  dbformysql: "Microsoft.DBforMySQL/flexibleServers",
  dbforpostgresql: "Microsoft.DBforPostgreSQL/flexibleServers",
  sql: "Microsoft.Sql/servers",
};

/** One user's name, Secrets and server. No object stands for the server, and the user's is not created yet. */
export async function prepareUser(world: World, service: keyof typeof SERVER_TYPES, namespace = "default") {
  const name = uniqueName("app");
  const server = `${existingGroup(world).owner.armId}/providers/${SERVER_TYPES[service]}/${uniqueName("server")}`;
  const properties = {
    fullyQualifiedDomainName: "localhost",
    administratorLogin: ADMINISTRATOR.user,
    administratorLoginPassword: ADMINISTRATOR.password,
  };
  const owner = service === "sql" ? `${server}/databases/shop` : server;
  world.lab.arm.resources.put(server, { location: LOCATION, properties });
  if (owner !== server) world.lab.arm.resources.put(owner, { location: LOCATION });
  const adminSecret = await createInput(world, `${name}-admin`, { password: ADMINISTRATOR.password }, namespace);
  const secret = await createInput(world, name, { password: PASSWORD }, namespace);
  const localUser = {
    serverAdminUsername: ADMINISTRATOR.user,
    serverAdminPassword: { name: adminSecret.name, key: "password" },
    password: { name, key: "password" },
  };
  const specWith = (spec: object = {}) => ({ owner: { armId: owner }, localUser, ...spec });
  const create = (spec?: object, metadata: object = {}, objectName = name) =>
    world.create(`${service}/User`, objectName, specWith(spec), { namespace, ...metadata });
  return { name, server, owner, secret, adminSecret, localUser, specWith, create };
}

export function setPassword(secret: Handle, password: string) {
  return secret.patch({ data: { password: base64(password) } });
}

/** Returns a function that lists the verbs of the writes that the server is sent from now on. */
export function watchStatements(server: { statements(): string }) {
  const from = server.statements().length;
  const writes = /(?:^|statement: |Query\t)(CREATE|ALTER|DROP|GRANT|REVOKE) /gm;
  return () => [...server.statements().slice(from).matchAll(writes)].map(([, verb]) => verb);
}

export async function statementsOfResyncs(server: { statements(): string }, handle: Handle) {
  const statements = watchStatements(server);
  for (let count = 0; count < 2; count++) await handle.resync();
  return statements();
}
