import type { CreateRepositoryRequest, Repository } from "@aws-sdk/client-ecr-public";
import { assertReachable, flagOption, isSet, needed, Unavailable, unless } from "moorline";
import { ecrpublic } from "./service.ts";

const FORCE_DELETE = "force-delete";

export default ecrpublic.resource<CreateRepositoryRequest, Repository, "repositoryName">("Repository", {
  description: "A repository of container images in Amazon ECR Public, from which anybody can pull.",
  id: {
    key: "repositoryName",
    fromAdoption(aws, { name, registryID = "" }) {
      assertReachable(aws, registryID, { account: registryID });
      return { repositoryName: needed(name, "name") };
    },
  },
  arn: "repository/{repositoryName}",
  lasting: true,
  options: {
    [FORCE_DELETE]: flagOption(
      "Whether to delete the repository though it holds images, and them with it. The default is false.",
    ),
  },

  create: { op: "createRepository", at: "repository", uid: "createdAt" },
  read: { op: "describeRepositories", idAs: "repositoryNames", at: "repositories", uid: "createdAt" },
  async delete({ client }, id, { options }) {
    const force = isSet(options[FORCE_DELETE]);
    if (await unless(["RepositoryNotEmptyException"], client.deleteRepository({ ...id, force }))) return;
    throw new Unavailable(
      `Deletion is blocked: the repository holds images. To delete them too, set ecrpublic.services.k8s.aws/${FORCE_DELETE}: "true". To keep them, set services.k8s.aws/deletion-policy: retain`,
      "NotEmpty",
    );
  },
  list: {
    op: "describeRepositories",
    at: "repositories",
    fields: ({ repositoryName = "", registryId = "" }) => ({ name: repositoryName, registryID: registryId }),
  },
});
