import { vi } from "vitest";
import { ArmClient } from "../../src/clouds/azure/client.ts";
import { PUBLIC_CLOUD } from "../../src/clouds/azure/identity.ts";
import type { Canned } from "./azure-stub.ts";

export const ARM = "https://management.azure.com";

/** A client with no network under it. */
export function answering({ status = 200, headers = {}, body }: Canned) {
  const send = vi.fn(async (_request) => ({ status, headers, body: body ?? {} }));
  const identity = {
    subscription: "sub",
    tenant: "home",
    client: "team",
    environment: { ...PUBLIC_CLOUD, endpoint: ARM },
  };
  return Object.assign(new ArmClient(identity, send), {
    send,
    sent: () => send.mock.calls.map(([request]) => request),
  });
}
