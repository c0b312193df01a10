import {
  auxiliaryAuthenticationHeaderPolicy,
  bearerTokenAuthenticationPolicy,
  createDefaultHttpClient,
  createEmptyPipeline,
  createHttpHeaders,
  createPipelineRequest,
  decompressResponsePolicy,
  type Pipeline,
  proxyPolicy,
} from "@azure/core-rest-pipeline";
import {
  ClientCertificateCredential,
  ClientSecretCredential,
  type TokenCredential,
  WorkloadIdentityCredential,
} from "@azure/identity";
import { CloudError } from "../../engine/errors.ts";
import { MINUTE } from "../../support/clock.ts";
import { asFields, parseJson } from "../../support/json.ts";
import { messageOf } from "../../support/text.ts";
import type { Send } from "./api.ts";
import { signInError, unanswered } from "./errors.ts";
import type { Identity } from "./identity.ts";

/* The only module that imports Azure's libraries. It is loaded with the first call. */

const REQUEST_TIMEOUT = MINUTE;

const httpClient = createDefaultHttpClient();

/** It neither retries nor follows a redirect, which would take the token elsewhere. */
export function openTransport(identity: Identity, userAgent: string): Send {
  const pipeline = pipelineFor(identity);
  return async ({ method, url, body, etag }) => {
    const headers = createHttpHeaders({ accept: "application/json", "user-agent": userAgent });
    if (body) headers.set("content-type", "application/json");
    if (etag) headers.set("if-match", etag);
    const abortSignal = AbortSignal.timeout(REQUEST_TIMEOUT);
    const request = createPipelineRequest({ method, url, headers, body: body && JSON.stringify(body), abortSignal });
    const response = await pipeline.sendRequest(httpClient, request).catch((error: unknown) => {
      throw error instanceof CloudError ? error : unanswered(error);
    });
    return {
      status: response.status,
      headers: response.headers.toJSON(),
      body: asFields(parseJson(response.bodyAsText ?? "")),
    };
  };
}

function pipelineFor(identity: Identity): Pipeline {
  const scopes = `${identity.environment.audience.replace(/\/\.default$/, "")}/.default`;
  const pipeline = createEmptyPipeline();
  pipeline.addPolicy(proxyPolicy());
  pipeline.addPolicy(decompressResponsePolicy());
  pipeline.addPolicy(bearerTokenAuthenticationPolicy({ credential: credentialFor(identity), scopes }));
  const credentials = identity.additionalTenants.map((tenant) => credentialFor({ ...identity, tenant }));
  if (credentials.length > 0) pipeline.addPolicy(auxiliaryAuthenticationHeaderPolicy({ credentials, scopes }));
  return pipeline;
}

/** A failed sign-in is told apart from a failed call, which may have had its effect. */
function credentialFor(identity: Identity): TokenCredential {
  let credential: TokenCredential | undefined;
  return {
    async getToken(scopes, options) {
      try {
        credential ??= createCredential(identity);
        return await credential.getToken(scopes, options);
      } catch (error) {
        throw signInError(identity, messageOf(error));
      }
    },
  };
}

function createCredential({ tenant, client, proof, environment }: Identity): TokenCredential {
  // Discovery would ask the public cloud about an authority that the operator has chosen.
  const options = {
    authorityHost: environment.authority,
    disableInstanceDiscovery: true,
    retryOptions: { maxRetries: 0 },
  };
  if (proof.method === "secret") return new ClientSecretCredential(tenant, client, proof.secret, options);
  if (proof.method === "workload")
    return new WorkloadIdentityCredential({
      tenantId: tenant,
      clientId: client,
      tokenFilePath: proof.tokenFile,
      ...options,
    });
  const { certificate, password: certificatePassword } = proof;
  return new ClientCertificateCredential(tenant, client, { certificate, certificatePassword }, options);
}
