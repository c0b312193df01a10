import type { CreateDistributionRequest, Distribution, GetDistributionResult } from "@aws-sdk/client-cloudfront";
import { unless, withUnknownMembers, writeResult } from "moorline";
import { counted, ITEMS } from "./config.ts";
import { completed } from "./distribution-config.ts";
import { distributionRules } from "./distribution-fields.ts";
import { assertNoTenants, cloudfront, deploying, tagsOf, wrappedTags } from "./service.ts";

type Status = Distribution & GetDistributionResult;

const absent = ["NoSuchDistribution"];

export default cloudfront.resource<CreateDistributionRequest, Status, "Id">("Distribution", {
  description: "A CloudFront distribution, which serves the content of its origins from edge locations.",
  id: { assigned: "Id", scan: {} },
  arn: "distribution/{Id}",
  errors: { absent },
  fields: { DistributionConfig: { members: distributionRules } },
  statusCopies: { CallerReference: { from: "DistributionConfig.CallerReference" } },
  tags: tagsOf("distribution"),

  async create({ client }, { DistributionConfig: declared }, { tags, token }) {
    const DistributionConfig =
      declared && counted({ ...declared, Comment: declared.Comment ?? "", CallerReference: token });
    const { Distribution } = await client.createDistributionWithTags({
      DistributionConfigWithTags: { DistributionConfig, ...wrappedTags(tags) },
    });
    return writeResult({ id: { Id: Distribution?.Id } });
  },
  read: {
    op: "getDistribution",
    state: { at: "Distribution.Status", ready: ["Deployed"] },
    map: ({ Distribution }) => ({ spec: Distribution, status: Distribution }),
  },
  update: [
    {
      fields: ["DistributionConfig"],
      async write({ client }, id, { whole, declared, observed }) {
        const { Distribution, ETag } = await client.getDistribution(id);
        const live = Distribution?.DistributionConfig;
        const config = withUnknownMembers(whole.DistributionConfig, observed.DistributionConfig, live, ITEMS);
        const DistributionConfig = config && counted(completed(config, declared.DistributionConfig, live));
        return client.updateDistribution({ ...id, IfMatch: ETag, DistributionConfig });
      },
    },
  ],
  async delete({ client }, { Id }) {
    const { Distribution, ETag: IfMatch } = await client.getDistribution({ Id });
    const config = Distribution?.DistributionConfig;
    if (config?.Enabled) {
      if (config.ConnectionMode === "tenant-only") await assertNoTenants(client, "DistributionId", Id);
      await client.updateDistribution({ Id, IfMatch, DistributionConfig: { ...config, Enabled: false } });
      return deploying(Id);
    }
    return Distribution?.Status === "InProgress" ? deploying(Id) : client.deleteDistribution({ Id, IfMatch });
  },
  isRunning: async ({ client }, { task }) =>
    (await unless(absent, client.getDistribution({ Id: task })))?.Distribution?.Status === "InProgress",
  list: { op: "listDistributions", at: "DistributionList.Items" },
});
