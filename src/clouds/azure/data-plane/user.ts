/* Turns the statements for one engine's users into a kind definition. */

import type { Identity, Resource, Update } from "../../../kind/definition.ts";
import { CloudError, Terminal, Unavailable } from "../../../kind/errors.ts";
import type { Members } from "../../../kind/field.ts";
import type { Id } from "../../../kind/kind.ts";
import { asJsonObject, type JsonObject, nonEmptyString } from "../../../util/json.ts";
import type { GroupKind } from "../../../util/object.ts";
import { quote } from "../../../util/text.ts";
import type { ArmKindDefinition } from "../definition.ts";
import { expandRules } from "../field-rules.ts";
import { type ArmMembers, word } from "../fields.ts";
import { sameName } from "../id.ts";
import { type Account, accountOfId, canonicalIdOf, idOfAccount, userTypeOf } from "./account.ts";
import type { AzureApi, Engine } from "./api.ts";
import { dataPlaneKind } from "./definition.ts";
import type { Target } from "./drivers/driver.ts";
import { readServer, type Server } from "./server.ts";
import { type Session, withSession } from "./session.ts";

/** The users of one kind of server. Each function gets a session of the administrator. */
export interface DatabaseUser {
  service: string;
  description: string;
  engine: Engine;
  owner: GroupKind;
  /** All fields but `owner`. */
  fields: ArmMembers;
  /** The names of the server's own users, which no object may stand for. */
  reserved: RegExp;
  /** The codes of the errors that only another spec or Secret can fix. */
  terminal: string[];
  /** What the user can do about an error, by its code. */
  remedies?: Record<string, string>;
  /** By default, `azureName` is all that names the user. Throws `Terminal` if the spec names none. */
  accountOf?(spec: JsonObject): Account;
  /** Throws `Terminal` if the name is that of something else than the spec describes, such as a superuser. */
  read(session: Session, account: Account, declared: JsonObject): Promise<Resource<Members, Members> | undefined>;
  /** Runs one statement, which fails if the user exists. Grants follow as updates. */
  create(session: Session, account: Account, spec: JsonObject): Promise<unknown>;
  /** By the field that it writes. */
  update: Record<string, (session: Session, account: Account, update: Update<Members>) => Promise<unknown>>;
  /** Drops the user, and nothing that it owns. */
  drop(session: Session, account: Account): Promise<unknown>;
}

/** Defines the kind `User` of a database service. */
export function databaseUser(user: DatabaseUser): ArmKindDefinition {
  return { ...definitionOf(user, {}), specialize: (spec) => definitionOf(user, spec) };
}

/** `declared` is the object's spec, which names the administrator. */
function definitionOf(user: DatabaseUser, declared: JsonObject): ArmKindDefinition {
  const { service, description, engine } = user;
  const reference = { field: "owner", target: user.owner, path: "status.id", container: true };
  const write = async (api: AzureApi, id: Id, work: Work<unknown>): Promise<void> => {
    if (await onServer(user, declared, api, id, (...args) => work(...args).then(() => true))) return;
    const message = "The user's server or database does not exist";
    throw new CloudError({ code: "ParentResourceNotFound", message, refused: true });
  };
  return dataPlaneKind({
    ...{ service, description, kind: "User", plural: "users" },
    fields: expandRules({
      owner: word("Where the user is.", { reference, required: true, immutable: true }),
      ...user.fields,
    }),
    status: { id: { type: "string" } },
    identity: identityOf(user),
    createLag: 0,
    detachesWithParent: true,
    idIsUnrecorded: true,
    classify: ({ facts }, sent) => (sent && user.terminal.includes(facts.code) ? "terminal" : "retry"),
    read: (api, id) =>
      onServer(user, declared, api, id, async (session, account, { ownerTag }) => {
        const found = await user.read(session, account, declared);
        const spec = { owner: account.owner, azureName: account.entraName ?? account.name, ...found?.spec };
        return found && { ...found, spec, status: { id: id.id }, reply: { ownerTag } };
      }),
    readParentOwner: async (_api, _id, { reply }) => nonEmptyString(reply?.ownerTag),
    create: (api, spec) =>
      write(api, idOf(user, api, spec) ?? {}, (session, account) => user.create(session, account, spec)),
    update: Object.entries(user.update).map(([field, apply]) => ({
      fields: [field],
      write: (api, id, update) => write(api, id, (session, account) => apply(session, account, update)),
    })),
    delete: (api, id) => onServer(user, declared, api, id, user.drop),
    azure: { typeOf: () => userTypeOf(engine) },
  });
}

