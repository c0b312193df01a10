import type { Operation } from "../../kind/kind.ts";
import type { JsonObject, StringMap } from "../../util/json.ts";

/** The api-version of the calls that ARM offers for every type: lists, tags and the registration of providers. */
export const RESOURCES_API = "2021-04-01";

/** A path on Azure Resource Manager, unescaped, and the api-version to call it with. */
export interface Address {
  path: string;
  apiVersion: string;
  query?: StringMap;
}

/**
 * Azure Resource Manager, for one credential. A failed call throws a `CloudError`. No call sleeps, retries or waits for
 * a long operation.
 */
export interface ArmApi {
  subscription: string;
  /** The tenant and the client that sign in, as `TENANT/CLIENT`. */
  principal: string;
  /** The api-version with which a type's own kind calls it. `undefined` if no kind has that type. */
  apiVersionOf(type: string): string | undefined;
  /** Returns `undefined` if the resource or one of its ancestors does not exist. */
  get(address: Address): Promise<JsonObject | undefined>;
  /** Asks with HEAD, for a type that has no GET. */
  exists(address: Address): Promise<boolean>;
  /** Yields the items of every page. Some actions answer a POST with such a list. */
  list(address: Address, method?: "GET" | "POST"): AsyncIterable<JsonObject>;
  /**
   * Returns the long operation, if Azure started one. With an `etag`, the PUT applies only to that version of the
   * resource.
   */
  put(address: Address, body: JsonObject, etag?: string): Promise<Operation | undefined>;
  /** Changes only the members that the body has. A long operation is not followed: a later read shows the outcome. */
  patch(address: Address, body: JsonObject, etag?: string): Promise<void>;
  post(address: Address, body?: JsonObject): Promise<{ body: JsonObject; pending?: Operation }>;
  /** The result of a POST that was answered with a long operation, or `undefined` while that runs. */
  resultOf(pending: Operation): Promise<JsonObject | undefined>;
  delete(address: Address, etag?: string): Promise<Operation | undefined>;
  /**
   * Returns the operation while it runs. Throws `OperationFailed` if it has failed, or if its outcome cannot be found
   * out.
   */
  poll(pending: Operation): Promise<Operation | undefined>;
}

export interface Request {
  method: "GET" | "HEAD" | "PUT" | "PATCH" | "POST" | "DELETE";
  url: string;
  body?: JsonObject;
  etag?: string;
  headers?: StringMap;
  /** What metrics call the resource, if the URL has no ARM id. */
  type?: string;
}

export function isRead({ method }: Pick<Request, "method">): boolean {
  return method === "GET" || method === "HEAD";
}

export interface Reply {
  status: number;
  /** The header names are in lower case. */
  headers: StringMap;
  /** Empty unless the reply's body is a JSON object. */
  body: JsonObject;
}

/** Sends one signed request. It throws only if there is no reply, and not for an HTTP error. */
export type Send = (request: Request) => Promise<Reply>;
