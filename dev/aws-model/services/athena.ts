import type { ServiceDescription } from "../description.ts";

export default {
  errors: { exists: "InvalidRequestException" },
  resources: {
    PreparedStatement: { key: ["WorkGroup", "StatementName"], aliases: { WorkGroupName: "WorkGroup" } },
  },
} satisfies ServiceDescription;
