import type { DataPlaneSettings } from "../../clouds/azure/data-plane/connect.ts";
import { type Environment, PUBLIC_CLOUD } from "../../clouds/azure/identity.ts";
import { POLICIES, type Policy } from "../../engine/policy.ts";
import { systemClock } from "../../util/clock.ts";
import { oneOf, parseBoolean, parseDuration, parseNamespace, wholeNumber } from "../../util/parse.ts";
import { messageOf, quote, sentence, splitList } from "../../util/text.ts";
import { UserError } from "../../util/user-error.ts";
import { USER_AGENT } from "../../util/version.ts";
import { environmentOf, identityOf, type Keys } from "./identity.ts";
import type { Grant, SignInOptions } from "./sign-in.ts";

/** ASO's settings, which are environment variables. */
export interface AzureSettings {
  signIn: SignInOptions;
  /** The resync period, in milliseconds. */
  resync?: number;
  workers?: number;
  namespaces: string[];
  policy?: Policy;
  /** Messages to log at start-up. */
  notes: string[];
}

const TOKEN_FILE = "/var/run/secrets/tokens/azure-identity";
const NO_LIMIT = 1000;
const DEFAULT_QPS = 5;
const MAX_PORT = 65535;

const IDLE = ["RATE_LIMIT_BUCKET_SIZE", "ENTRA_APP_ID", "TLS_MIN_VERSION"];

export function azureSettings(keys: Keys): AzureSettings {
  setting(keys, "AZURE_OPERATOR_MODE", parseMode);
  const signIn = signInOf(keys);
  return {
    signIn,
    resync: setting(keys, "AZURE_SYNC_PERIOD", parsePeriod),
    workers: setting(keys, "MAX_CONCURRENT_RECONCILES", wholeNumber(1)),
    namespaces: setting(keys, "AZURE_TARGET_NAMESPACES", (text) => splitList(text).map(parseNamespace)) ?? [],
    policy: azurePolicy(keys),
    notes: notesOf(keys, signIn),
  };
}

export function azurePolicy(keys: Keys): Policy | undefined {
  return setting(keys, "DEFAULT_RECONCILE_POLICY", oneOf(POLICIES));
}

function notesOf(keys: Keys, { identity }: SignInOptions): string[] {
  const idle = IDLE.filter((name) => keys[name]);
  const partial = !identity && (keys.AZURE_CLIENT_SECRET || keys.AZURE_CLIENT_CERTIFICATE);
  return [
    idle.length > 0 && `These settings of ASO have no effect: ${idle.join(", ")}`,
    partial && "The operator has no Azure credential of its own: that needs AZURE_SUBSCRIPTION_ID and AZURE_CLIENT_ID",
  ].filter((note): note is string => Boolean(note));
}

function setting<Value>(keys: Keys, name: string, parse: (text: string) => Value): Value | undefined {
  const text = keys[name]?.trim();
  return text ? explained(`${name} is ${quote(text)}.`, () => parse(text)) : undefined;
}

function explained<Value>(prefix: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw new UserError(`${prefix} ${sentence(messageOf(error))}`);
  }
}

function parseMode(text: string): string {
  if (text.toLowerCase() === "webhooks") throw new Error("Moorline has no webhooks, and would do nothing. Unset it");
  return oneOf(["both", "watchers", "watchers-and-webhooks"])(text);
}

function parseSuffix(text: string): string {
  if (/^[ -~]+$/.test(text)) return text;
  throw new Error("It must be printable ASCII");
}

function parsePeriod(text: string): number {
  const period = text.toLowerCase() === "never" ? Infinity : parseDuration(text);
  if (period > 0) return period;
  throw new Error("It must be longer than that, or never");
}

function parseRate(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new Error("It must be a number above 0");
}

function parseGrant(text: string): Grant {
  const [, namespace, client] = /^([^/]+)\/([a-z0-9.-]+|\*)$/i.exec(text) ?? [];
  if (namespace === undefined || client === undefined) throw new Error("Each item must be NAMESPACE/CLIENT_ID");
  return { namespace: namespace === "*" ? namespace : parseNamespace(namespace), client: client.toLowerCase() };
}

function grantsOf(keys: Keys): Grant[] {
  const grants = setting(keys, "AZURE_WORKLOAD_IDENTITY_GRANTS", (text) => splitList(text).map(parseGrant)) ?? [];
  const mode = setting(keys, "AZURE_WORKLOAD_IDENTITY_AUTH_MODE", oneOf(["relaxed", "strict"]));
  return mode === "relaxed" ? [{ namespace: "*", client: "*" }] : grants;
}

function parseEndpoint(text: string): string {
  if (text.startsWith("https://") && URL.canParse(text)) return text;
  throw new Error("It must be a URL that starts with https://");
}

function parsePort(text: string): number {
  const port = wholeNumber(1)(text);
  if (port <= MAX_PORT) return port;
  throw new Error(`It must be at most ${MAX_PORT}`);
}

function dataPlaneSettings(keys: Keys, environment: Environment): DataPlaneSettings {
  const endpoint = setting(keys, "AZURE_GRAPH_ENDPOINT", parseEndpoint);
  return {
    graph: endpoint ? { endpoint, environment } : undefined,
    databasePorts: {
      mysql: setting(keys, "AZURE_MYSQL_PORT", parsePort),
      postgresql: setting(keys, "AZURE_POSTGRESQL_PORT", parsePort),
      sqlserver: setting(keys, "AZURE_SQL_PORT", parsePort),
    },
  };
}

function signInOf(keys: Keys): SignInOptions {
  const defaults = {
    environment: explained("Azure's settings are not valid:", () => environmentOf(keys, PUBLIC_CLOUD)),
    allowOtherEnvironments: setting(keys, "ALLOW_MULTI_ENV_MANAGEMENT", parseBoolean) ?? false,
    tokenFile: keys.AZURE_FEDERATED_TOKEN_FILE || TOKEN_FILE,
  };
  const federated = setting(keys, "USE_WORKLOAD_IDENTITY_AUTH", parseBoolean);
  const own = federated ? { ...keys, AZURE_CLIENT_SECRET: "", AZURE_CLIENT_CERTIFICATE: "" } : keys;
  const limited = setting(keys, "RATE_LIMIT_MODE", oneOf(["disabled", "bucket"])) === "bucket";
  return {
    ...defaults,
    grants: grantsOf(keys),
    dataPlane: dataPlaneSettings(keys, defaults.environment),
    identity:
      keys.AZURE_SUBSCRIPTION_ID && keys.AZURE_CLIENT_ID
        ? explained("The operator's Azure credential is not valid:", () => identityOf(own, defaults))
        : undefined,
    clock: systemClock,
    userAgent: `${USER_AGENT} ${setting(keys, "AZURE_USER_AGENT_SUFFIX", parseSuffix) ?? ""}`.trim(),
    rateLimit: limited ? (setting(keys, "RATE_LIMIT_QPS", parseRate) ?? DEFAULT_QPS) : NO_LIMIT,
  };
}

/** The namespaces in which Azure's kinds are served, if AZURE_TARGET_NAMESPACES narrows the watched ones. */
export function azureNamespaces(watched: string[], { namespaces: targets }: AzureSettings): string[] | undefined {
  if (targets.length === 0) return undefined;
  const both = [...new Set(targets)].filter((namespace) => watched.length === 0 || watched.includes(namespace));
  if (both.length > 0) return both;
  throw new UserError("No namespace of AZURE_TARGET_NAMESPACES is among --watch-namespace. Fix either.");
}
