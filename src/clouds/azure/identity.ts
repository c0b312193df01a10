/** One of Azure's clouds: where to sign in, where ARM is, and whom its tokens are for. */
export interface Environment {
  authority: string;
  endpoint: string;
  audience: string;
}

export const PUBLIC_CLOUD: Environment = {
  authority: "https://login.microsoftonline.com/",
  endpoint: "https://management.azure.com",
  audience: "https://management.core.windows.net/",
};

export type Proof =
  | { method: "secret"; secret: string }
  | { method: "certificate"; certificate: string; password?: string }
  | { method: "workload"; tokenFile: string };

/** Who signs in, and for which subscription. There is no chain of credentials, so nothing else is ever tried. */
export interface Identity {
  subscription: string;
  tenant: string;
  client: string;
  proof: Proof;
  additionalTenants: string[];
  environment: Environment;
}
