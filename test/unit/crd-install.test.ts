import { describe, expect, test } from "vitest";
import { KubeError } from "../../src/kube/client.ts";
import { installCrds } from "../../src/offline/crds/install.ts";
import { decide, isNewer } from "../../src/offline/crds/plan.ts";
import { desiredCrds, VERSION_ANNOTATION } from "../../src/registry/crds.ts";
import { listKinds, loadKinds } from "../../src/registry/registry.ts";
import { systemClock } from "../../src/util/clock.ts";

const crds = desiredCrds(await loadKinds(listKinds(["kms", "sqs"])), { pendingStatus: true, common: true });
const named = (plural: string) => crds.find(({ name }) => name.startsWith(`${plural}.`));
const [queues, keys, aliases, fieldExports] = ["queues", "keys", "aliases", "fieldexports"].map(named);

/** The CRD as the API server holds it once the given release has installed it. */
function installed({ manifest }, version?: string) {
  const live = JSON.parse(JSON.stringify(manifest));
  live.spec.conversion = { strategy: "None" };
  live.status = { storedVersions: ["v1alpha1"], conditions: [{ type: "Established", status: "True" }] };
  if (version) live.metadata.annotations[VERSION_ANNOTATION] = version;
  return live;
}

/** ACK's schema, applied over a newer Moorline's CRD, whose annotations and categories remain. */
function acks(crd) {
  const live = installed(crd, "99.0.0");
  live.spec.versions[0].schema.openAPIV3Schema.properties = { apiVersion: { type: "string" } };
  return live;
}

/** Installs into a cluster that has `present`. `beforeWrite` may change the cluster, or throw. */
function install(wanted, present, { requested = ["aws"], beforeWrite = (_cluster) => {}, ...options } = {}) {
  const cluster = new Map(present.map((live) => [live.metadata.name, live]));
  const [writes, actions] = [[], {}];
  const write = async (name: string) => {
    beforeWrite(cluster);
    writes.push(name);
    cluster.set(name, installed(wanted.find((crd) => crd.name === name)));
  };
  const client = {
    get: async ({ name }) => cluster.get(name),
    apply: ({ name }) => write(name),
    patch: (_type, { metadata }) => write(metadata.name),
  };
  const report = ({ crd, decision }) => (actions[crd.name] = decision.action);
  return {
    writes,
    actions,
    done: installCrds(wanted, { client, clock: systemClock, requested, takeOver: [], report, ...options }),
  };
}

describe("the decision", () => {
  const unversioned = { ...installed(queues), metadata: { name: queues.name } };
  const terminating = { ...installed(queues, "0.0.1"), metadata: { deletionTimestamp: "2026-01-01T00:00:00Z" } };

  test.each([
    ["a missing CRD", "create", queues, undefined, []],
    ["this release's", "unchanged", queues, installed(queues), []],
    ["an older release's", "update", queues, installed(queues, "0.0.1"), []],
    ["one without a version", "update", queues, unversioned, []],
    ["a newer release's, even with consent", "newer", queues, installed(queues, "99.0.0"), ["sqs"]],
    ["one that is being deleted", "terminating", queues, terminating, []],
    ["ACK's, with consent for others", "foreign", queues, acks(queues), ["kms", "common"]],
    ["ACK's, with consent for its service", "take-over", queues, acks(queues), ["sqs"]],
    ["ACK's, with consent for its name", "take-over", queues, acks(queues), [queues.name]],
    ["an older release's common CRD", "update", fieldExports, installed(fieldExports, "0.0.1"), []],
    ["ACK's common CRD, with consent for a service", "foreign", fieldExports, acks(fieldExports), ["sqs"]],
    ["ACK's common CRD, with consent for it", "take-over", fieldExports, acks(fieldExports), ["common"]],
  ])("for %s is %s", (_name, action, crd, live, takeOver) => {
    expect(decide(crd, live, takeOver).action).toBe(action);
  });

  test("versions are in the order of semantic versioning", () => {
    const versions = ["0.2.0", "0.9.1+build-7", "0.10.0-rc.2", "0.10.0-rc.10", "0.10.0", "1.0.0"];
    for (const [index, version] of versions.entries())
      expect(versions.filter((other) => isNewer(version, other))).toEqual(versions.slice(0, index));
  });
});

describe("installing", () => {
  test("writes nothing if any CRD has a stored version that this release lacks", async () => {
    const live = installed(queues, "0.0.1");
    live.status.storedVersions.push("v1beta1");
    const { done, writes } = install([keys, queues], [live]);
    await expect(done).rejects.toThrow("has stored objects as v1beta1");
    expect(writes).toEqual([]);
  });

  test("writes nothing if a requested service has only ACK's CRDs", async () => {
    const present = [installed(queues, "0.0.1"), acks(keys)];
    const { done, writes } = install([queues, keys, aliases], present, { requested: ["sqs", "kms"] });
    await expect(done).rejects.toThrow("--take-over kms ");
    expect(writes).toEqual([]);
  });

  test("an upgrade of all of AWS leaves ACK the services that it still has", async () => {
    const present = [installed(queues, "0.0.1"), acks(keys), acks(fieldExports)];
    const { done, writes } = install([queues, keys, fieldExports], present);
    await done;
    expect(writes).toEqual([queues.name]);
  });

  test.each([
    ["creates", []],
    ["upgrades", [installed(queues, "0.0.1")]],
  ])("yields to a newer release that %s the CRD between the read and the write", async (_name, present) => {
    const { done, actions } = install([queues], present, {
      beforeWrite(cluster) {
        cluster.set(queues.name, installed(queues, "99.0.0"));
        throw new KubeError("Conflict", 409);
      },
    });
    await done;
    expect(actions).toEqual({ [queues.name]: "newer" });
  });

  test("fails if the API server refuses a CRD's names", async () => {
    const conditions = [{ type: "NamesAccepted", status: "False", message: '"Queue" is already in use' }];
    const { done } = install([queues], [{ ...installed(queues), status: { conditions } }]);
    await expect(done).rejects.toThrow(`Cannot install ${queues.name}: The API server refuses its names: "Queue"`);
  });
});

describe("a service that has gained a kind", () => {
  const unforeseen = new Set([aliases.name]);

  test.each([
    ["is left if the service has moved before", installed(keys), ["kms"], "foreign"],
    ["is taken by its own name", installed(keys), ["kms", aliases.name], "take-over"],
    ["is taken with the rest of the service", acks(keys), ["kms"], "take-over"],
  ])("the new kind's CRD %s", async (_name, older, takeOver, action) => {
    const { actions, done } = install([keys, aliases], [older, acks(aliases)], { takeOver, unforeseen });
    await done;
    expect(actions[aliases.name]).toBe(action);
  });

  test("the new kind's CRD is taken first, so that a second attempt can finish the move", async () => {
    const { writes, done } = install([keys, aliases], [acks(keys), acks(aliases)], { takeOver: ["kms"], unforeseen });
    await done;
    expect(writes).toEqual([aliases.name, keys.name]);
  });
});

test("a CRD outside the pattern is upgraded, but neither created nor taken over", async () => {
  const { actions, done } = install([queues, keys, aliases], [installed(keys, "0.0.1"), acks(aliases)], {
    takeOver: ["kms"],
    onlyUpgraded: new Set([queues, keys, aliases].map(({ name }) => name)),
  });
  await done;
  expect(actions).toEqual({ [keys.name]: "update" });
});
