import type { Environment } from "@aws-sdk/client-mwaa";
import { mapValues } from "../../../src/util/json.ts";
import type { ServiceDescription } from "../description.ts";

export default {
  errors: { exists: "ValidationException", busy: "ValidationException" },
  resources: {
    Environment: {
      key: ["Name"],
      generated: { Arn: "arn:environment/{Name}", CreatedAt: "{now}" },
      defaults: { WebserverAccessMode: "PRIVATE_ONLY", EnvironmentClass: "mw1.small", EndpointManagement: "SERVICE" },
      states: { at: "Status", creating: "CREATING", ready: "AVAILABLE", updating: "UPDATING", deleting: "DELETING" },
      store: (item: Environment, _input, before: Environment) => ({
        NetworkConfiguration: { ...before.NetworkConfiguration, ...item.NetworkConfiguration },
      }),
      show: ({ AirflowConfigurationOptions: options = {} }: Environment) => ({
        AirflowConfigurationOptions: mapValues(options, (value, name) => (name === "core.fernet_key" ? "***" : value)),
      }),
    },
  },
} satisfies ServiceDescription;
