import type { Destination, ReplicationRule, ReplicationRuleFilter } from "@aws-sdk/client-s3";
import { configuration, type Part } from "./part.ts";

export const replication: Part = configuration("Replication", {
  absent: ["ReplicationConfigurationNotFoundError"],
  get: async (s3, target) => (await s3.getBucketReplication(target)).ReplicationConfiguration,
  keep: (wanted, { Rules: present = [] }) => ({
    ...wanted,
    Rules: wanted.Rules?.map((rule) =>
      keepUnnamed(
        rule,
        present.find((other) => isSameRule(rule, other)),
      ),
    ),
  }),
  put: (s3, target, ReplicationConfiguration) =>
    ReplicationConfiguration.Rules?.length
      ? s3.putBucketReplication({ ...target, ReplicationConfiguration })
      : s3.deleteBucketReplication(target),
});

/** No two rules with filters have the same priority. */
function isSameRule(wanted: ReplicationRule, present: ReplicationRule): boolean {
  return wanted.ID ? wanted.ID === present.ID : wanted.Priority === present.Priority;
}

/** The spec has no field for the objects that a rule excludes, nor for the use of the source's key. */
function keepUnnamed(wanted: ReplicationRule, present: ReplicationRule | undefined): ReplicationRule {
  const { Filter, Destination } = wanted;
  return {
    ...wanted,
    Filter: Filter && keepExclusions(Filter, present?.Filter),
    Destination: Destination && keepSourceKey(Destination, present?.Destination),
  };
}

function keepExclusions(
  wanted: ReplicationRuleFilter,
  present: ReplicationRuleFilter | undefined,
): ReplicationRuleFilter {
  const Not = present?.Not ?? present?.And?.Not;
  if (Not === undefined) return wanted;
  const { Prefix, Tag, And } = wanted;
  return Prefix || Tag || And ? { And: { Prefix, Tags: Tag && [Tag], ...And, Not } } : { Not };
}

function keepSourceKey(wanted: Destination, present: Destination | undefined): Destination {
  const { UseSourceMultiRegionKey } = present?.EncryptionConfiguration ?? {};
  return UseSourceMultiRegionKey
    ? { ...wanted, EncryptionConfiguration: { ...wanted.EncryptionConfiguration, UseSourceMultiRegionKey } }
    : wanted;
}
