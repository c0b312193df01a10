import { type ObjectName, objectKey } from "../support/object.ts";
import { accept, act, awaitPending, pollPending } from "./act.ts";
import { type Claim, isOwning } from "./claim.ts";
import { checkKept, type Dependants, decideDeletion, decideDetachment, release } from "./decide/deletion.ts";
import { checkScope } from "./decide/ownership.ts";
import type { Plan } from "./decide/plan.ts";
import { Interrupted } from "./errors.ts";
import { verdictOfError } from "./failure.ts";
import { markKept } from "./kept.ts";
import { observe } from "./observe.ts";
import { type Inquiry, type Pass, situationOf } from "./pass.ts";
import type { ClusterView, Connection, Dependant, Notice } from "./ports.ts";
import { linksOf } from "./references.ts";
import { effectivePolicy, inheritedClaim, inheritedId, isKept } from "./subject.ts";
import type { Verdict } from "./verdict.ts";

/** Lifting a guard, the delete, and the read that shows it gone. */
const MOST_ROUNDS = 3;

/** How often a passing fault may keep a retained resource's object from going. */
const MOST_FAILED_RELEASES = 3;

/** The pass of an object that is being deleted and has our finalizer. It needs no reference and no Secret. */
export async function finalize(pass: Pass): Promise<Verdict> {
  pass.claim ??= await inherit(pass);
  const { subject, claim } = pass;
  if (claim === undefined || !isOwning(claim, subject.cluster)) return carryOutRelease(pass, release());
  if (isKept(subject, claim)) return detach(pass, claim);
  const connection = await pass.ports.connect(claim.region);
  const moved = checkScope(situationOf(pass, connection));
  if (moved) return moved;
  return (await pollPending(pass, connection.api)) ?? runRounds(pass, connection, claim);
}

/** An id that another controller left in status with no account is looked for where the object's credentials lead. */
export async function inherit({ kind, subject, ports }: Inquiry): Promise<Claim | undefined> {
  if (inheritedId(kind, subject) === undefined || isKept(subject, undefined)) return undefined;
  return inheritedClaim(kind, subject, (await ports.connect()).scope);
}

async function runRounds(pass: Pass, connection: Connection, claim: Claim): Promise<Verdict> {
  const { cluster } = pass.ports;
  const dependants = await findDependants(cluster, pass.subject);
  const containerLeaving = pass.kind.delete === undefined && (await isContainerLeaving(pass));
  for (let round = 1; ; round++) {
    const situation = situationOf(pass, connection);
    const observation = await observe(situation, connection.api, cluster);
    const plan = decideDeletion(situation, pass.claim ?? claim, observation, { ...dependants, containerLeaving });
    if (plan.release) {
      if (observation.found?.holder?.relation === "cluster") await markKept(pass, true);
      return carryOutRelease(pass, plan);
    }
    await accept(pass, plan, observation);
    if (plan.steps.length === 0 || round === MOST_ROUNDS) return plan.verdict;
    const ending = (await confirmDeletion(pass)) ?? (await act(pass, connection.api, plan.steps)) ?? awaitPending(pass);
    if (ending) return ending;
  }
}

/**
 * Caches lag, so all that allows a delete is read again from the API server. Dependants come first: one that
 * has just gone wrote its mark on our object before it went.
 */
async function confirmDeletion({ subject, claim, ports }: Pass): Promise<Verdict | undefined> {
  const dependants = await ports.cluster.dependants(subject, true);
  const current = await ports.store.reread();
  if (!current.deleting || isKept(current, claim)) throw new Interrupted("The deletion policy has changed");
  return checkKept(current, dependants);
}

async function findDependants(cluster: ClusterView, subject: ObjectName): Promise<Dependants> {
  const all = await cluster.dependants(subject);
  const awaited: Dependant[] = [];
  for (const dependant of all.filter(({ leaving, paused }) => leaving && !paused)) {
    if (!(await dependsOn(cluster, subject, dependant))) awaited.push(dependant);
  }
  return { all, awaited };
}

/** Whether the object goes as part of something larger: its namespace, or a resource that holds its own. */
export async function isContainerLeaving({ kind, subject, ports: { cluster } }: Inquiry): Promise<boolean> {
  if (subject.namespaceGoing || cluster.containers().some(({ deleting }) => deleting)) return true;
  const link = linksOf(kind.fields, subject.spec, subject.namespace, false).find(({ container }) => container);
  return link !== undefined && ((await cluster.target(link.target))?.state ?? "deleting") === "deleting";
}

/** Whether `object` refers to `target`, however indirectly. Waiting for such a target would never end. */
async function dependsOn(cluster: ClusterView, object: ObjectName, target: ObjectName): Promise<boolean> {
  const reached = new Map([[objectKey(target), target]]);
  for (const name of reached.values()) {
    for (const dependant of await cluster.dependants(name)) reached.set(objectKey(dependant), dependant);
  }
  return reached.has(objectKey(object));
}

/** Lets the object go and leaves its resource. The owner tag is released if that can be done. */
async function detach(pass: Pass, claim: Claim): Promise<Verdict> {
  const writable = pass.kind.tagging !== undefined && effectivePolicy(pass.subject.settings, claim) !== "skip";
  const failure = writable
    ? await releaseTag(pass, claim).catch((error: unknown) => verdictOfError(pass, error))
    : undefined;
  const detached: Notice = { type: "Normal", reason: "Detached", message: "The resource is kept" };
  if (failure === undefined) return carryOutRelease(pass, release(detached));
  pass.memory.failedReleases = (pass.memory.failedReleases ?? 0) + 1;
  if (failure.reason === "CloudError" && pass.memory.failedReleases < MOST_FAILED_RELEASES) return failure;
  const message = `${detached.message}, but its owner tag could not be released: ${failure.cause}`;
  return carryOutRelease(pass, release({ ...detached, type: "Warning", message }));
}

async function releaseTag(pass: Pass, claim: Claim): Promise<Verdict | undefined> {
  const connection = await pass.ports.connect(claim.region);
  const situation = situationOf(pass, connection);
  const moved = checkScope(situation);
  if (moved) return moved;
  const observation = await observe(situation, connection.api, pass.ports.cluster);
  pass.progress = { ...pass.progress, pending: undefined };
  return act(pass, connection.api, decideDetachment(situation, observation));
}

async function carryOutRelease(pass: Pass, plan: Plan): Promise<Verdict> {
  await pass.ports.store.removeFinalizer();
  pass.released = true;
  await accept(pass, plan);
  return plan.verdict;
}
