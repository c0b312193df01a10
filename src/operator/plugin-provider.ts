import { ackDialect } from "../dialects/ack/dialect.ts";
import type { AckOptions } from "../dialects/ack/settings.ts";
import type { Kind } from "../engine/kind.ts";
import { kindsOf } from "./catalog.ts";
import type { Provider } from "./provider.ts";

export interface PluginKind extends Kind {
  connect(): Promise<unknown>;
}

/** Kinds that find their own way to their API. Each has one set of credentials, and so one account. */
export function pluginProvider(options: AckOptions): Provider {
  return {
    dialect: ackDialect(options),
    kinds: kindsOf("plugin"),
    connect: async ({ kind }) => ({ api: await (kind as PluginKind).connect(), scope: { account: "default" } }),
    laneOf: () => "",
  };
}
