import type { DomainStatus } from "@aws-sdk/client-opensearch";
import { expect, test } from "vitest";
import { isUnderWay, stateOf } from "../../src/kinds/aws/opensearchservice/domain/progress.ts";
import type { JsonObject } from "../../src/util/json.ts";
import { scripted } from "../support/scripted-aws.ts";

const domain = (members: object) =>
  ({ Endpoint: "search", EngineVersion: "OpenSearch_2.17", ...members }) as DomainStatus;
const changed = (ConfigChangeStatus: string) => ({ ChangeProgressDetails: { ChangeId: "c", ConfigChangeStatus } });

test.each([
  [{}, "ready"],
  [{ Endpoint: undefined }, "busy"],
  [{ UpgradeProcessing: true }, "busy"],
  [{ Deleted: true, Processing: true }, "deleting"],
  [{ DomainProcessingStatus: "Isolated" }, "failed"],
  [{ DomainProcessingStatus: "Modifying", ...changed("ValidationFailed") }, "failed"],
])("a domain with %j is %s", (members, state) => {
  expect(stateOf(domain(members)).state).toBe(state);
});

test("a change is followed through its validation, which may fail it", () => {
  expect(isUnderWay({ change: "c" }, domain(changed("Validating")))).toBe(true);
  expect(isUnderWay({ change: "c" }, domain(changed("Completed")))).toBe(false);
  expect(() => isUnderWay({ change: "c" }, domain(changed("ValidationFailed")))).toThrow("ValidationFailed");
});

test("an upgrade has failed if the domain is idle and has the old version", () => {
  const upgrade = { version: "OpenSearch_2.19", until: "2020-01-01T00:00:00Z" };
  expect(isUnderWay(upgrade, domain({ UpgradeProcessing: true }))).toBe(true);
  expect(() => isUnderWay(upgrade, domain({}))).toThrow("still has OpenSearch_2.17");
});

test("the audit log stays on until it is declared as off", async () => {
  const log = { Enabled: true, CloudWatchLogsLogGroupArn: "arn:aws:logs:us-west-2:123456789012:log-group:search" };
  const live = domain({ DomainName: "search", LogPublishingOptions: { AUDIT_LOGS: log, SEARCH_SLOW_LOGS: log } });
  const { objectOf, sent } = scripted("opensearchservice/Domain", { describeDomain: () => ({ DomainStatus: live }) });
  const logsSentFor = async (logPublishingOptions: JsonObject) => {
    const adopt = { "services.k8s.aws/adoption-policy": "adopt-or-create" };
    await objectOf({ name: "search", logPublishingOptions }, adopt).settle();
    return sent("updateDomainConfig").at(-1).LogPublishingOptions;
  };
  expect(await logsSentFor({ SEARCH_SLOW_LOGS: { enabled: false } })).toMatchObject({
    AUDIT_LOGS: log,
    SEARCH_SLOW_LOGS: { Enabled: false },
  });
  expect(await logsSentFor({ AUDIT_LOGS: { enabled: false } })).toMatchObject({ AUDIT_LOGS: { Enabled: false } });
});
