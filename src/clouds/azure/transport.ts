import {
  createDefaultHttpClient,
  createEmptyPipeline,
  createHttpHeaders,
  createPipelineRequest,
  decompressResponsePolicy,
  type HttpClient,
  type Pipeline,
  proxyPolicy,
} from "@azure/core-rest-pipeline";
import { type Clock, MINUTE, SECOND } from "../../util/clock.ts";
import { withDeadline } from "../../util/deadline.ts";
import { asJsonObject, parseJson, type StringMap } from "../../util/json.ts";
import { CONNECT_TIMEOUT, directAgent } from "../agents.ts";
import type { Reply, Request, Send } from "./api.ts";
import { unanswered } from "./errors.ts";
import type { Identity } from "./identity.ts";
import { Tokens } from "./tokens.ts";

/* Only this module and tokens.ts import Azure's libraries. The connector loads them on the first call to ARM. */

const REQUEST_TIMEOUT = MINUTE;

/** One HTTP client for all credentials, so that they share keep-alive connections. */
const connections = createDefaultHttpClient();
/**
 * For requests to which no proxy applies. Idle connections close early, before a load balancer drops them unannounced.
 */
const agent = directAgent("https:", CONNECT_TIMEOUT, { timeout: 5 * SECOND });

/**
 * Sends signed requests to ARM. It does not retry, and does not follow redirects, which could send the token to another
 * host.
 */
export class Transport {
  private readonly pipeline: Pipeline = createEmptyPipeline();
  private readonly httpClient: HttpClient;
  private readonly tokens: Tokens;

  constructor(
    identity: Identity,
    clock: Clock,
    private readonly userAgent: string,
  ) {
    this.pipeline.addPolicy(proxyPolicy());
    this.pipeline.addPolicy(decompressResponsePolicy());
    this.httpClient = withTimeout(clock);
    this.tokens = new Tokens(identity, clock, this.httpClient);
  }

  /**
   * Signs in, and returns a function that sends. The two are separate so that the caller can check its leadership after
   * the wait for a token.
   */
  async signIn(): Promise<Send> {
    const authorization = await this.tokens.authorization();
    return (request) => this.send(request, authorization);
  }

  /** For a protocol other than HTTP. */
  async token(): Promise<string> {
    return (await this.tokens.authorization()).authorization?.replace(/^Bearer /, "") ?? "";
  }

  private async send({ method, url, body, etag, headers: own }: Request, authorization: StringMap): Promise<Reply> {
    const common = { accept: "application/json", "user-agent": this.userAgent };
    const headers = createHttpHeaders({ ...own, ...authorization, ...common });
    if (body) headers.set("content-type", "application/json");
    if (etag) headers.set("if-match", etag);
    const request = createPipelineRequest({ method, url, headers, body: body && JSON.stringify(body) });
    const response = await this.pipeline.sendRequest(this.httpClient, request).catch((error: unknown) => {
      throw unanswered(error);
    });
    if (response.status === 401) this.tokens.forget();
    return {
      status: response.status,
      headers: response.headers.toJSON(),
      body: asJsonObject(parseJson(response.bodyAsText ?? "")),
    };
  }
}

/**
 * Sets a deadline on the whole request. The library's own timeout ends at the reply's headers and does not cover
 * sign-ins, and an abort does not stop a compressed body.
 */
function withTimeout(clock: Clock): HttpClient {
  return {
    sendRequest: (request) =>
      withDeadline(clock, REQUEST_TIMEOUT, (abortSignal) =>
        connections.sendRequest({ ...request, agent: request.agent ?? agent, abortSignal }),
      ),
  };
}
