import type { DomainStatus, OpenSearch, UpdateDomainConfigRequest } from "@aws-sdk/client-opensearch";
import { type Aws, filterEntries, toTagList } from "moorline";
import { opensearchservice } from "../service.ts";
import { changeBegun, isUnderWay, stateOf, upgradeBegun } from "./progress.ts";
import { autoTuneOf, configOf, createRequestOf } from "./requests.ts";
import { fields, type Id, type Spec } from "./spec.ts";

/** The one advanced option that an upgrade takes. */
const COMPATIBILITY = "override_main_response_version";

export default opensearchservice.resource<Spec, DomainStatus, Id>("Domain", {
  description: "An Amazon OpenSearch Service domain: a managed cluster of OpenSearch or Elasticsearch.",
  id: "DomainName",
  arn: "domain/{DomainName}",
  lasting: true,
  createIsUpsert: true,
  fields,

  create: ({ client }, spec, { tags }) =>
    client.createDomain({ ...createRequestOf(spec), DomainName: spec.DomainName, TagList: toTagList(tags) }),
  read: {
    op: "describeDomain",
    at: "DomainStatus",
    state: stateOf,
    map: ({ LogPublishingOptions = {} }) => ({
      spec: { LogPublishingOptions: filterEntries(LogPublishingOptions, (_type, log) => log.Enabled !== false) },
    }),
  },
  update: [
    // The upgrade is first, since new settings may need the new version.
    {
      fields: ["EngineVersion"],
      blocks: true,
      async write({ client }, id, { changed: { EngineVersion = "" }, declared }) {
        const compatibility = declared.AdvancedOptions?.[COMPATIBILITY];
        const AdvancedOptions = compatibility ? { [COMPATIBILITY]: compatibility } : undefined;
        await client.upgradeDomain({ ...id, TargetVersion: EngineVersion, AdvancedOptions });
        return upgradeBegun(id.DomainName, EngineVersion);
      },
    },
    // One call has all settings, since each call may set off a blue/green deployment.
    { fields: "others", blocks: true, write: (aws, id, change) => configure(aws, id, configOf(change)) },
    {
      fields: ["AutoTuneOptions"],
      blocks: true,
      read: async ({ client }, id) => ({
        AutoTuneOptions: (await client.describeDomainConfig(id)).DomainConfig?.AutoTuneOptions?.Options,
      }),
      write: (aws, id, change) => configure(aws, id, autoTuneOf(change)),
    },
  ],
  async isRunning({ client }, { update = {} }) {
    const { DomainStatus } = await client.describeDomain({ DomainName: update.name });
    return DomainStatus !== undefined && isUnderWay(update, DomainStatus);
  },
  delete: "deleteDomain",
  list: { op: "listDomainNames", at: "DomainNames" },
});

async function configure(
  { client }: Aws<OpenSearch>,
  id: Id,
  config: Partial<UpdateDomainConfigRequest>,
): Promise<unknown> {
  const { DomainConfig } = await client.updateDomainConfig({ ...config, ...id });
  return changeBegun(id.DomainName, DomainConfig?.ChangeProgressDetails?.ChangeId);
}
