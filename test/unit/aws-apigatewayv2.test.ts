import { expect, test } from "vitest";
import { scripted } from "../support/scripted-aws.ts";

test.each([
  ["Deployment attempt failed: Unable to deploy API because no routes exist in this API", true],
  ["Successfully deployed stage with deployment ID 'abc123'", false],
])("a stage's message %j is an advisory: %s", async (LastDeploymentStatusMessage, isShown) => {
  const { kind, api } = scripted("apigatewayv2/Stage", {
    getStage: () => ({ AutoDeploy: true, LastDeploymentStatusMessage }),
  });
  const { state, note } = await kind.read(api, { ApiId: "api", StageName: "$default" });
  expect([state, note]).toEqual(["ready", isShown ? LastDeploymentStatusMessage : undefined]);
});

test("another truststore does not get the version of the last", async () => {
  const { kind, api, sent } = scripted("apigatewayv2/DomainName", {});
  const specOf = (mutualTLSAuthentication: Record<string, string>) => ({
    domainNameConfigurations: [{ certificateARN: "certificate" }],
    mutualTLSAuthentication,
  });
  const observed = specOf({ truststoreURI: "s3://trust/old.pem", truststoreVersion: "1" });
  const declared = specOf({ truststoreURI: "s3://trust/new.pem" });
  const whole = specOf({ ...observed.mutualTLSAuthentication, ...declared.mutualTLSAuthentication });
  const change = { changed: whole, whole, declared, observed, options: {} };
  await kind.updateGroups[0].write(api, { DomainName: "api.example.com" }, change);
  expect(sent("updateDomainName")[0].MutualTlsAuthentication).toEqual({ TruststoreUri: "s3://trust/new.pem" });
});

test("a status code whose mappings were removed is no difference", async () => {
  const kept = { 500: { "overwrite:statuscode": "403" } };
  const { imported } = scripted("apigatewayv2/Integration", {
    getIntegration: () => ({ ResponseParameters: { ...kept, 404: {} } }),
  });
  expect((await imported({ ApiId: "api", IntegrationId: "1" })).responseParameters).toEqual(kept);
});
