import type { ECR, Repository } from "@aws-sdk/client-ecr";
import type { Aws } from "moorline";
import { flagOption, isSet, needed, parseArn, Unavailable, unless, unlessEmpty } from "moorline";
import { type Id, reachable } from "./identity.ts";
import { ecr } from "./service.ts";
import { fields, mutabilityInput, type Spec } from "./spec.ts";

const FORCE_DELETE = "force-delete";

export default ecr.resource<Spec, Repository, keyof Id>("Repository", {
  description: "A private repository of container images in Amazon ECR.",
  id: {
    fromSpec: (aws, { registryId, repositoryName }) =>
      repositoryName ? { registryId: registryId || aws.account, repositoryName } : undefined,
    fromStatus({ arn = "" }) {
      const parsed = parseArn(arn);
      return parsed && { registryId: parsed.account, repositoryName: parsed.resource.replace(/^repository\//, "") };
    },
    fromAdoption: (aws, { name, registryID }) =>
      reachable(aws, { registryId: registryID || aws.account, repositoryName: needed(name, "name") }),
  },
  arn: "repository/{repositoryName}",
  lasting: true,
  errors: {
    absent: ["RepositoryNotFoundException"],
    terminal: ["InvalidParameterException", "InvalidTagParameterException", "TooManyTagsException"],
  },
  fields,
  status: { createdAt: { description: "When the repository was created." } },
  options: {
    [FORCE_DELETE]: flagOption(
      "Whether to delete the repository though it holds images, and them with it. The default is false.",
    ),
  },

  create: { op: "createRepository", at: "repository", uid: "createdAt", input: createInput },
  async read(aws, id) {
    const { repositoryName } = reachable(aws, id);
    const { repositories: [found] = [] } = await aws.client.describeRepositories({ repositoryNames: [repositoryName] });
    return found && { uid: found.createdAt, arn: found.repositoryArn, spec: found, status: found };
  },
  update: [
    { op: "putImageScanningConfiguration", fields: ["imageScanningConfiguration"] },
    {
      op: "putImageTagMutability",
      fields: ["imageTagMutability", "imageTagMutabilityExclusionFilters"],
      input: mutabilityInput,
    },
    {
      setting: "lifecyclePolicy",
      get: { op: "getLifecyclePolicy", at: "lifecyclePolicyText" },
      put: "putLifecyclePolicy",
      delete: "deleteLifecyclePolicy",
      unset: ["LifecyclePolicyNotFoundException"],
    },
    // Last, since the new policy may not allow the other writes.
    {
      setting: "policy",
      get: { op: "getRepositoryPolicy", at: "policyText" },
      put: "setRepositoryPolicy",
      delete: "deleteRepositoryPolicy",
      unset: ["RepositoryPolicyNotFoundException"],
    },
  ],
  async delete({ client }, id, { options }) {
    const force = isSet(options[FORCE_DELETE]);
    if (await unless(["RepositoryNotEmptyException"], client.deleteRepository({ ...id, force }))) return;
    throw new Unavailable(
      `Deletion is blocked: the repository holds images. To delete them too, set ecr.services.k8s.aws/${FORCE_DELETE}: "true". To keep them, set services.k8s.aws/deletion-policy: retain`,
      "NotEmpty",
    );
  },
  list: { op: "describeRepositories", with: { maxResults: 1000 }, at: "repositories", id: "repositoryName" },
});

function createInput(
  { registryId, repositoryName = "", imageTagMutabilityExclusionFilters: filters }: Spec,
  aws: Aws<ECR>,
): object {
  reachable(aws, { registryId: registryId || aws.account, repositoryName });
  return { registryId: undefined, imageTagMutabilityExclusionFilters: unlessEmpty(filters) };
}
