import type { Fields, Strings } from "../../src/support/json.ts";

export interface ArmCall {
  /** The HTTP method. */
  action: string;
  service: "arm";
  /** Decoded, without the query. */
  path: string;
  query: Strings;
  /** The path, and then the JSON, so that a fault can match either. */
  body: string;
  json: Fields;
  etag?: string;
  write: boolean;
  /** The client id that signed in. */
  principal?: string;
  status?: number;
}

export interface Answer {
  status: number;
  headers?: Strings;
  body?: Fields;
}

/** Thrown to answer with an error. */
export class Refusal extends Error {
  readonly answer: Answer;

  constructor(status: number, code: string, message: string, headers?: Strings) {
    super(message);
    this.answer = { status, headers, body: { error: { code, message } } };
  }
}
