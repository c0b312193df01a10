import { randomBytes } from "node:crypto";
import type { KindOption } from "../../kind/kind.ts";
import type { StringMap } from "../../util/json.ts";
import { flagOption, isSet } from "./flags.ts";

const SKIP = "skip-final-snapshot";

export interface FinalSnapshotRules {
  /** What the options' descriptions call the resource, such as `database`. */
  noun: string;
  /** The option that names the snapshot. */
  nameOption?: string;
  /** The longest name that the service takes. A generated name is cut to fit. */
  maxName?: number;
}

/** The snapshot that a deletion keeps unless an annotation skips it. A name wins over skipping. */
export interface FinalSnapshots {
  options: Record<string, KindOption>;
  /**
   * The name for one attempt to delete, or nothing if the snapshot is skipped. Each attempt gets a new name, so that no
   * snapshot of a namesake or of a failed delete is in the way.
   */
  nameFor(resource: string, options: StringMap): string | undefined;
  /** For a kind's `leftoverOf`. The snapshot stays until somebody deletes it. */
  leftoverOf(resource: string, options: StringMap): { data: string; needs: "KmsKeyId" } | undefined;
}

export function finalSnapshots(rules: FinalSnapshotRules): FinalSnapshots {
  const { noun, nameOption = "final-snapshot-identifier", maxName = 255 } = rules;
  const skips = (options: StringMap): boolean => isSet(options[SKIP]) && !options[nameOption];
  return {
    options: {
      [SKIP]: flagOption(
        `Whether to delete the ${noun} with no final snapshot, unless one is named. The default is false.`,
      ),
      [nameOption]: {
        description: `The name of the final snapshot. The default is the ${noun}'s, with -final-, the date and a suffix.`,
        validate: (name) =>
          /^[a-z](-?[a-z0-9]){0,254}$/i.test(name) ? undefined : "letters, digits and single hyphens, from a letter on",
      },
    },
    nameFor: (resource, options) => (skips(options) ? undefined : options[nameOption] || freshName(resource, maxName)),
    leftoverOf: (resource, options) =>
      skips(options) ? undefined : { data: `the final snapshot of ${resource}`, needs: "KmsKeyId" },
  };
}

function freshName(resource: string, maxName: number): string {
  const suffix = `-final-${new Date().toISOString().slice(0, 10)}-${randomBytes(4).toString("hex")}`;
  return resource.slice(0, maxName - suffix.length).replace(/-$/, "") + suffix;
}
