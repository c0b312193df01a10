import { isUnreadable } from "../../kind/field.ts";
import { isEmpty } from "../../util/json.ts";
import { listSome } from "../../util/text.ts";
import type { FoundResource, Observation } from "../observe/observe.ts";
import { type Result, retryable, SYNCED, terminal } from "../result.ts";
import { type NormalPlan, wait } from "./actions.ts";
import { compareFields, specPaths } from "./differences.ts";
import { differingByDigest } from "./digests.ts";
import { fillFromResource, patchOf, withFill } from "./fill-spec.ts";
import type { PlanInput } from "./input.ts";
import { compareTags } from "./update.ts";
import { awaitCloud, awaitInputs, awaitUse } from "./waiting.ts";

/** Reports on a resource that this object may not write. */
export function planObserveOnly(input: PlanInput, found: FoundResource, why = "the policy is skip"): NormalPlan {
  const { settings, spec } = input.managed;
  const fill = settings.adoption === "fill" && isEmpty(spec) ? fillFromResource(input, found, false) : new Map();
  const filled = withFill(input, fill);
  const unclaimed = { managedPaths: [], state: "watched" as const };
  const comparison = compareFields(filled, unclaimed, found);
  const different = differingByDigest(filled, found.observedState);
  const diffs = [
    ...comparison.diffs.filter(({ desired }) => !isUnreadable(desired.field)),
    ...comparison.desiredFields
      .filter(({ path }) => different.includes(path))
      .map(({ path }) => ({ path, from: undefined, to: undefined })),
  ];
  const differences = [...diffs, ...(compareTags(filled, unclaimed, found, comparison)?.differences ?? [])];
  const differs = `The resource differs in ${listSome(specPaths(differences))}, and ${why}`;
  const read = differences.length > 0 ? { ...SYNCED, cause: differs } : SYNCED;
  return wait(
    awaitInputs(input.resolved.unknowns) ?? awaitCloud(found.observedState) ?? awaitUse(found.observedState) ?? read,
    {
      spec: patchOf(fill),
      shown: true,
      readError: found.unread[0]?.error,
      warnings: [...comparison.warnings, ...(differences.length > 0 ? [differs] : [])],
    },
  );
}

export function reportMissing({ kind, managed }: PlanInput, { looked }: Observation): Result {
  const cause = "The resource was not found, and the policy is skip";
  if (looked) return retryable("ResourceNotFound", cause, "Create it by other means, or change the policy");
  const remedy = `Name it in ${managed.vocabulary.adoptionFields}, with the keys ${kind.adoptionKeys.join(", ")}`;
  return terminal("NothingToWatch", cause, remedy);
}
