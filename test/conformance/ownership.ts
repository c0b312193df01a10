import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { claimIn } from "../format-1/golden.ts";
import { ADOPTION, ADOPTION_FIELDS, CLAIM, MOVED_FROM } from "../support/annotations.ts";
import { messageOf } from "../support/handle.ts";
import type { ConformanceRun } from "./conformance-run.ts";

/** The new object is applied, and then the old one is deleted, as a GitOps tool does it. */
export async function rename(run: ConformanceRun) {
  await run.createByOperator();
  const former = run.handle;
  const [before, { uid }] = [await run.live(), (await former.get()).status.moorline.claim];
  const writes = run.watchWrites();
  const annotations = run.kind.createRecovery === "key" ? {} : { [MOVED_FROM]: former.name };
  await run.apply(run.variant.spec, { annotations }, `${run.name}-new`);
  await former.remove();
  await run.expectSynced(run.valuesOf(run.variant.spec));
  await run.expectOwner("created");
  expect([(await run.live()).arn, (await run.handle.get()).status.moorline.claim.uid]).toEqual([before.arn, uid]);
  expect(writes()).toEqual(run.kind.tagging ? [expect.stringContaining("Tag")] : []);
  await run.expectDeleted();
}

/** The object comes back from a backup, after its resource was deleted and somebody made another of the name. */
export async function leaveLaterResourceAlone(run: ConformanceRun) {
  await run.createByOperator();
  const nextSecond = Date.now() + 1000;
  const object = await run.handle.get();
  const { uid } = object.status.moorline.claim;
  expect(uid, "the uid; if AWS gives none, say why as withoutUid").toBeTypeOf("string");
  await run.expectDeleted();
  await run.fixture.purge?.(run.world, run.id);
  // Creation times are compared to the second, and the fake's clock may be ahead by part of one.
  if (/^\d/.test(uid)) await sleep(Math.max(nextSecond - Date.now(), 0));
  await run.createUnowned();
  const writes = run.watchWrites();
  const name = `${run.name}-restored`;
  const claim = { ...claimIn(object), name, uid, stage: "seen", at: new Date(Date.now() - 3_600_000).toISOString() };
  const { finalizers } = object.metadata;
  await run.apply(run.variant.spec, { annotations: { [CLAIM]: JSON.stringify(claim) }, finalizers }, name);
  expect(messageOf(await run.handle.because("AlreadyExists"))).toContain("somebody has made another of its name");
  await expectLeftAlone(run, writes);
}

export async function yieldToOwnerOfParent(run: ConformanceRun) {
  await run.createUnowned();
  const { fixture, variant, world } = run;
  const owner = "created:production/default/parent";
  await (fixture.setOwnerOfParent?.(world, variant.spec, owner) ?? variant.setOwnerOfParents(owner));
  const writes = run.watchWrites();
  const annotations = { [ADOPTION]: "adopt-or-create", [ADOPTION_FIELDS]: JSON.stringify(run.id) };
  await run.apply(run.variant.spec, { annotations });
  expect(messageOf(await run.handle.because("OwnedByAnotherCluster"))).toContain("cluster production");
  await expectLeftAlone(run, writes);
}

async function expectLeftAlone(run: ConformanceRun, writes: () => string[]) {
  await run.handle.remove();
  await run.expectCloud(run.valuesOf(run.variant.spec));
  expect(writes()).toEqual([]);
}
