import type { ServiceDescription } from "../description.ts";

export default {
  errors: { exists: "ResourceAlreadyExistsException", busy: "ConcurrentModificationException" },
  resources: {
    Endpoint: {
      key: ["Name"],
      generated: { Arn: "arn:endpoint/{Name}", EndpointId: "{id}.veo", CreationTime: "{now}" },
      defaults: { ReplicationConfig: { State: "ENABLED" } },
      states: { at: "State", creating: "CREATING", ready: "ACTIVE", updating: "UPDATING", deleting: "DELETING" },
    },
  },
} satisfies ServiceDescription;