function identityOf(user: DatabaseUser): Identity<AzureApi> {
  return {
    adoptionKeys: [],
    canonicalId: (id) => canonicalIdOf(user.engine, id),
    fromSpec: (api, spec) => idOf(user, api, spec),
    fromAdoption: async () => undefined,
  };
}

/** Returns nothing while the owner is unresolved. */
function idOf({ engine, accountOf }: DatabaseUser, { subscription }: AzureApi, spec: JsonObject): Id | undefined {
  const account = accountOf?.(spec) ?? { name: String(spec.azureName) };
  const owner = nonEmptyString(spec.owner);
  const id = owner === undefined ? undefined : idOfAccount(engine, owner, account);
  if (id) accountOfId(engine, subscription, id);
  return id;
}

type Work<Result> = (session: Session, account: Account & { owner: string }, server: Server) => Promise<Result>;

/** Does the work as the administrator. Returns `undefined` if the user's server is gone. */
async function onServer<Result>(
  { engine, reserved, remedies = {} }: DatabaseUser,
  declared: JsonObject,
  api: AzureApi,
  id: Id,
  work: Work<Result>,
): Promise<Result | undefined> {
  const account = accountOfId(engine, api.subscription, id);
  const server = await readServer(api, engine, account.owner);
  if (server === undefined) return undefined;
  const login = await loginOf(api, declared);
  assertOrdinary(account, reserved, [server.administrator, login.username]);
  return withSession(engine, { ...server, ...login }, (session) => work(session, account, server)).catch(
    (error: unknown) => {
      if (!(error instanceof CloudError)) throw error;
      throw new CloudError({ remedy: remedies[error.facts.code], ...error.facts });
    },
  );
}

/** The Secret is read here, and not by the engine, since a deletion needs it too. */
async function loginOf(api: AzureApi, declared: JsonObject): Promise<Omit<Target, keyof Server>> {
  const { serverAdminUsername, serverAdminPassword } = asJsonObject(declared.localUser ?? declared.aadUser);
  const username = nonEmptyString(serverAdminUsername);
  if (username === undefined) throw new Terminal("The spec lacks serverAdminUsername. Add it to the manifest");
  if (!serverAdminPassword) return { username, password: await api.databaseToken(), isToken: true };
  const { name = "", key = "" } = asJsonObject(serverAdminPassword);
  const password = await api.secret({ name: String(name), key: String(key) });
  if (password) return { username, password, isToken: false };
  throw new Unavailable(
    `serverAdminPassword: the Secret ${name} does not exist, or has no text in its key ${key}. Create it`,
    "SecretNotFound",
  );
}

/** Changing or dropping one of these users could lock everybody out. */
function assertOrdinary({ name, entraName }: Account, reserved: RegExp, administrators: (string | undefined)[]): void {
  const isAdministrator = administrators.some(
    (other) => other && [name, entraName ?? name].some((own) => sameName(own, other)),
  );
  if (!isAdministrator && !reserved.test(name)) return;
  const what = isAdministrator ? "an administrator of the server" : "a name that the server reserves";
  throw new Terminal(`${quote(name)} is ${what}, and is never changed or dropped. Name another user in spec.azureName`);
}
