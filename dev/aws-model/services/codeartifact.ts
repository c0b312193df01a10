import { ACCOUNT } from "../../lab/aws.ts";
import type { ServiceDescription } from "../description.ts";

export default {
  resources: {
    Domain: {
      key: ["name"],
      aliases: { domain: "name" },
      generated: { arn: "arn:domain/{name}", createdTime: "{now}" },
      defaults: { owner: ACCOUNT, status: "Active", repositoryCount: 0, assetSizeBytes: 0 },
    },
    PackageGroup: {
      key: ["domainName", "pattern"],
      aliases: { domain: "domainName", packageGroup: "pattern" },
      generated: { arn: "arn:package-group/{domainName}{pattern}", createdTime: "{now}" },
      defaults: { domainOwner: ACCOUNT },
    },
  },
} satisfies ServiceDescription;
