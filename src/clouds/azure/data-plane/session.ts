import { CloudError } from "../../../kind/errors.ts";
import type { JsonObject } from "../../../util/json.ts";
import { messageOf } from "../../../util/text.ts";
import type { Engine } from "./api.ts";
import type { Driver, Target } from "./drivers/driver.ts";

/** A connection as the administrator. A failed statement throws a `CloudError` that quotes no password. */
export interface Session extends Pick<Driver, "identifier" | "literal"> {
  query(sql: string): Promise<JsonObject[]>;
  /** Like `literal`, and keeps the text out of the session's errors. */
  password(text: string): string;
}

const DRIVERS: Record<Engine, () => Promise<{ driver: Driver }>> = {
  mysql: () => import("./drivers/mysql.ts"),
  postgresql: () => import("./drivers/postgresql.ts"),
  sqlserver: () => import("./drivers/sqlserver.ts"),
};

/** Opens a connection for the work, and closes it afterwards. */
export async function withSession<Result>(
  engine: Engine,
  target: Target,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const { driver } = await DRIVERS[engine]();
  const connection = await driver.connect(target).catch((error: unknown) => {
    throw connectError(driver, target, error);
  });
  const passwords: string[] = [];
  const session: Session = {
    identifier: driver.identifier,
    literal: driver.literal,
    password(text) {
      passwords.push(driver.literal(text), text);
      return driver.literal(text);
    },
    query: (sql) =>
      connection.query(sql).catch((error: unknown) => {
        throw statementError(driver, error, passwords);
      }),
  };
  return work(session).finally(() => connection.close());
}

function redact(message: string, passwords: string[]): string {
  return passwords.reduce((rest, password) => rest.replaceAll(password, "[secret]"), message);
}

function connectError(driver: Driver, { host, port, username, password }: Target, error: unknown): CloudError {
  const answer = driver.serverErrorOf(error);
  const cause = redact(answer?.message ?? causeOf(error), [password]);
  return new CloudError({
    code: answer ? "LoginFailed" : "NoAnswer",
    message: `Cannot connect to ${host}:${port} as ${username}: ${cause}`,
    refused: true,
    remedy: answer
      ? "Check the administrator's name and password, and the server's firewall"
      : "The operator must be able to reach the server and trust its certificate",
  });
}

/** A host with several addresses fails with an error for each, and no message of its own. */
function causeOf(error: unknown): string {
  return messageOf(error instanceof AggregateError ? error.errors[0] : error);
}

/** Without the server's answer, the statement may have run. */
function statementError(driver: Driver, error: unknown, passwords: string[]): CloudError {
  const answer = driver.serverErrorOf(error);
  const { code = "NoAnswer", message = causeOf(error), isSyntaxError = false } = answer ?? {};
  // A syntax error quotes the statement up to some length, and half a password would not be found.
  const shown = isSyntaxError && passwords.length > 0 ? "The server cannot parse the statement" : message;
  return new CloudError({
    code,
    message: redact(shown, passwords),
    refused: answer !== undefined,
    action: "the statement",
  });
}
