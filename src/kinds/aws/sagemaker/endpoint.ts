import type { CreateEndpointInput, DescribeEndpointOutput } from "@aws-sdk/client-sagemaker";
import { unless, uses } from "moorline";
import { named } from "./rules.ts";
import { invalid, sagemaker } from "./service.ts";
import { isRollingOut, rollout } from "./updates.ts";

const ABSENT = invalid("Could not find endpoint (?!configuration)");

export default sagemaker.resource<CreateEndpointInput, DescribeEndpointOutput, "EndpointName">("Endpoint", {
  description: "A SageMaker endpoint, which serves a model's predictions.",
  id: named("EndpointName"),
  errors: { absent: [ABSENT] },
  fields: {
    // SageMaker takes it only together with another configuration.
    DeploymentConfig: { writeOnly: "request-only" },
    EndpointConfigName: { dependsOn: uses("sagemaker", "EndpointConfig") },
  },

  create: "createEndpoint",
  read: {
    op: "describeEndpoint",
    arn: "EndpointArn",
    uid: "CreationTime",
    state: {
      at: "EndpointStatus",
      reason: "FailureReason",
      ready: ["InService"],
      failed: ["Failed", "OutOfService", "UpdateRollbackFailed"],
      deleting: ["Deleting"],
    },
  },
  update: [
    {
      fields: ["EndpointConfigName"],
      async write({ client }, id, { whole: { EndpointConfigName }, declared: { DeploymentConfig }, observed }) {
        // The variants keep the instance counts and weights that scaling has given them.
        await client.updateEndpoint({ ...id, EndpointConfigName, DeploymentConfig, RetainAllVariantProperties: true });
        return rollout(id.EndpointName, observed.EndpointConfigName);
      },
    },
  ],
  async isRunning({ client }, { update = {} }) {
    const live = await unless(ABSENT, client.describeEndpoint({ EndpointName: update.name }));
    return isRollingOut(update, {
      status: live?.EndpointStatus,
      reason: live?.FailureReason,
      deployed: live?.EndpointConfigName,
    });
  },
  delete: "deleteEndpoint",
  list: { op: "listEndpoints", at: "Endpoints" },
});
