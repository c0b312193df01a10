import { canonical, type Fields, filterEntries, getPath, sameJson, withPath } from "../../support/json.ts";
import { digest, listSome } from "../../support/text.ts";
import type { Claim } from "../claim.ts";
import { declaredPaths } from "../desired.ts";
import { leavesOf, rootOf } from "../field.ts";
import { type Creation, describeId } from "../kind.ts";
import type { Observation } from "../observe.ts";
import { formatOwner } from "../owner.ts";
import type { Notice } from "../ports.ts";
import { absenceTrustedAt, isCreateAwaited, type Situation } from "../situation.ts";
import { claimantOf, hasInheritedFinalizer } from "../subject.ts";
import { desiredTags } from "../tags.ts";
import { missingFields } from "../validate.ts";
import { blocked, retryable, terminal, type Verdict, working } from "../verdict.ts";
import { findOtherOwner, findTwin, nextClaimTime } from "./ownership.ts";
import { type Plan, stop } from "./plan.ts";
import { awaitInputs } from "./waiting.ts";

/** Nothing was found: create it, or say why not. */
export function decideAbsent(situation: Situation, observation: Observation): Plan {
  const obstacle =
    checkEarlierAttempt(situation, observation) ??
    checkAdoption(situation, observation) ??
    checkLoss(situation) ??
    awaitInputs(situation.inputs.unknowns.filter((unknown) => unknown.delaysCreate)) ??
    checkRequired(situation) ??
    checkOtherOwner(situation, observation);
  return obstacle ? stop(obstacle, { claim: spendLeave(situation) }) : planCreate(situation, observation);
}

function checkOtherOwner(situation: Situation, observation: Observation): Verdict | undefined {
  const otherOwner = findOtherOwner(situation, observation);
  const twin = otherOwner && findTwin(situation, observation);
  return twin
    ? working("AwaitingResource", `${twin.kind} ${twin.namespace}/${twin.name} has yet to create it`)
    : otherOwner;
}

/** Once the user withdraws the leave to create again, giving it anew covers a new attempt. */
function spendLeave({ claim, subject }: Situation): Claim | undefined {
  return claim?.recreated && !subject.settings.recreate ? { ...claim, recreated: undefined } : undefined;
}

/** A create that may have succeeded is repeated only where that cannot make a second resource. */
function checkEarlierAttempt(situation: Situation, observation: Observation): Verdict | undefined {
  const { kind, claim, subject, askedAt } = situation;
  if (claim === undefined) return undefined;
  if (isCreateAwaited(situation)) return working("AwaitingResource", "The resource is not visible yet");
  const until = absenceTrustedAt(kind, claim);
  if (claim.stage === "attempted" && isRepeatable(situation, claim, observation)) return undefined;
  if (askedAt < until && !(claim.stage === "attempted" && kind.lostCreate === "ask")) {
    const cause =
      claim.stage === "done"
        ? "The resource is not visible yet"
        : "A create had no clear outcome; looking for what it made";
    return working("AwaitingResource", cause, until);
  }
  if (subject.settings.recreate && !claim.recreated) return undefined;
  const { recreate } = subject.vocabulary;
  const remedy = `If not, set ${recreate}${claim.recreated ? " (remove it first, as it has been used)" : ""}`;
  return askAboutAttempt(situation, observation, remedy);
}

function isRepeatable({ kind }: Situation, claim: Claim, { expectedId }: Observation): boolean {
  return kind.lostCreate === "token" || (kind.lostCreate === "key" && sameJson(claim.id, expectedId));
}

/** Where looking cannot settle a create of unknown outcome, only the user can. */
export function askAboutAttempt(
  { kind, claim, subject }: Situation,
  { unreadable }: Observation,
  otherwise: string,
): Verdict | undefined {
  if (claim?.stage !== "attempted") return undefined;
  const metNewUnreadable = unreadable.length > 0 && !sameJson(summarize(unreadable), claim.unreadable);
  if (kind.lostCreate !== "ask" && !(kind.lostCreate === "tag" && metNewUnreadable)) return undefined;
  const why =
    kind.lostCreate === "ask" ? "this kind has no way to look for it" : `${listSome(unreadable)} cannot be read`;
  const remedy = `If the resource exists, name it in ${subject.vocabulary.adoptionFields} (${kind.adoptionKeys.join(", ")}). ${otherwise}`;
  return blocked("CreateUnknown", `A create had no clear outcome, and ${why}`, remedy);
}

function summarize(unreadable: string[]): Claim["unreadable"] {
  return unreadable.length === 0
    ? undefined
    : { count: unreadable.length, digest: digest(canonical(unreadable.toSorted())) };
}

