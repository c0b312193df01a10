import { readFile } from "node:fs/promises";
import type https from "node:https";
import { dirname, resolve } from "node:path";
import { asFields, asList, asText, type Fields, type Json } from "../support/json.ts";
import type { ClusterAccess } from "./http-transport.ts";

const PLAIN_KEYS = /^(server|token|(certificate-authority|client-certificate|client-key)(-data)?)$/;

/**
 * The access of a context that has only a server, certificates and a token, or `undefined` for anything else.
 * The Kubernetes library handles the rest, and every error. Loading it takes a second and 60 MB.
 */
export async function plainAccess(path: string, contextName: string | undefined): Promise<ClusterAccess | undefined> {
  const { parse } = await import("yaml");
  const config = asFields(
    await readFile(path, "utf8")
      .then(parse)
      .catch(() => undefined),
  );
  const context = entryOf(config, "context", contextName ?? config["current-context"]);
  const settings = { ...entryOf(config, "cluster", context.cluster), ...entryOf(config, "user", context.user) };
  const server = asText(settings.server) ?? "";
  const isPlain = Object.entries(settings).every(([key, value]) => PLAIN_KEYS.test(key) && asText(value));
  if (!isPlain || !server.startsWith("https://") || !URL.canParse(server)) return undefined;
  const bytesOf = async (key: string): Promise<Buffer | undefined> => {
    const [data, file] = [asText(settings[`${key}-data`]), asText(settings[key])];
    return data ? Buffer.from(data, "base64") : file === undefined ? file : readFile(resolve(dirname(path), file));
  };
  const credentials = async (): Promise<https.RequestOptions> => ({
    ca: await bytesOf("certificate-authority"),
    cert: await bytesOf("client-certificate"),
    key: await bytesOf("client-key"),
    headers: settings.token ? { authorization: `Bearer ${settings.token}` } : {},
  });
  return { server: server.replace(/\/$/, ""), namespace: asText(context.namespace) ?? "default", credentials };
}

function entryOf(config: Fields, type: string, name: Json | undefined): Fields {
  const entries = asList(config[`${type}s`]).map(asFields);
  return asFields(entries.find((entry) => entry.name === name)?.[type]);
}
