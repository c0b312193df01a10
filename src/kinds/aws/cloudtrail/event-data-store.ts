import type { CreateEventDataStoreRequest, GetEventDataStoreResponse } from "@aws-sdk/client-cloudtrail";
import { USES_KEY, withRemedies } from "moorline";
import { cloudtrail, tagsAt } from "./service.ts";

const REMEDIES = {
  EventDataStoreTerminationProtectedException:
    "To delete the store, set spec.terminationProtectionEnabled: false. To keep it, set services.k8s.aws/deletion-policy: retain",
};

export default cloudtrail.resource<CreateEventDataStoreRequest, GetEventDataStoreResponse, "EventDataStoreArn">(
  "EventDataStore",
  {
    description: "An event data store of AWS CloudTrail Lake, which keeps events for queries.",
    id: { assigned: "EventDataStoreArn", scan: {} },
    address: (_aws, { EventDataStoreArn }) => ({ EventDataStore: EventDataStoreArn }),
    lasting: true,
    modelOnly: true,
    fields: {
      AdvancedEventSelectors: { protects: true, loweredBy: "other selectors" },
      MultiRegionEnabled: { default: true },
      OrganizationEnabled: { default: false, protects: true },
      // RetentionPeriod has no default here: AWS's depends on the billing mode, and a shorter period discards events.
      TerminationProtectionEnabled: { default: true, deletionProtection: true },
    },
    status: { KmsKeyId: { description: "The KMS key of the events, unless AWS's own is used.", dependsOn: USES_KEY } },

    create: { op: "createEventDataStore", omitEmpty: ["AdvancedEventSelectors"] },
    read: {
      op: "getEventDataStore",
      arn: "EventDataStoreArn",
      state: { at: "Status", ready: ["ENABLED", "STOPPED_INGESTION"], scheduled: ["PENDING_DELETION"] },
    },
    update: [{ op: "updateEventDataStore", fields: "others" }],
    delete: ({ client }, { EventDataStoreArn }) =>
      withRemedies(REMEDIES, client.deleteEventDataStore({ EventDataStore: EventDataStoreArn })),
    restore: ({ client }, { EventDataStoreArn }) => client.restoreEventDataStore({ EventDataStore: EventDataStoreArn }),
    list: { op: "listEventDataStores", at: "EventDataStores" },
    tags: tagsAt((_aws, { EventDataStoreArn }) => EventDataStoreArn),
  },
);
