/*
 * Installs CRDs: reads all of them, refuses before the first write if any cannot be installed, writes, and waits until
 * they are established. Every write is conditional on what was read, so installers of different releases can run at
 * once. It needs `get`, `create` and `patch`, and RBAC can limit all three by `resourceNames`.
 */

import pLimit from "p-limit";
import { hasStatus, type KubeClient } from "../../kube/client.ts";
import { CRD } from "../../kube/types.ts";
import type { DesiredCrd } from "../../registry/crds.ts";
import { type Clock, MINUTE, sleep } from "../../util/clock.ts";
import { asJsonObject, asList, type JsonObject } from "../../util/json.ts";
import type { KubeObject } from "../../util/object.ts";
import { messageOf } from "../../util/text.ts";
import { UserError } from "../../util/user-error.ts";
import { USER_AGENT } from "../../util/version.ts";
import {
  type Decision,
  decide,
  isMoorlines,
  type PlannedCrd,
  refusals,
  replacementPatch,
  storedVersionsRefusal,
  withoutUnforeseen,
} from "./plan.ts";

export interface InstallOptions {
  client: Pick<KubeClient, "get" | "apply" | "patch">;
  clock: Clock;
  /** The services and clouds that the user named. */
  requested: string[];
  /** The services and CRD names that may be taken from another controller. */
  takeOver: string[];
  /** CRDs that the name of their service did not always stand for. See `withoutUnforeseen`. */
  unforeseen?: ReadonlySet<string>;
  /** CRDs that are upgraded if they are Moorline's, and otherwise neither written nor reported. */
  onlyUpgraded?: ReadonlySet<string>;
  /** Called once for each CRD, when it has been written or left alone. */
  report(result: PlannedCrd): void;
}

const CONCURRENCY = 4;
const MAX_ATTEMPTS = 5;
const ESTABLISH_TIMEOUT = 2 * MINUTE;
const POLL_INTERVAL = 200;

const WRITES: Decision["action"][] = ["create", "update", "take-over"];

export async function installCrds(crds: DesiredCrd[], options: InstallOptions): Promise<void> {
  const plan = await planOf(crds, options);
  const reasons = refusals(plan, options.requested);
  if (reasons.length > 0) throw new UserError([...reasons, "No CRD was changed."].join("\n"));

  // The unforeseen go first: once another CRD of their service is Moorline's, a second attempt would leave them.
  const isUnforeseen = ({ crd }: PlannedCrd): boolean => options.unforeseen?.has(crd.name) ?? false;
  for (const batch of [plan.filter(isUnforeseen), plan.filter((planned) => !isUnforeseen(planned))]) {
    await forEachCrd(batch, async ({ crd, decision }) => {
      options.report({ crd, decision: WRITES.includes(decision.action) ? await write(crd, options) : decision });
    });
  }
  const pending = plan.filter(({ decision, established }) => !established && decision.action !== "foreign");
  await forEachCrd(pending, ({ crd }) => untilEstablished(crd, options));
}

async function planOf(crds: DesiredCrd[], options: InstallOptions): Promise<(PlannedCrd & { established: boolean })[]> {
  const { takeOver, unforeseen = new Set(), onlyUpgraded } = options;
  // The live CRDs are not kept: ASO's run to megabytes each.
  const plan = await forEachCrd(
    crds.map((crd) => ({ crd })),
    async ({ crd }) => {
      const live = await read(crd, options);
      const wasOurs = live !== undefined && isMoorlines(crd, live);
      return { crd, decision: decide(crd, live, takeOver), established: isEstablished(live), wasOurs };
    },
  );
  const wanted = plan.filter(({ crd, wasOurs }) => wasOurs || !onlyUpgraded?.has(crd.name));
  return withoutUnforeseen(wanted, unforeseen, takeOver);
}

/** Runs a few at a time, and names the CRD in a failure. */
function forEachCrd<Item extends { crd: DesiredCrd }, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  return pLimit(CONCURRENCY).map(items, (item) =>
    work(item).catch((error: unknown) => {
      throw new UserError(`Cannot install ${item.crd.name}: ${messageOf(error)}`);
    }),
  );
}

function read({ name }: DesiredCrd, { client }: InstallOptions): Promise<KubeObject | undefined> {
  return client.get({ type: CRD, name });
}

/** Decides again on a fresh read, and once more after each conflict. */
async function write(crd: DesiredCrd, options: InstallOptions): Promise<Decision> {
  for (let attempt = 1; ; attempt++) {
    const live = await read(crd, options);
    const decision = decide(crd, live, options.takeOver);
    const [refusal] = storedVersionsRefusal({ crd, decision });
    if (refusal) throw new Error(refusal);
    try {
      if (WRITES.includes(decision.action)) await send(crd, live, options);
      return decision;
    } catch (error) {
      if (!hasStatus(error, 409) || attempt === MAX_ATTEMPTS) throw error;
    }
  }
}

/**
 * Creates by server-side apply, since RBAC cannot limit a POST by name. The field manager's name includes the release,
 * so the apply conflicts if another release or controller has created the CRD since the read.
 */
function send(crd: DesiredCrd, live: KubeObject | undefined, { client }: InstallOptions): Promise<KubeObject> {
  if (live === undefined) return client.apply({ type: CRD, name: crd.name }, crd.manifest, USER_AGENT);
  return client.patch(CRD, live, replacementPatch(crd, live));
}

async function untilEstablished(crd: DesiredCrd, options: InstallOptions): Promise<void> {
  const { clock } = options;
  const deadline = clock.monotonic() + ESTABLISH_TIMEOUT;
  for (;;) {
    const live = await read(crd, options);
    if (isEstablished(live)) return;
    const names = conditionOf(live, "NamesAccepted");
    if (names.status === "False") throw new Error(`The API server refuses its names: ${names.message}`);
    if (clock.monotonic() > deadline) throw new Error("The API server has not established it. Run this again.");
    await sleep(clock, POLL_INTERVAL);
  }
}

function isEstablished(live: KubeObject | undefined): boolean {
  return conditionOf(live, "Established").status === "True";
}

function conditionOf(live: KubeObject | undefined, type: string): JsonObject {
  return asJsonObject(asList(live?.status?.conditions).find((condition) => asJsonObject(condition).type === type));
}
