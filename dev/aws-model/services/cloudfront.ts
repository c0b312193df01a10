import type { ServiceDescription } from "../description.ts";

export default {
  global: true,
  resources: {
    CachePolicy: {
      key: ["Id"],
      generated: { Id: "{id}" },
      revision: { shown: "ETag", sent: "IfMatch" },
      errors: { absent: "NoSuchCachePolicy", exists: "CachePolicyAlreadyExists" },
    },
  },
} satisfies ServiceDescription;
