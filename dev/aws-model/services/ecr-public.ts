import type { DeleteRepositoryRequest } from "@aws-sdk/client-ecr-public";
import { ACCOUNT } from "../../lab/aws.ts";
import { Refusal, type ServiceDescription } from "../description.ts";

export default {
  global: true,
  errors: { absent: "RepositoryNotFoundException", exists: "RepositoryAlreadyExistsException" },
  resources: {
    Repository: {
      key: ["repositoryName"],
      aliases: { repositoryNames: "repositoryName" },
      generated: {
        repositoryArn: "arn:repository/{repositoryName}",
        repositoryUri: "public.ecr.aws/a1b2c3d4/{repositoryName}",
        createdAt: "{now}",
      },
      defaults: { registryId: ACCOUNT },
      operations: {
        PutImage: "update",
        DeleteRepository: {
          verb: "delete",
          store(item: object, { force }: DeleteRepositoryRequest) {
            if ("imageManifest" in item && !force)
              throw new Refusal("RepositoryNotEmptyException", "The repository still contains images");
            return undefined;
          },
        },
      },
    },
  },
} satisfies ServiceDescription;
