import type { UpdateRepositoryCreationTemplateRequest } from "@aws-sdk/client-ecr";
import { ACCOUNT } from "../../lab/aws.ts";
import type { ServiceDescription } from "../description.ts";

export default {
  resources: {
    PullThroughCacheRule: {
      key: ["ecrRepositoryPrefix"],
      aliases: { ecrRepositoryPrefixes: "ecrRepositoryPrefix" },
      generated: { createdAt: "{now}" },
      defaults: { registryId: ACCOUNT, upstreamRepositoryPrefix: "ROOT" },
      errors: { absent: "PullThroughCacheRuleNotFoundException", exists: "PullThroughCacheRuleAlreadyExistsException" },
      operations: { UpdatePullThroughCacheRule: { verb: "update", replaces: true } },
    },
    RepositoryCreationTemplate: {
      key: ["prefix"],
      aliases: { prefixes: "prefix" },
      generated: { createdAt: "{now}", updatedAt: "{now}" },
      defaults: { encryptionConfiguration: { encryptionType: "AES256" }, imageTagMutability: "MUTABLE" },
      errors: { absent: "TemplateNotFoundException", exists: "TemplateAlreadyExistsException" },
      operations: { DescribeRepositoryCreationTemplates: { verb: "list", emptyIfAbsent: true } },
      // The filters are part of the mutability setting.
      store: (
        _item,
        { imageTagMutability, imageTagMutabilityExclusionFilters }: UpdateRepositoryCreationTemplateRequest,
      ) => imageTagMutability && { imageTagMutabilityExclusionFilters },
    },
  },
} satisfies ServiceDescription;
