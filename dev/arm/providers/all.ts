import type { Behaviour } from "../behaviour.ts";
import { GROUPS } from "../store.ts";
import { containerService } from "./container-service.ts";
import { eventGrid } from "./event-grid.ts";
import { identity } from "./identity.ts";
import { keyVault } from "./key-vault.ts";
import { network } from "./network.ts";
import { postgresql } from "./postgresql.ts";
import { privateLink } from "./private-link.ts";
import { serviceBus } from "./service-bus.ts";
import { storage } from "./storage.ts";

const BEHAVIOURS: Record<string, Behaviour> = {
  [GROUPS]: {
    notFound: "ResourceGroupNotFound",
    delete: { status: 202, polling: "location", retryAfter: 15, state: "Deleting" },
  },
  ...containerService,
  ...eventGrid,
  ...identity,
  ...keyVault,
  ...network,
  ...postgresql,
  ...privateLink,
  ...serviceBus,
  ...storage,
};

export function behaviourOf(type: string): Behaviour {
  return BEHAVIOURS[type] ?? {};
}
