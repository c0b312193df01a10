import { systemClock } from "../../../src/util/clock.ts";
import type { ServiceDescription } from "../description.ts";

/** The API's times are numbers of milliseconds. */
function stamp({ createdDate = systemClock.now() }: { createdDate?: number }): object {
  return { createdDate, lastModifiedDate: systemClock.now() };
}

export default {
  resources: {
    Collection: {
      key: ["id"],
      unique: ["name"],
      generated: { id: "{id}", arn: "arn:collection/{id}" },
      defaults: { kmsKeyArn: "auto", standbyReplicas: "ENABLED", type: "TIMESERIES" },
      states: { at: "status", creating: "CREATING", ready: "ACTIVE", deleting: "DELETING" },
      store: stamp,
      operations: { BatchGetCollection: { verb: "list", aliases: { ids: "id" } } },
    },
    SecurityPolicy: {
      key: ["type", "name"],
      revision: { shown: "policyVersion", sent: "policyVersion" },
      store: stamp,
      show: ({ policy }: { policy: string }) => ({ policy: JSON.parse(policy) }),
    },
  },
} satisfies ServiceDescription;
