import { constants, randomUUID, verify, X509Certificate } from "node:crypto";
import type { StringMap } from "../../src/util/json.ts";
import { ensure } from "../../src/util/memo.ts";
import { type Answer, Refusal } from "./http.ts";

export const TENANT = "11111111-1111-4111-8111-111111111111";
export const SUBSCRIPTION = "22222222-2222-4222-8222-222222222222";
export const AUDIENCE = "https://management.core.windows.net/";
export const DATABASE_AUDIENCE = "https://ossrdbms-aad.database.windows.net";

export interface Principal {
  client: string;
  subscriptions: string[];
  secret?: string;
  /** In PEM. */
  certificate?: string;
  federatedToken?: string;
}

export const OPERATOR = {
  client: "33333333-3333-4333-8333-333333333333",
  secret: "testing",
  subscriptions: [SUBSCRIPTION],
} satisfies Principal;

/** As much of Entra ID as a client credentials grant needs. */
export class Directory {
  /** By client id. */
  readonly principals = new Map<string, Principal>([[OPERATOR.client, OPERATOR]]);
  /** The client id of each sign-in that succeeded. */
  readonly signIns: string[] = [];
  private readonly tokens = new Map<string, { client: string; audience: string }>();
  private readonly fixedTokens = new Map<string, string>();

  register(principal: Omit<Principal, "client"> & { client?: string }): string {
    const { client = randomUUID() } = principal;
    this.principals.set(client, { ...principal, client });
    return client;
  }

  /** From now on, the client's sign-ins for this audience get the token that this returns. */
  fixToken(client: string, audience: string): string {
    return ensure(this.fixedTokens, `${client} ${audience}`, () => this.tokenFor(client, audience));
  }

  /** A token with no sign-in. */
  tokenFor(client: string, audience: string = AUDIENCE): string {
    const token = randomUUID();
    this.tokens.set(token, { client, audience });
    return token;
  }

  /** `undefined` for a path that is not the directory's. */
  answer(origin: string, path: string, form: StringMap): Answer | undefined {
    const [, tenant, endpoint] =
      /^\/([^/]+)\/(v2\.0\/\.well-known\/openid-configuration|oauth2\/v2\.0\/token)$/.exec(path) ?? [];
    if (endpoint === undefined) return undefined;
    if (endpoint.endsWith("token")) return this.grant(form, [AUDIENCE, DATABASE_AUDIENCE, origin]);
    const at = (name: string): string => `${origin}/${tenant}/oauth2/v2.0/${name}`;
    const endpoints = { token_endpoint: at("token"), authorization_endpoint: at("authorize"), jwks_uri: at("keys") };
    return { status: 200, body: { ...endpoints, issuer: `${origin}/${tenant}/v2.0` } };
  }

  /** Throws unless the header has a token for this audience. */
  authenticate(header: string | undefined, audience: string): Principal {
    const token = this.tokens.get(header?.replace(/^Bearer /, "") ?? "");
    const principal = token?.audience === audience ? this.principals.get(token.client) : undefined;
    if (principal) return principal;
    throw new Refusal(401, "InvalidAuthenticationToken", "The access token is invalid.");
  }

  /** Returns the client id, or throws what ARM answers. */
  authorize(header: string | undefined, subscription: string): string {
    const principal = this.authenticate(header, AUDIENCE);
    // A call at the level of the tenant names no subscription.
    if (subscription === "" || principal.subscriptions.includes(subscription.toLowerCase())) return principal.client;
    throw new Refusal(
      403,
      "AuthorizationFailed",
      `The client '${principal.client}' has no authorization in this subscription.`,
    );
  }

  private grant(form: StringMap, audiences: string[]): Answer {
    const audience = audiences.find((each) => form.scope?.startsWith(each));
    const principal = this.principals.get(form.client_id ?? "");
    if (audience === undefined || principal === undefined || !proves(principal, form)) {
      const error_description = `AADSTS7000215: The credential is not valid. Trace ID: ${randomUUID()} Correlation ID: ${randomUUID()}`;
      return { status: 401, body: { error: "invalid_client", error_description } };
    }
    this.signIns.push(principal.client);
    const token = this.fixedTokens.get(`${principal.client} ${audience}`) ?? this.tokenFor(principal.client, audience);
    return { status: 200, body: { token_type: "Bearer", expires_in: 3600, access_token: token } };
  }
}

function proves(
  { secret, certificate, federatedToken }: Principal,
  { client_secret, client_assertion }: StringMap,
): boolean {
  if (client_assertion === undefined) return secret !== undefined && client_secret === secret;
  if (certificate === undefined) return client_assertion === federatedToken;
  const [header, claims, signature = ""] = client_assertion.split(".");
  const key = new X509Certificate(certificate).publicKey;
  return [constants.RSA_PKCS1_PSS_PADDING, constants.RSA_PKCS1_PADDING].some((padding) =>
    verify("sha256", Buffer.from(`${header}.${claims}`), { key, padding }, Buffer.from(signature, "base64url")),
  );
}
