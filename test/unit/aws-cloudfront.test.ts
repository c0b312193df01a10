import { expect, test } from "vitest";
import { adopting } from "../support/annotations.ts";
import { scripted } from "../support/scripted-aws.ts";

const Id = "E1";

/** A distribution that stores what it is sent. */
function distributionWith(config: object) {
  let DistributionConfig = { Enabled: true, Comment: "", ...config };
  const tags = [];
  const distribution = scripted("cloudfront/Distribution", {
    listTagsForResource: () => ({ Tags: { Items: tags } }),
    tagResource: ({ Tags }) => void tags.push(...Tags.Items),
    getDistribution: () => ({ Distribution: { Id, Status: "Deployed", DistributionConfig } }),
    updateDistribution({ DistributionConfig: sent }) {
      DistributionConfig = sent;
      return {};
    },
  });
  const adopt = async () => {
    const object = distribution.objectOf({}, adopting({ id: Id }));
    await object.settle();
    return (edit: object) => {
      object.declare({ distributionConfig: { enabled: true, ...edit } });
      return object.settle();
    };
  };
  return { ...distribution, adopt };
}

const ViewerCertificate = { ACMCertificateArn: "old", Certificate: "old", CertificateSource: "acm" };

test("an imported distribution names its certificate once", async () => {
  const { distributionConfig } = await distributionWith({ ViewerCertificate }).imported({ Id });
  expect(Object(distributionConfig).viewerCertificate).toEqual({ acmCertificateARN: "old" });
});

test("two certificates are not sent", async () => {
  const { adopt, sent } = distributionWith({ ViewerCertificate });
  const apply = await adopt();
  const result = await apply({ viewerCertificate: { acmCertificateARN: "new", certificate: "old" } });
  expect([result.state, sent("updateDistribution")]).toEqual(["terminal", []]);
});

test("a function that is read without a comment is written with an empty one", async () => {
  const FunctionConfig = { Runtime: "cloudfront-js-2.0" };
  const { write, sent } = scripted("cloudfront/Function", {
    describeFunction: () => ({ FunctionSummary: { FunctionConfig } }),
  });
  await write({ Name: "edge" }, { functionCode: "e30=" }, { functionConfig: { runtime: FunctionConfig.Runtime } });
  expect(sent("updateFunction")).toMatchObject([{ FunctionConfig: { ...FunctionConfig, Comment: "" } }]);
});
