import type { AzureApi } from "../../clouds/azure/data-plane/api.ts";
import type { Placement } from "../../controller/provider.ts";
import type { ManagerHandle, Runnable } from "../../controller/runnable.ts";
import { SECRET } from "../../kube/types.ts";
import { type KubeObject, nameOf, objectKey } from "../../util/object.ts";
import { SecretFinalizer } from "./secret-finalizer.ts";
import { credentialSecretOf, type ReadSecret, SignIn, type SignInOptions } from "./sign-in.ts";

/**
 * Signs in for reconciles. The credential's Secret is read each time, so a rotation is never missed, and a change to it
 * enqueues its users.
 */
export class AzureCredentials {
  private readonly signIn: SignIn;
  private started: { handle: ManagerHandle; finalizer: SecretFinalizer } | undefined;

  /** The runnable that must be started with the controller before `connect` is called. */
  readonly watch: Runnable = (handle) => {
    this.started = { handle, finalizer: new SecretFinalizer(handle) };
    return this.started.finalizer;
  };

  constructor(options: SignInOptions) {
    this.signIn = new SignIn(options);
  }

  async connect({ kind, object }: Placement, urgent: boolean): Promise<AzureApi> {
    if (this.started === undefined) throw new Error("Credentials are not being watched");
    const { handle, finalizer } = this.started;
    const reader = objectKey(nameOf(kind, object));
    let secret: KubeObject | undefined;
    const readSecret: ReadSecret = async (name) => {
      secret = await handle.manager.dataReader.read(reader, SECRET, name);
      return secret;
    };
    const api = await this.signIn.connect(object, readSecret, urgent);
    // Add the finalizer only now that the Secret is known to be a valid credential.
    if (secret) await finalizer.hold(secret);
    return api;
  }

  /**
   * Whether a namespace has its own credential is not known before the reconcile, so each namespace gets its own pools.
   */
  poolOf({ object }: Placement): string {
    return `${object.metadata.namespace}/${credentialSecretOf(object)}`;
  }
}
