import type { AwsCredentialIdentityProvider, Client, EndpointParameterInstructions, HttpRequest } from "@smithy/types";
import { Interrupted } from "../../kind/errors.ts";
import { USER_AGENT } from "../../util/version.ts";
import { toCloudError } from "./errors.ts";
import type { HttpHandler } from "./http-handler.ts";

export interface ClientSettings {
  region: string;
  credentials: AwsCredentialIdentityProvider;
  endpoint?: string;
  /** Only S3's client reads this setting. */
  forcePathStyle: boolean;
  disableHostPrefix?: boolean;
  cacheMiddleware?: boolean;
  maxAttempts: number;
  retryMode: "standard";
  requestHandler: Pick<HttpHandler, "handle">;
}

// biome-ignore lint/suspicious/noExplicitAny: each SDK client has its own unions of inputs and outputs.
export interface SdkClient extends Pick<Client<any, any, any>, "middlewareStack" | "config"> {
  /** The client of a second API, where a service's calls span two. */
  companion?: SdkClient;
}

export interface Call {
  /** Such as `CreateQueue`. */
  operation: string;
  writes: boolean;
}

/** Runs around each request that leaves the process, retries included. */
export type CallHook = <Reply>(call: Call, send: () => Promise<Reply>) => Promise<Reply>;

/**
 * Middleware that takes a sixth of a call's CPU time and does nothing for the operator: it has no SDK logger, does not
 * run in Lambda, and sets its own user agent.
 */
export const UNUSED_MIDDLEWARE = ["loggerMiddleware", "recursionDetectionMiddleware", "getUserAgentMiddleware"];

/** Makes every failure of the client a `CloudError`, and every request pass through the hook. */
export function instrument<Instrumented extends SdkClient>(
  client: Instrumented,
  actionOf: (operation: string) => string,
  hook: CallHook,
): Instrumented {
  if (client.companion) instrument(client.companion, actionOf, hook);
  for (const name of UNUSED_MIDDLEWARE) client.middlewareStack.remove(name);
  client.middlewareStack.add(
    (next, { commandName }) =>
      (input) =>
        next(input).catch((error: unknown) => {
          throw error instanceof Interrupted ? error : toCloudError(error, actionOf(callOf(commandName).operation));
        }),
    { step: "initialize", priority: "high" },
  );
  client.middlewareStack.add(
    (next, { commandName }) =>
      (input) => {
        (input.request as HttpRequest).headers["user-agent"] = USER_AGENT;
        return hook(callOf(commandName), () => next(input));
      },
    { step: "finalizeRequest", priority: "low" },
  );
  return client;
}

function callOf(commandName = ""): Call {
  const operation = commandName.replace(/Command$/, "");
  return { operation, writes: !/^(Get|List|Describe|Head|BatchGet|Assume)/.test(operation) };
}

const ENDPOINT_PARAMETERS: EndpointParameterInstructions = {
  UseFIPS: { type: "builtInParams", name: "useFipsEndpoint" },
  Endpoint: { type: "builtInParams", name: "endpoint" },
  Region: { type: "builtInParams", name: "region" },
  UseDualStack: { type: "builtInParams", name: "useDualstackEndpoint" },
};

/** The endpoint that the SDK chooses from the flags, the environment and the region. */
export async function endpointOf(client: SdkClient): Promise<URL> {
  const { getEndpointFromInstructions } = await import("@smithy/core/endpoints");
  const supplier = { getEndpointParameterInstructions: () => ENDPOINT_PARAMETERS };
  return (await getEndpointFromInstructions({}, supplier, client.config)).url;
}