function checkAdoption({ kind, subject, claim }: Situation, { looked }: Observation): Verdict | undefined {
  const { settings, vocabulary } = subject;
  const nameIt = `Name the resource in ${vocabulary.adoptionFields}, with the keys ${kind.adoptionKeys.join(", ")}`;
  if (settings.adoption === "wait" || settings.adoption === "fill") {
    if (!looked) return terminal("NothingToAdopt", "There is no way to look for the resource to adopt", nameIt);
    return retryable(
      "ResourceNotFound",
      "The resource to adopt was not found",
      `Check its name, or set ${vocabulary.adopt} to create it`,
    );
  }
  if (claim || kind.lostCreate === "key" || !hasInheritedFinalizer(subject) || settings.recreate) return undefined;
  const cause = "The object has a finalizer but no record of its resource, so one may exist";
  return terminal("ResourceUnknown", cause, `${nameIt}. To create a new one, set ${vocabulary.recreate}`);
}

function lostResource({ claim }: Situation): string | undefined {
  return claim?.id && (claim.stage === "done" || claim.stage === "seen") ? describeId(claim.id) : undefined;
}

function checkLoss(situation: Situation): Verdict | undefined {
  const { kind, subject, claim } = situation;
  const lost = lostResource(situation);
  if (lost === undefined || !(kind.lasting || claim?.lostTo) || subject.settings.recreate) return undefined;
  const cause = `${lost}${claim?.lostTo ? `, which cluster ${claim.lostTo} took over,` : ""} no longer exists`;
  return blocked("ResourceLost", cause, `Restore it, or set ${subject.vocabulary.recreate} to create an empty one`);
}

function checkRequired({ kind, inputs }: Situation): Verdict | undefined {
  const expected = inputs.unknowns.map(({ leaf }) => rootOf(leaf));
  const missing = missingFields(
    filterEntries(kind.fields, (name) => !expected.includes(name)),
    inputs.spec,
  );
  return missing.length > 0
    ? terminal("InvalidSpec", `The spec lacks ${missing.join(", ")}`, "Add it to the manifest")
    : undefined;
}

export function planCreate(situation: Situation, observation: Observation): Plan {
  const { kind, subject, inputs, scope } = situation;
  const earlier = attemptInFlight(situation, observation);
  const claim: Claim = {
    ...claimantOf(subject),
    ...scope,
    state: "created",
    stage: "attempted",
    id: observation.expectedId,
    token: earlier?.token ?? situation.token,
    at: nextClaimTime(situation),
    held: declaredPaths(kind, inputs.spec, subject.settings.ignoredPaths),
    repeated: earlier && true,
    recreated: subject.settings.recreate || undefined,
    unreadable: summarize(observation.unreadable),
  };
  // A refusal says nothing about an earlier request that had no answer.
  const ifRefused: Claim = earlier ? claim : { ...claim, stage: "closed" };
  const step = { action: "create", creation: creationOf(situation, claim), claim, ifRefused } as const;
  return {
    claim,
    steps: [step],
    verdict: working("Creating", "The resource is being created"),
    notices: lossNotices(situation),
  };
}

/** The earlier attempt that this one repeats. A name that is still free after our patience was never taken. */
function attemptInFlight(situation: Situation, observation: Observation): Claim | undefined {
  const { kind, claim, subject, askedAt } = situation;
  if (claim?.stage !== "attempted" || claim.cluster !== subject.cluster) return undefined;
  const disproved = kind.lostCreate === "key" && askedAt >= absenceTrustedAt(kind, claim);
  return !disproved && isRepeatable(situation, claim, observation) ? claim : undefined;
}

function lossNotices(situation: Situation): Notice[] {
  const lost = lostResource(situation);
  return lost
    ? [
        {
          type: "Warning",
          reason: "Recreating",
          message: `${lost} was deleted outside this cluster; creating it again`,
        },
      ]
    : [];
}

function creationOf({ kind, subject, inputs }: Situation, { token }: Claim): Creation {
  const unwanted = leavesOf(kind.fields)
    .map(({ path }) => path)
    .filter((path) => getPath(inputs.spec, path) === "" || inputs.unknowns.some(({ leaf }) => leaf === path));
  const spec = unwanted.reduce((fields: Fields, path) => withPath(fields, path, undefined), inputs.spec);
  const { tagging } = kind;
  if (tagging === undefined) return { spec, tags: {}, token };
  const declared = getPath(spec, tagging.field);
  const owner = { [tagging.ownerKey]: formatOwner("created", subject) };
  return {
    spec: withPath(spec, tagging.field, undefined),
    tags: desiredTags(subject.settings, declared ? tagging.toTags(declared) : undefined, owner),
    token,
  };
}
