import { randomBytes } from "node:crypto";
import type { Cluster } from "@aws-sdk/client-memorydb";
import { type AwsDeletion, flagOption, isSet, type KindOption } from "moorline";

const SKIP = "skip-final-snapshot";
const NAME = "final-snapshot-identifier";

export const DELETION_OPTIONS: Record<string, KindOption> = {
  [SKIP]: flagOption(
    "Whether to delete the cluster with no final snapshot, unless one is named. The default is false.",
  ),
  [NAME]: {
    description: "The name of the final snapshot. The default is the cluster's, with -final-, the date and a suffix.",
    validate: (name) =>
      /^[a-z](-?[a-z0-9]){0,254}$/i.test(name) ? undefined : "letters, digits and single hyphens, from a letter on",
  },
};

/** A cluster whose create failed never had data. Each attempt gets a new name, so that no earlier snapshot is in the way. */
export function finalSnapshotOf(
  cluster: string,
  { options, status }: AwsDeletion<object, Cluster>,
): string | undefined {
  if (status.Status === "create-failed" || (isSet(options[SKIP]) && !options[NAME])) return undefined;
  return options[NAME] || `${cluster}-final-${new Date().toISOString().slice(0, 10)}-${randomBytes(4).toString("hex")}`;
}
