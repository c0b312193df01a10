import { randomBytes } from "node:crypto";
import { type AwsDeletion, type AwsLeftover, flagOption, isSet, type KindOption, type StringMap } from "moorline";

const SKIP = "skip-final-snapshot";
const NAME = "final-snapshot-identifier";

/** A cache in one of these states never had data. */
const NEVER_STARTED = /^(create|restore)[-_]failed$/i;

export const DELETION_OPTIONS: Record<string, KindOption> = {
  [SKIP]: flagOption("Whether to delete the cache with no final snapshot, unless one is named. The default is false."),
  [NAME]: {
    description: "The name of the final snapshot. The default is the cache's, with -final-, the date and a suffix.",
    validate: (name) =>
      /^[a-z](-?[a-z0-9]){0,254}$/i.test(name) ? undefined : "letters, digits and single hyphens, from a letter on",
  },
};

const HOW_TO_SKIP = `To delete the cache with no snapshot, set the annotation elasticache.services.k8s.aws/${SKIP} to "true"`;

export const SNAPSHOT_REMEDIES: StringMap = {
  SnapshotFeatureNotSupportedFault: HOW_TO_SKIP,
  SnapshotQuotaExceededFault: HOW_TO_SKIP,
};

/** Each attempt gets a new name, so that no snapshot of a namesake or of a failed delete is in the way. */
export function finalSnapshotOf(cache: string, options: StringMap, status = ""): string | undefined {
  if (NEVER_STARTED.test(status) || (isSet(options[SKIP]) && !options[NAME])) return undefined;
  return options[NAME] || `${cache}-final-${new Date().toISOString().slice(0, 10)}-${randomBytes(4).toString("hex")}`;
}

export function leftoverOfCache(
  cache: string,
  { options, status }: AwsDeletion<object, { Status?: string }>,
): AwsLeftover<{ KmsKeyId?: string }> | undefined {
  if (finalSnapshotOf(cache, options, status.Status) === undefined) return undefined;
  return { data: `the final snapshot of ${cache}`, needs: "KmsKeyId" };
}
