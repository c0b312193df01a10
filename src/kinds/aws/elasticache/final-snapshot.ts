import { type AwsDeletion, type AwsLeftover, finalSnapshots, type KindOption, type StringMap } from "moorline";

const snapshots = finalSnapshots({ noun: "cache" });

/** A cache in one of these states never had data. */
const NEVER_STARTED = /^(create|restore)[-_]failed$/i;

export const DELETION_OPTIONS: Record<string, KindOption> = snapshots.options;

const HOW_TO_SKIP =
  'To delete the cache with no snapshot, set the annotation elasticache.services.k8s.aws/skip-final-snapshot to "true"';

export const SNAPSHOT_REMEDIES: StringMap = {
  SnapshotFeatureNotSupportedFault: HOW_TO_SKIP,
  SnapshotQuotaExceededFault: HOW_TO_SKIP,
};

export function finalSnapshotOf(cache: string, options: StringMap, status = ""): string | undefined {
  return NEVER_STARTED.test(status) ? undefined : snapshots.nameFor(cache, options);
}

export function leftoverOfCache(
  cache: string,
  { options, status }: AwsDeletion<object, { Status?: string }>,
): AwsLeftover<{ KmsKeyId?: string }> | undefined {
  return NEVER_STARTED.test(status.Status ?? "") ? undefined : snapshots.leftoverOf(cache, options);
}
