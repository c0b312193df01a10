import type { Claim } from "../claim.ts";
import type { Observation } from "../observe.ts";
import { reviseIfExists } from "../policy.ts";
import type { Situation } from "../situation.ts";
import { effectivePolicy } from "../subject.ts";
import { decideAbsent } from "./absent.ts";
import { decideMatch } from "./match.ts";
import { confirm, decideOwned } from "./owned.ts";
import { awaitConfirmation, standingOf } from "./ownership.ts";
import { type Plan, stop } from "./plan.ts";
import { decideWatch, reportMissing } from "./watch.ts";

/** What to do for an object that is not being deleted. Pure. */
export function decide(situation: Situation, observation: Observation): Plan {
  const { subject, claim } = situation;
  const { found, rivals } = observation;
  if (effectivePolicy(subject.settings, claim) === "skip") {
    const plan = found ? decideWatch(situation, found) : stop(reportMissing(situation, observation));
    return { ...plan, claim: keptClaim(situation, observation) };
  }
  if (found === undefined) {
    return claim?.state === "watched"
      ? stop(reportMissing(situation, observation))
      : decideAbsent(situation, observation);
  }
  const standing = standingOf(situation, found, rivals);
  if (standing === "unconfirmed") return stop(awaitConfirmation(claim));
  return claim && standing === "ours"
    ? decideOwned(situation, observation, claim, found)
    : { ...decideMatch(situation, observation, found), provisional: true };
}

/**
 * Under `skip` an object keeps the claim that it had. It records an if-exists policy that the user has changed,
 * and the id that a search for its create has found, since the marks may not last.
 */
function keptClaim(situation: Situation, { found, rivals }: Observation): Claim | undefined {
  const { subject, claim } = situation;
  if (claim?.cluster !== subject.cluster) return undefined;
  const recorded = subject.storedClaim !== undefined || subject.mirroredClaim !== undefined;
  if (claim.state === "created") {
    const learnt = claim.id === undefined && found && standingOf(situation, found, rivals) === "ours";
    return learnt ? confirm(situation, claim, found) : claim;
  }
  const ifExists = reviseIfExists(claim.ifExists, subject.settings.ifExists);
  return recorded || ifExists.value === "skip" ? { ...claim, ifExists } : undefined;
}
