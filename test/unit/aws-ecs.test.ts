import { expect, test } from "vitest";
import { maskSpec } from "../../src/engine/observe/sensitive.ts";
import { scripted } from "../support/scripted-aws.ts";

const ID = { cluster: "shop", serviceName: "web" };

const serviceWith = (members: object) =>
  scripted("ecs/Service", { describeServices: () => ({ services: [{ ...ID, status: "ACTIVE", ...members }] }) });

test("the token of Service Connect's log driver is not shown", async () => {
  const logConfiguration = { logDriver: "splunk", options: { "splunk-token": "hunter2" } };
  const serviceConnectConfiguration = { enabled: true, logConfiguration };
  const { kind, api } = serviceWith({ deployments: [{ status: "PRIMARY", serviceConnectConfiguration }] });
  const { spec, status } = await kind.read(api, ID);
  expect(JSON.stringify(spec)).toContain("hunter2");
  expect(JSON.stringify([status, maskSpec(kind.fields, spec, {})])).not.toContain("hunter2");
});

test("the target group to which CodeDeploy has moved a service is left", async () => {
  const { objectOf, writes } = serviceWith({
    deploymentController: { type: "CODE_DEPLOY" },
    loadBalancers: [{ targetGroupArn: "green" }],
  });
  const spec = { name: "web", cluster: "shop", loadBalancers: [{ targetGroupARN: "blue" }] };
  await objectOf(spec, { "services.k8s.aws/adoption-policy": "adopt-or-create" }).settle();
  expect(writes().map(([operation]) => operation)).toEqual(["tagResource"]);
});
