import { isRead } from "../../clouds/azure/api.ts";
import type { AzureApi } from "../../clouds/azure/data-plane/api.ts";
import type { KubeClient } from "../../kube/client.ts";
import { SECRET } from "../../kube/types.ts";
import type { KubeObject } from "../../util/object.ts";
import { type ReadSecret, SignIn, type SignInOptions } from "./sign-in.ts";

/** Connects as the operator would for this object. Without one, it connects with the operator's own credential. */
export type ConnectToRead = (object?: KubeObject) => Promise<AzureApi>;

/**
 * For commands that run with no controller. It writes neither to Azure nor to the cluster, and with no client finds no
 * Secret.
 */
export function readOnlyAzure(options: SignInOptions, client?: Pick<KubeClient, "get">): ConnectToRead {
  const signIn = new SignIn({
    ...options,
    waitsOutThrottles: true,
    async around({ method }, send) {
      if (!isRead({ method })) throw new Error(`This command only reads from Azure, and sends no ${method}`);
      return send();
    },
  });
  const readSecret: ReadSecret = async (name) => client?.get({ type: SECRET, ...name });
  return async (object) => (object ? signIn.connect(object, readSecret) : signIn.connectAsOperator());
}
