import { once } from "node:events";
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { asJsonObject, parseJson } from "../../src/util/json.ts";
import { Faults, type Injection, type Match } from "../lab/faults.ts";
import { createCertificate } from "./certificate.ts";
import { Graph } from "./graph.ts";
import { type Answer, type ArmCall, Refusal } from "./http.ts";
import { Manager } from "./manager.ts";
import { AUDIENCE, Directory, OPERATOR, SUBSCRIPTION, TENANT } from "./sign-in.ts";
import { placeOf } from "./store.ts";

export type ArmFault =
  /** Answers so; the call has no effect. */
  | Refusal
  | "drop-request"
  | "drop-reply"
  /** The call has its effect, and is answered once the promise settles. */
  | { holdReply: Promise<unknown> };

/** Azure Resource Manager, its sign-in and Microsoft Graph, with state, on loopback. */
export class Arm extends Manager {
  readonly directory = new Directory();
  readonly graph = new Graph();
  /** Every call to ARM or Graph, in order of arrival. */
  readonly calls: ArmCall[] = [];
  url = "";
  private readonly faults = new Faults<ArmCall, ArmFault>();
  private readonly server: ReturnType<typeof createServer>;

  /** `certificate` is what clients must trust. The lab's databases present it too. */
  constructor(
    readonly certificate: string,
    readonly key: string,
  ) {
    super();
    this.server = createServer({ key, cert: certificate }, (request, response) => {
      this.serve(request, response).catch((error: unknown) => response.writeHead(500).end(String(error)));
    });
    // Closing an idle connection can race with its reuse, which would be a fault that nobody injected.
    this.server.keepAliveTimeout = 0;
  }

  /** ASO's settings for an operator that uses this server. */
  get environment(): NodeJS.ProcessEnv {
    return {
      AZURE_SUBSCRIPTION_ID: SUBSCRIPTION,
      AZURE_TENANT_ID: TENANT,
      AZURE_CLIENT_ID: OPERATOR.client,
      AZURE_CLIENT_SECRET: OPERATOR.secret,
      AZURE_AUTHORITY_HOST: this.url,
      AZURE_RESOURCE_MANAGER_ENDPOINT: this.url,
      AZURE_RESOURCE_MANAGER_AUDIENCE: AUDIENCE,
      AZURE_GRAPH_ENDPOINT: this.url,
    };
  }

  inject(match: Match<ArmCall>, fault: ArmFault): Injection {
    return this.faults.inject(match, fault);
  }

  async listen(): Promise<this> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `https://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  async stop(): Promise<void> {
    this.server.close().closeAllConnections();
    await once(this.server, "close");
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await text(request);
    const call = callOf(request, body);
    const signIn = this.directory.answer(this.url, call.path, Object.fromEntries(new URLSearchParams(body)));
    if (signIn) return reply(response, signIn);
    this.calls.push(call);
    const fault = this.faults.take(call);
    if (fault === "drop-request") return void response.destroy();
    const answer = fault instanceof Refusal ? fault.answer : this.attempt(call, request.headers);
    call.status = answer.status;
    if (fault === "drop-reply") return void response.destroy();
    if (fault && "holdReply" in fault) await Promise.allSettled([fault.holdReply]);
    reply(response, answer);
  }

  private attempt(call: ArmCall, { authorization, prefer }: IncomingHttpHeaders): Answer {
    try {
      if (call.path.startsWith("/v1.0/")) {
        call.principal = this.directory.authenticate(authorization, this.url).client;
        return this.graph.answer(call.action, call.path, call.query, call.json, prefer);
      }
      call.principal = this.directory.authorize(authorization, placeOf(call.path).subscription);
      return this.answer(call, this.url);
    } catch (error) {
      if (error instanceof Refusal) return error.answer;
      throw error;
    }
  }
}

export async function startArm(): Promise<Arm> {
  const { cert, key } = await createCertificate("ec");
  return new Arm(cert, key).listen();
}

function callOf({ method = "", url = "", headers }: IncomingMessage, body: string): ArmCall {
  const { pathname, searchParams } = new URL(url, "https://127.0.0.1");
  const path = decodeURIComponent(pathname);
  return {
    action: method,
    service: "arm",
    path,
    query: Object.fromEntries(searchParams),
    etag: headers["if-match"],
    body: `${path} ${body}`,
    json: asJsonObject(parseJson(body)),
    write: !["GET", "HEAD"].includes(method) && !path.endsWith("/listKeys"),
  };
}

function reply(response: ServerResponse, { status, headers, body }: Answer): void {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(body && JSON.stringify(body));
}
