import type { Environment, Identity, Proof } from "../../clouds/azure/identity.ts";
import { quote, splitList } from "../../support/text.ts";

/** The keys of a credential's Secret, or the operator's environment. */
export type Keys = Record<string, string | undefined>;

export interface IdentityDefaults {
  environment: Environment;
  /** A Secret may name another of Azure's clouds. */
  allowOtherEnvironments: boolean;
  /** Where the pod's federated token is. No Secret chooses a file. */
  tokenFile: string;
}

const ENVIRONMENT_KEYS = {
  authority: "AZURE_AUTHORITY_HOST",
  endpoint: "AZURE_RESOURCE_MANAGER_ENDPOINT",
  audience: "AZURE_RESOURCE_MANAGER_AUDIENCE",
} as const;

/** Values are trimmed: one that was read from a file ends in a line break. */
function read(keys: Keys, name: string): string | undefined {
  return keys[name]?.trim() || undefined;
}

function required(keys: Keys, name: string): string {
  const value = read(keys, name);
  if (value === undefined) throw new Error(`${name} is missing`);
  if (!/^[a-z0-9][a-z0-9.-]*$/i.test(value)) throw new Error(`${name} is no id: it has a character that none has`);
  return value;
}

/** Throws what is wrong with the keys, and never quotes a secret one. */
export function identityOf(keys: Keys, defaults: IdentityDefaults): Identity {
  return {
    subscription: required(keys, "AZURE_SUBSCRIPTION_ID"),
    tenant: required(keys, "AZURE_TENANT_ID"),
    client: required(keys, "AZURE_CLIENT_ID"),
    proof: proofOf(keys, defaults.tokenFile),
    additionalTenants: splitList(keys.AZURE_ADDITIONAL_TENANTS ?? ""),
    environment: chooseEnvironment(keys, defaults),
  };
}

function proofOf(keys: Keys, tokenFile: string): Proof {
  const [secret, certificate] = [read(keys, "AZURE_CLIENT_SECRET"), read(keys, "AZURE_CLIENT_CERTIFICATE")];
  if (secret) return { method: "secret", secret };
  if (certificate && !/-----BEGIN [A-Z ]*PRIVATE KEY-----/.test(certificate))
    throw new Error(
      "AZURE_CLIENT_CERTIFICATE must be PEM, with its private key. Convert a PFX file with openssl pkcs12",
    );
  if (certificate)
    return { method: "certificate", certificate, password: read(keys, "AZURE_CLIENT_CERTIFICATE_PASSWORD") };
  if (
    read(keys, "AZURE_USER_ASSIGNED_IDENTITY_CREDENTIALS") ||
    read(keys, "AUTH_MODE")?.toLowerCase() === "podidentity"
  )
    throw new Error("managed and pod identities are not supported. Use workload identity, a secret or a certificate");
  return { method: "workload", tokenFile };
}

/** What the keys name of an environment, over the fallback. */
export function environmentOf(keys: Keys, fallback: Environment): Environment {
  const url = (part: "authority" | "endpoint"): string => {
    const value = read(keys, ENVIRONMENT_KEYS[part]) ?? fallback[part];
    if (value.startsWith("https://") && URL.canParse(value)) return value;
    throw new Error(`${ENVIRONMENT_KEYS[part]} is ${quote(value)}, but must be a URL that starts with https://`);
  };
  const audience = read(keys, ENVIRONMENT_KEYS.audience) ?? fallback.audience;
  return { authority: url("authority"), endpoint: url("endpoint"), audience };
}

function chooseEnvironment(keys: Keys, { environment, allowOtherEnvironments }: IdentityDefaults): Environment {
  const names = Object.values(ENVIRONMENT_KEYS);
  const chosen = environmentOf(keys, environment);
  if (Object.values(chosen).join() === Object.values(environment).join()) return environment;
  if (!allowOtherEnvironments) throw new Error("it names another cloud, which needs ALLOW_MULTI_ENV_MANAGEMENT");
  if (!names.every((name) => read(keys, name))) throw new Error(`${names.join(", ")} must be given all together`);
  return chosen;
}
