import type { IncomingMessage } from "node:http";
import { mapValues, type StringMap } from "../../src/util/json.ts";
import { memoize } from "../../src/util/memo.ts";
import { loadApi, packagesOf, type SdkPackage } from "./sdk-apis.ts";

interface Route {
  action: string;
  method: string;
  path: RegExp;
  /** The query parameters that tell it from others on the path. */
  query: string[];
  /** How many segments of the path are fixed. */
  literals: number;
}

/** The operation that a REST request calls. Its action is empty if no SDK package has such a route. */
export interface RestCall {
  sdk?: SdkPackage;
  action: string;
  /** The members of the input that the path carries. */
  labels: StringMap;
}

/** By package, the paths that its routes match though they are another's: S3 Control's, and those of a MicroVM image's tags. */
const LEFT_TO_OTHERS: Record<string, RegExp> = {
  s3: /^\/v20180820\//,
  lambda: /\/tags\/.*(:|%3A)microvm-image(:|%3A)/,
};

const routes = new Map<string, Promise<Route[]>>();

/** `undefined` for a service of another protocol. */
export async function restCallOf(
  service: string,
  { method, url = "" }: IncomingMessage,
): Promise<RestCall | undefined> {
  const packages = packagesOf(service).filter(({ protocol }) => protocol.startsWith("rest"));
  if (packages.length === 0) return undefined;
  const { pathname, searchParams } = new URL(url, "http://localhost");
  for (const sdk of packages.filter(({ name }) => !LEFT_TO_OTHERS[name]?.test(pathname))) {
    // The SDK's paths for S3 leave out the bucket.
    const path = (sdk.name === "s3" ? pathname.replace(/^\/[^/]*/, "") : pathname).replace(/\/+$/, "");
    const matches = (route: Route): boolean =>
      route.method === method && route.path.test(path) && route.query.every((pair) => hasParameter(searchParams, pair));
    const route = (await memoize(routes, sdk.name, () => routesOf(sdk))).find(matches);
    if (route)
      return { sdk, action: route.action, labels: mapValues({ ...route.path.exec(path)?.groups }, decodeURIComponent) };
  }
  return { action: "", labels: {} };
}

function hasParameter(parameters: URLSearchParams, pair: string): boolean {
  const [name = "", value] = pair.split("=");
  return value === undefined ? parameters.has(name) : parameters.get(name) === value;
}

/** The most particular come first. */
async function routesOf(sdk: SdkPackage): Promise<Route[]> {
  const all = [...(await loadApi(sdk)).operations.values()].flatMap(({ name: action, http }): Route[] => {
    if (!http) return [];
    const [path = "", query] = http[1].split("?");
    const pattern = path
      .replace(/\/$/, "")
      .replace(/\{(\w+)\+\}/g, "(?<$1>.+)")
      .replace(/\{(\w+)\}/g, "(?<$1>[^/]+)");
    const literals = path.split("/").filter((segment) => segment && !segment.startsWith("{")).length;
    return [{ action, method: http[0], path: new RegExp(`^${pattern}$`), query: query?.split("&") ?? [], literals }];
  });
  return all.sort((one, other) => other.query.length - one.query.length || other.literals - one.literals);
}
