import type { ServiceDescription } from "../description.ts";

export default {
  resources: {
    ServerlessCache: {
      key: ["ServerlessCacheName"],
      generated: { ARN: "arn:serverlesscache:{ServerlessCacheName}", CreateTime: "{now}" },
      states: { at: "Status", creating: "creating", ready: "available", updating: "modifying", deleting: "deleting" },
      errors: {
        absent: "ServerlessCacheNotFoundFault",
        exists: "ServerlessCacheAlreadyExistsFault",
        busy: "InvalidServerlessCacheStateFault",
      },
    },
  },
} satisfies ServiceDescription;
