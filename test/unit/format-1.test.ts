import { describe, expect, onTestFinished, test, vi } from "vitest";
import { pendingStill, urlOf } from "../../src/clouds/azure/operations.ts";
import { isAsAsoRead } from "../../src/dialects/aso/status.ts";
import { OWN } from "../../src/dialects/common/annotations.ts";
import {
  claimAnnotations,
  ownStatus,
  privateStateOf,
  readClaims,
  retainedByOf,
} from "../../src/dialects/common/claim.ts";
import { formatOwner, namesClaimant, parseOwner } from "../../src/kind/owner-tag.ts";
import { allKinds } from "../../src/registry/all-kinds.ts";
import { kindKey } from "../../src/util/object.ts";
import { claimIn, golden, ID_KEYS, OBJECTS, PENDING } from "../format-1/golden.ts";
import { CLAIM, OWNER_TAG } from "../support/annotations.ts";

describe.each(OBJECTS.filter(({ object }) => claimIn(object).version))("the golden object $label", ({ object }) => {
  test("is written back with every member that it had", () => {
    const { stored, mirrored, problem } = readClaims(object);
    expect(problem).toBeUndefined();
    expect(JSON.parse(claimAnnotations(stored)[CLAIM])).toMatchObject(claimIn(object));
    expect(ownStatus(object, mirrored, privateStateOf(object))).toMatchObject(object.status.moorline);
  });
});

test("the golden objects have each stage, state and member of format 1", () => {
  const claims = OBJECTS.flatMap(({ object }) => [claimIn(object), object.status.moorline.claim ?? {}]);
  const among = (values: string[]) => [...new Set(values.filter(Boolean))].sort().join(" ");
  expect(among(claims.map(({ stage }) => stage))).toBe("attempted closed done seen");
  expect(among(claims.map(({ state }) => state))).toBe("adopted created watched");
  expect(among(claims.flatMap(Object.keys))).toBe(
    "account at cluster held id ifExists lostTo name namespace recreated region repeated restoring stage state token unreadable version",
  );
  expect(among(OBJECTS.flatMap(({ object }) => Object.keys(object.status.moorline)))).toBe(
    "answers claim inherited pending reconcileAt sent written",
  );
});

test("every annotation of the golden objects is still known", () => {
  const keys = OBJECTS.flatMap(({ object }) => Object.keys(object.metadata.annotations));
  const own = keys.filter((key) => key.startsWith("moorline.dev/"));
  expect(Object.values(OWN)).toEqual(expect.arrayContaining(own));
  expect(retainedByOf(golden("keeps").object)).toEqual([
    "Queue.sqs.services.k8s.aws/default/keeper/7ab88f91-2e14-4f11-9df4-e48f952e6137",
  ]);
  expect(isAsAsoRead(golden("inherited").object)).toBe(true);
});

test.each([
  ["seen", "created"],
  ["adopted", "adopted"],
  ["released", "released"],
  ["hashed", "created"],
] as const)("the owner tag of %s names its object, and is written the same", (label, state) => {
  const { object, tags } = golden(label);
  const claimant = { cluster: "lab", namespace: "default", name: object.metadata.name };
  expect(parseOwner(tags[OWNER_TAG]).state).toBe(state);
  expect(namesClaimant(parseOwner(tags[OWNER_TAG]), claimant)).toBe(true);
  expect(formatOwner(state, claimant)).toBe(tags[OWNER_TAG]);
});

test("every kind has its id's keys recorded, and no recorded kind has gone", () => {
  // Every Azure kind has the same key, which the conformance test checks for those that are recorded.
  const recorded = allKinds.filter(({ cloud, kind }) => (cloud === "aws" && !kind.anyType) || kindKey(kind) in ID_KEYS);
  expect(Object.keys(ID_KEYS).sort()).toEqual(recorded.map(({ kind }) => kindKey(kind)).sort());
});

describe("stored pending work is followed", () => {
  const modifying = { PendingModifiedValues: { Port: 1 }, Status: "available", DBInstanceStatus: "available" };
  const STILL_AT_WORK = {
    describeUpdate: { update: { status: "InProgress" } },
    describeDBClusters: { DBClusters: [{ ...modifying, DBClusterIdentifier: "dbcluster-bd284d7a" }] },
    describeDBInstances: { DBInstances: [{ ...modifying, DBInstanceIdentifier: "dbinstance-4828207e" }] },
    getChange: { ChangeInfo: { Status: "PENDING" } },
    getServiceLinkedRoleDeletionStatus: { Status: "IN_PROGRESS" },
  };

  test.each(PENDING.filter(({ pending }) => pending.update ?? pending.task))("by $kind", async ({ kind, pending }) => {
    const { until = "2026-01-01", ...named } = pending.update ?? pending;
    const clock = vi.spyOn(Date, "now").mockReturnValue(Date.parse(until) - 1000);
    onTestFinished(() => clock.mockRestore());
    const sent = [];
    const answer = (reply) => async (input) => sent.push(...Object.values(input)) && reply;
    const client = Object.fromEntries(Object.entries(STILL_AT_WORK).map(([call, reply]) => [call, answer(reply)]));
    const entry = allKinds.find((each) => kindKey(each.kind) === kind);
    expect(await entry.kind.poll({ client }, pending)).toMatchObject(pending);
    expect(sent).toEqual(expect.arrayContaining(Object.values(named)));
  });

  test.each(PENDING.filter(({ kind }) => kind.endsWith(".azure.com")))("by $kind", ({ pending }) => {
    const { operation, location, resource } = pending;
    expect(urlOf(pending)).toBe(operation ?? location ?? resource);
    const reply = (word: string) => ({
      status: location && word !== "Succeeded" ? 202 : 200,
      headers: {},
      body: operation ? { status: word } : resource ? { properties: { provisioningState: word } } : {},
    });
    expect(pendingStill(pending, reply("Updating"))).toMatchObject(pending);
    expect(pendingStill(pending, reply("Succeeded"))).toBeUndefined();
  });
});
