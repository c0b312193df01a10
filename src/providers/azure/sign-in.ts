import type { ArmApi } from "../../clouds/azure/api.ts";
import { AzureConnector, type ConnectorOptions } from "../../clouds/azure/connector.ts";
import type { AzureApi, DataPlane } from "../../clouds/azure/data-plane/api.ts";
import type { Identity } from "../../clouds/azure/identity.ts";
import { secretValueOf } from "../../controller/cache/data-reader.ts";
import { ASO } from "../../dialects/aso/names.ts";
import { Terminal, Unavailable } from "../../kind/errors.ts";
import { armTypes } from "../../registry/arm-types.ts";
import { mapValues } from "../../util/json.ts";
import type { KubeObject } from "../../util/object.ts";
import { messageOf, quote } from "../../util/text.ts";
import { type IdentityDefaults, identityOf } from "./identity.ts";

const NAMESPACE_SECRET = "aso-credential";
const NOT_FOUND = "SecretNotFound";

/** Lets a namespace's Secrets sign in as a client with the operator's token. Either may be `*`. */
export interface Grant {
  namespace: string;
  /** In lower case. */
  client: string;
}

export interface SignInOptions extends IdentityDefaults, ConnectorOptions {
  /** The operator's own identity, if it has one. */
  identity?: Identity;
  grants: Grant[];
}

export type ReadSecret = (name: { namespace: string; name: string }) => Promise<KubeObject | undefined>;

/** The name of the Secret that would hold the object's credential. The Secret may not exist. */
export function credentialSecretOf({ metadata }: KubeObject): string {
  return metadata.annotations?.[ASO.credentialFrom]?.trim() ?? NAMESPACE_SECRET;
}

/**
 * Chooses an object's credential: the Secret that it names, else its namespace's, else the operator's. They are never
 * merged.
 */
export class SignIn {
  private readonly connector: AzureConnector;

  constructor(private readonly options: SignInOptions) {
    this.connector = new AzureConnector({ ...options, apiVersionOf: (type) => armTypes.find(type)?.apiVersion });
  }

  async connect(object: KubeObject, readSecret: ReadSecret, urgent = true): Promise<AzureApi> {
    const { namespace = "" } = object.metadata;
    const secret: AzureApi["secret"] = async ({ name, key }) =>
      secretValueOf(await readSecret({ namespace, name }), { namespace, name, key })?.text;
    return Object.assign(await this.connectWithCredential(object, readSecret, urgent), { secret });
  }

  /** A Secret that cannot be read is an error, never a reason to take the next credential. */
  private async connectWithCredential(
    object: KubeObject,
    readSecret: ReadSecret,
    urgent: boolean,
  ): Promise<ArmApi & DataPlane> {
    const { namespace = "", annotations = {} } = object.metadata;
    const name = credentialSecretOf(object);
    if (!/^[a-z0-9][a-z0-9.-]*$/.test(name))
      throw new Terminal(`${ASO.credentialFrom} is ${quote(name)}, but must name a Secret of this namespace`);
    const source = `${namespace}/${name}`;
    const secret = await readSecret({ namespace, name }).catch((error: unknown) => {
      throw new Unavailable(
        `Cannot read the Secret ${source}, which may hold the credential: ${messageOf(error)}`,
        NOT_FOUND,
      );
    });
    if (secret) return this.connector.connect(source, this.granted(namespace, this.identityIn(source, secret)), urgent);
    this.connector.forget(source);
    if (ASO.credentialFrom in annotations)
      throw new Unavailable(`The credential's Secret ${source} does not exist. Create it`, NOT_FOUND);
    if (this.options.identity) return this.connectAsOperator(urgent);
    throw new Unavailable(
      `There is no Azure credential. Create the Secret ${source}, name one in ${ASO.credentialFrom}, or give the operator one`,
      NOT_FOUND,
    );
  }

  connectAsOperator(urgent = true): AzureApi {
    const { identity } = this.options;
    if (identity) return Object.assign(this.connector.connect("", identity, urgent), { secret: async () => undefined });
    throw new Unavailable(
      "There is no Azure credential. Set AZURE_SUBSCRIPTION_ID, AZURE_TENANT_ID and AZURE_CLIENT_ID",
      NOT_FOUND,
    );
  }

  /**
   * Checks the grants. A client id is no secret, so naming one must not be enough to sign in with the operator's token.
   */
  private granted(namespace: string, identity: Identity): Identity {
    const client = identity.client.toLowerCase();
    const applies = (grant: Grant): boolean =>
      [namespace, "*"].includes(grant.namespace) && [client, "*"].includes(grant.client);
    if (identity.proof.method !== "workload" || this.options.grants.some(applies)) return identity;
    throw new Terminal(
      `The namespace ${namespace} may not use the operator's workload identity to sign in as ${client}. Add ${namespace}/${client} to the operator's AZURE_WORKLOAD_IDENTITY_GRANTS, or put a client secret or a certificate in the Secret`,
    );
  }

  private identityIn(source: string, { data = {} }: KubeObject): Identity {
    try {
      return identityOf(
        mapValues(data, (value) => Buffer.from(value, "base64").toString()),
        this.options,
      );
    } catch (error) {
      throw new Terminal(`The Secret ${source} is no credential: ${messageOf(error)}`);
    }
  }
}
