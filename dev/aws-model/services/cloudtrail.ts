import type { GetEventDataStoreResponse } from "@aws-sdk/client-cloudtrail";
import { Refusal, type ServiceDescription } from "../description.ts";

export default {
  errors: { absent: "EventDataStoreNotFoundException", exists: "EventDataStoreAlreadyExistsException" },
  resources: {
    EventDataStore: {
      key: ["EventDataStoreArn"],
      aliases: { EventDataStore: "EventDataStoreArn" },
      generated: { EventDataStoreArn: "arn:eventdatastore/{id}", CreatedTimestamp: "{now}", UpdatedTimestamp: "{now}" },
      defaults: {
        Status: "ENABLED",
        AdvancedEventSelectors: [
          { Name: "Default management events", FieldSelectors: [{ Field: "eventCategory", Equals: ["Management"] }] },
        ],
        MultiRegionEnabled: true,
        OrganizationEnabled: false,
        RetentionPeriod: 366,
        TerminationProtectionEnabled: true,
      },
      operations: {
        // A deleted store stays for seven days, and can be restored.
        DeleteEventDataStore: {
          verb: "update",
          store({ TerminationProtectionEnabled }: GetEventDataStoreResponse) {
            if (TerminationProtectionEnabled)
              throw new Refusal(
                "EventDataStoreTerminationProtectedException",
                "The event data store has termination protection",
              );
            return { Status: "PENDING_DELETION" };
          },
        },
        RestoreEventDataStore: { verb: "update", store: () => ({ Status: "ENABLED" }) },
      },
    },
  },
} satisfies ServiceDescription;
