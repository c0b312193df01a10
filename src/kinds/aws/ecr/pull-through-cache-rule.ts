import type { CreatePullThroughCacheRuleRequest, ECR, PullThroughCacheRule } from "@aws-sdk/client-ecr";
import { type Aws, firstWhere, nameMatching, needed, paginate, uses } from "moorline";
import { reachable } from "./identity.ts";
import { ecr } from "./service.ts";

type Id = Record<"registryId" | "ecrRepositoryPrefix", string>;

export default ecr.resource<CreatePullThroughCacheRuleRequest, PullThroughCacheRule, keyof Id>("PullThroughCacheRule", {
  description: "A rule by which Amazon ECR caches the images of an upstream registry.",
  id: {
    fromSpec: (aws, { registryId, ecrRepositoryPrefix }) =>
      ecrRepositoryPrefix ? { registryId: registryId || aws.account, ecrRepositoryPrefix } : undefined,
    fromAdoption: (aws, { registryID, ecrRepositoryPrefix }) =>
      reachable(aws, {
        registryId: registryID || aws.account,
        ecrRepositoryPrefix: needed(ecrRepositoryPrefix, "ecrRepositoryPrefix"),
      }),
  },
  modelOnly: true,
  errors: {
    absent: ["PullThroughCacheRuleNotFoundException"],
    terminal: ["InvalidParameterException", "UnsupportedUpstreamRegistryException"],
  },
  fields: {
    ecrRepositoryPrefix: { normalize: withoutSlash },
    registryId: { description: "The registry's account, which must be the object's." },
    upstreamRepositoryPrefix: { default: "ROOT", normalize: withoutSlash },
    credentialArn: { dependsOn: uses("secretsmanager", "Secret", nameMatching(/^secret:(.+)-\w{6}$/)) },
    customRoleArn: { namesPrincipal: true },
  },

  create: {
    op: "createPullThroughCacheRule",
    uid: "createdAt",
    input: ({ registryId }, aws) => reachable(aws, { registryId: registryId || aws.account }),
  },
  async read(aws, id) {
    const rule = await findRule(aws, id);
    return rule && { arn: undefined, uid: rule.createdAt, spec: rule, status: rule };
  },
  update: [
    {
      fields: ["credentialArn", "customRoleArn"],
      // The call drops the roles that it is not sent, and ACK's spec has no field for the upstream one.
      async write(aws, id, { whole: { credentialArn, customRoleArn } }) {
        const upstreamRoleArn = (await findRule(aws, id))?.upstreamRoleArn;
        return aws.client.updatePullThroughCacheRule({ ...id, credentialArn, customRoleArn, upstreamRoleArn });
      },
    },
  ],
  delete: "deletePullThroughCacheRule",
  list: {
    op: "describePullThroughCacheRules",
    at: "pullThroughCacheRules",
    fields: ({ ecrRepositoryPrefix = "", registryId = "" }) => ({ ecrRepositoryPrefix, registryID: registryId }),
  },
});

function findRule(aws: Aws<ECR>, id: Id): Promise<PullThroughCacheRule | undefined> {
  const prefix = reachable(aws, id).ecrRepositoryPrefix;
  return firstWhere(
    paginate(aws.client, "describePullThroughCacheRules", { ecrRepositoryPrefixes: [prefix] }, "pullThroughCacheRules"),
    (rule) => withoutSlash(rule.ecrRepositoryPrefix) === withoutSlash(prefix),
  );
}

/** ECR assumes a slash at the end of a prefix. */
function withoutSlash(prefix: unknown): string {
  return String(prefix).replace(/\/$/, "");
}
