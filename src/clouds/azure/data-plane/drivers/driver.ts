import { SECOND } from "../../../../util/clock.ts";
import type { JsonObject } from "../../../../util/json.ts";

export const CONNECT_TIMEOUT = 15 * SECOND;
export const STATEMENT_TIMEOUT = 30 * SECOND;

export interface Target {
  host: string;
  port: number;
  database: string;
  username: string;
  password: string;
  /** The password is a token of Microsoft Entra ID. */
  isToken: boolean;
}

/** An error that the server sent, as opposed to one of the network. */
export interface ServerError {
  code: string;
  message: string;
  /** The message may quote a part of the statement. */
  isSyntaxError: boolean;
}

export interface Connection {
  query(sql: string): Promise<JsonObject[]>;
  /** Never rejects. */
  close(): Promise<void>;
}

/** Wraps the library for one kind of server. */
export interface Driver {
  /** Connects over TLS, and verifies the server's certificate and name before it sends the password. */
  connect(target: Target): Promise<Connection>;
  identifier(name: string): string;
  literal(text: string): string;
  serverErrorOf(error: unknown): ServerError | undefined;
}
