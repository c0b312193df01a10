import type {
  CacheParameterGroup,
  CreateCacheParameterGroupMessage,
  ElastiCache,
  Parameter,
  ParameterNameValue,
} from "@aws-sdk/client-elasticache";
import { type Aws, type AwsChange, differenceOf, ignoreCase, inBatches, listAll, unless } from "moorline";
import { readEvents, type WithEvents } from "./observed.ts";
import { lowerCase } from "./rules.ts";
import { elasticache } from "./service.ts";

interface Spec extends CreateCacheParameterGroupMessage {
  /** The parameters that differ from the engine's defaults. One without a value has its default. */
  ParameterNameValues?: ParameterNameValue[];
}

interface Status extends CacheParameterGroup, WithEvents {
  /** All parameters of the group, with their values. */
  Parameters?: Parameter[];
}

type Id = { CacheParameterGroupName: string };

const NOT_FOUND = ["CacheParameterGroupNotFoundFault"];
const MAX_IN_A_CALL = 20;

/** ElastiCache cannot reset the first parameter. Setting the second, here to its default, replaces it. */
const RESERVED_BYTES = "reserved-memory";
const RESERVED_PERCENT = { ParameterName: "reserved-memory-percent", ParameterValue: "25" };

export default elasticache.resource<Spec, Status, "CacheParameterGroupName">("CacheParameterGroup", {
  description: "Settings of a cache engine, for the clusters that name the group.",
  id: { key: "CacheParameterGroupName", parse: ignoreCase },
  arn: "parametergroup:{CacheParameterGroupName}",
  errors: { absent: NOT_FOUND },
  fields: {
    CacheParameterGroupFamily: lowerCase,
    CacheParameterGroupName: lowerCase,
    ParameterNameValues: { unordered: true },
  },

  create: "createCacheParameterGroup",
  read: {
    op: "describeCacheParameterGroups",
    at: "CacheParameterGroups",
    async map(_group, { client }, id) {
      const Parameters = await listAll(client, "describeCacheParameters", id, "Parameters");
      return {
        spec: { ParameterNameValues: Parameters.filter(({ Source }) => Source === "user") },
        status: { Parameters, ...(await readEvents(client, "cache-parameter-group", id.CacheParameterGroupName)) },
      };
    },
  },
  // ElastiCache does not show a value as the user's if the parameter has it anyway.
  async resolveNames({ client }, { CacheParameterGroupName: name, ParameterNameValues: declared }) {
    if (!name || !declared?.length) return {};
    const id = { CacheParameterGroupName: ignoreCase(name) };
    const all = (await unless(NOT_FOUND, listAll(client, "describeCacheParameters", id, "Parameters"))) ?? [];
    const defaults = all.filter(({ Source }) => Source !== "user");
    const valued = declared.filter(({ ParameterValue }) => ParameterValue);
    return { ParameterNameValues: differenceOf(valued, defaults, pairOf).added };
  },
  update: [{ fields: ["ParameterNameValues"], write: writeParameters }],
  delete: "deleteCacheParameterGroup",
  list: { op: "describeCacheParameterGroups", at: "CacheParameterGroups", managedBy: { AWS: /^default\./ } },
});

function nameOf({ ParameterName }: ParameterNameValue): string | undefined {
  return ParameterName;
}

function pairOf({ ParameterName, ParameterValue }: ParameterNameValue): unknown {
  return [ParameterName, ParameterValue];
}

/** Resets come first, since parameters may exclude each other. */
async function writeParameters({ client }: Aws<ElastiCache>, id: Id, change: AwsChange<Spec>): Promise<void> {
  const [wanted = [], present] = [change.whole.ParameterNameValues, change.observed.ParameterNameValues];
  const removed = differenceOf(wanted, present, nameOf).removed.map(nameOf);
  const resets = removed.filter((name) => name !== RESERVED_BYTES).map((ParameterName) => ({ ParameterName }));
  const { added } = differenceOf(wanted, present, pairOf);
  if (removed.includes(RESERVED_BYTES) && !wanted.map(nameOf).includes(RESERVED_PERCENT.ParameterName))
    added.push(RESERVED_PERCENT);
  for (const ParameterNameValues of inBatches(resets, MAX_IN_A_CALL))
    await client.resetCacheParameterGroup({ ...id, ResetAllParameters: false, ParameterNameValues });
  for (const ParameterNameValues of inBatches(added, MAX_IN_A_CALL))
    await client.modifyCacheParameterGroup({ ...id, ParameterNameValues });
}
