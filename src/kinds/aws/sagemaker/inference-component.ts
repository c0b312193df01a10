import type {
  CreateInferenceComponentInput,
  DescribeInferenceComponentOutput,
  InferenceComponentSpecification,
} from "@aws-sdk/client-sagemaker";
import { unless } from "moorline";
import { named, SECRETS, USES_MODEL } from "./rules.ts";
import { invalid, sagemaker } from "./service.ts";
import { isRollingOut, overLive, rollout } from "./updates.ts";

const ABSENT = invalid("Could not find inference component");

export default sagemaker.resource<
  CreateInferenceComponentInput,
  DescribeInferenceComponentOutput,
  "InferenceComponentName"
>("InferenceComponent", {
  description: "A model that is deployed to a SageMaker endpoint, with its share of the endpoint's instances.",
  id: named("InferenceComponentName"),
  errors: { absent: [ABSENT] },
  fields: { "Specification.Container.Environment": SECRETS, "Specification.ModelName": USES_MODEL },

  create: "createInferenceComponent",
  read: {
    op: "describeInferenceComponent",
    arn: "InferenceComponentArn",
    uid: "CreationTime",
    state: {
      at: "InferenceComponentStatus",
      reason: "FailureReason",
      ready: ["InService"],
      failed: ["Failed"],
      deleting: ["Deleting"],
    },
    map: (live) => ({
      spec: {
        Specification: specificationOf(live),
        RuntimeConfig: { CopyCount: live.RuntimeConfig?.DesiredCopyCount },
      },
    }),
  },
  update: [
    {
      fields: ["Specification"],
      async write({ client }, id, { whole, declared, observed }) {
        const before = specificationOf(await client.describeInferenceComponent(id));
        const Specification = { ...overLive(before, observed.Specification, whole.Specification) };
        // A read shows a model's container too, but a write takes only one of the two.
        if (declared.Specification?.Container && !declared.Specification.ModelName) Specification.ModelName = undefined;
        if (Specification.ModelName && !declared.Specification?.Container) Specification.Container = undefined;
        await client.updateInferenceComponent({ ...id, Specification });
        return rollout(id.InferenceComponentName, before);
      },
    },
    {
      op: "updateInferenceComponentRuntimeConfig",
      fields: ["RuntimeConfig"],
      input: ({ whole }) => ({ DesiredRuntimeConfig: whole.RuntimeConfig }),
      blocks: true,
    },
  ],
  async isRunning({ client }, { update = {} }) {
    const live = await unless(ABSENT, client.describeInferenceComponent({ InferenceComponentName: update.name }));
    return isRollingOut(update, {
      status: live?.InferenceComponentStatus,
      reason: live?.FailureReason,
      deployed: live && specificationOf(live),
    });
  },
  delete: "deleteInferenceComponent",
  list: { op: "listInferenceComponents", at: "InferenceComponents" },
});

function specificationOf({
  Specification: shown,
}: DescribeInferenceComponentOutput): InferenceComponentSpecification | undefined {
  if (!shown?.Container) return shown;
  const { DeployedImage, ...container } = shown.Container;
  return { ...shown, Container: { ...container, Image: DeployedImage?.SpecifiedImage } };
}
