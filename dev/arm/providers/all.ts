import type { Behaviour } from "../behaviour.ts";
import { GROUPS } from "../store.ts";
import { identity } from "./identity.ts";
import { keyVault } from "./key-vault.ts";
import { network } from "./network.ts";
import { serviceBus } from "./service-bus.ts";
import { storage } from "./storage.ts";

const BEHAVIOURS: Record<string, Behaviour> = {
  [GROUPS]: {
    notFound: "ResourceGroupNotFound",
    delete: { status: 202, polling: "location", retryAfter: 15, state: "Deleting" },
  },
  "microsoft.eventgrid/eventsubscriptions": {
    create: { status: 201, polling: "operation", retryAfter: 10, state: "Creating" },
    update: { status: 201, polling: "operation", retryAfter: 10, state: "Updating" },
  },
  ...{ ...identity, ...keyVault, ...network, ...serviceBus, ...storage },
};

export function behaviourOf(type: string): Behaviour {
  return BEHAVIOURS[type] ?? {};
}
