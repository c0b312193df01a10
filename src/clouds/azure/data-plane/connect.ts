import { CloudError, Terminal } from "../../../kind/errors.ts";
import { type JsonObject, sameJson } from "../../../util/json.ts";
import type { Reply, Request } from "../api.ts";
import { factsOf, unreadable } from "../errors.ts";
import type { Environment, Identity } from "../identity.ts";
import type { DataPlane, GraphRequest } from "./api.ts";

/** The operator's settings. A credential's Secret has none of them. */
export interface DataPlaneSettings {
  /** Graph's endpoint in the operator's own cloud, where that is not the usual one. */
  graph?: { endpoint: string; environment: Environment };
  databasePorts?: DataPlane["databasePorts"];
}

/** Signs in with the credential, for another audience than ARM. */
export interface Audiences {
  send(audience: string, request: Request): Promise<Reply>;
  token(audience: string): Promise<string>;
}

interface Cloud {
  graph: string;
  databaseAudience: string;
}

const PUBLIC: Cloud = {
  graph: "https://graph.microsoft.com",
  databaseAudience: "https://ossrdbms-aad.database.windows.net",
};

/** By the host of ARM. */
const CLOUDS = new Map<string, Cloud>([
  ["management.azure.com", PUBLIC],
  [
    "management.usgovcloudapi.net",
    { graph: "https://graph.microsoft.us", databaseAudience: "https://ossrdbms-aad.database.usgovcloudapi.net" },
  ],
  [
    "management.chinacloudapi.cn",
    {
      graph: "https://microsoftgraph.chinacloudapi.cn",
      databaseAudience: "https://ossrdbms-aad.database.chinacloudapi.cn",
    },
  ],
]);

export function dataPlaneOf(identity: Identity, settings: DataPlaneSettings, audiences: Audiences): DataPlane {
  const { environment, tenant } = identity;
  const cloud = CLOUDS.get(new URL(environment.endpoint).host);
  const endpoint = sameJson(environment, settings.graph?.environment) ? settings.graph?.endpoint : cloud?.graph;
  return {
    tenant,
    databasePorts: settings.databasePorts ?? {},
    databaseToken: () => audiences.token((cloud ?? PUBLIC).databaseAudience),
    async graph(request) {
      if (endpoint) return callGraph(audiences, new URL(endpoint).origin, request);
      throw new Terminal(
        `Microsoft Graph's endpoint is not known for the cloud of ${environment.endpoint}. Use an operator of that cloud, and set its AZURE_GRAPH_ENDPOINT`,
      );
    },
  };
}

async function callGraph(audiences: Audiences, origin: string, request: GraphRequest): Promise<JsonObject> {
  const { method, path, query = {}, headers, body } = request;
  const search = Object.entries(query).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  const url = `${origin}/v1.0/${path}${search.length > 0 ? `?${search.join("&")}` : ""}`;
  const type = `Microsoft.Graph/${/^\w*/.exec(path)?.[0]}`;
  const reply = await audiences.send(origin, { method, url, headers, body, type });
  const action = `${method} on ${type}`;
  if (reply.status >= 300) throw new CloudError({ ...factsOf(reply, action), ...(reply.status === 403 && DENIED) });
  if (method === "GET" && Object.keys(reply.body).length === 0) throw unreadable(reply, action);
  return reply.body;
}

const DENIED = { denied: true, remedy: "Grant the client the Microsoft Graph permissions that the kind needs" };
