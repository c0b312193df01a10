import type { CreateSpaceRequest, DescribeSpaceResponse } from "@aws-sdk/client-sagemaker";
import { named, STUDIO_STATE } from "./rules.ts";
import { sagemaker } from "./service.ts";
import { overLive } from "./updates.ts";

export default sagemaker.resource<CreateSpaceRequest, DescribeSpaceResponse, "DomainId" | "SpaceName">("Space", {
  description: "A space of a SageMaker domain: the storage and settings of a Studio application.",
  id: named("DomainId", "SpaceName"),
  lasting: true,

  create: "createSpace",
  read: { op: "describeSpace", arn: "SpaceArn", uid: "CreationTime", state: STUDIO_STATE },
  update: [
    { op: "updateSpace", fields: ["SpaceDisplayName"], blocks: true },
    {
      fields: ["SpaceSettings"],
      async write({ client }, id, { whole, observed }) {
        const live = await client.describeSpace(id);
        const SpaceSettings = overLive(live.SpaceSettings, observed.SpaceSettings, whole.SpaceSettings);
        return client.updateSpace({ ...id, SpaceSettings });
      },
      blocks: true,
    },
  ],
  delete: "deleteSpace",
  list: { op: "listSpaces", at: "Spaces" },
});
