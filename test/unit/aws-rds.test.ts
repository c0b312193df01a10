import { afterEach, describe, expect, test, vi } from "vitest";
import { dependentOf } from "../../src/engine/dependencies/dependencies.ts";
import { reconcile } from "../../src/engine/reconcile.ts";
import { asReplica, asRestore } from "../../src/kinds/aws/rds/db-instance/create.ts";
import { stateOf } from "../../src/kinds/aws/rds/observed.ts";
import { MINUTE, systemClock } from "../../src/util/clock.ts";
import { refusal, scripted } from "../support/scripted-aws.ts";

const [HERE, REMOTE] = ["us-west-2", "arn:aws:rds:eu-west-1:123456789012:db:shop"];

const instanceOf = (Engine: string) => ({
  Engine,
  AllocatedStorage: 100,
  DatabaseInsightsMode: "advanced" as const,
  DBInstanceClass: "db.m5.large",
  DBInstanceIdentifier: "copy",
  DBName: "shop",
  DBParameterGroupName: "tuned",
});

test.each([
  ["postgres", REMOTE, undefined],
  ["mariadb", REMOTE, undefined],
  ["mysql", "shop", undefined],
  ["mysql", REMOTE.replace("eu-west-1", HERE), undefined],
  ["mysql", REMOTE, "tuned"],
  ["oracle-ee", "shop", "tuned"],
  ["custom-oracle-ee", "shop", undefined],
  ["db2-se", "shop", "tuned"],
])("a replica of %s from %s is created with the parameter group %s", (engine, source, group) => {
  expect(asReplica(instanceOf(engine), source, HERE).DBParameterGroupName).toBe(group);
});

test("no replica is created with a mode of Database Insights", () => {
  expect(asReplica(instanceOf("postgres"), "shop", HERE).DatabaseInsightsMode).toBeUndefined();
});

test.each([
  ["sqlserver-ee", undefined],
  ["postgres", 100],
])("a replica or a restore of %s is created with the size %s", (engine, size) => {
  const requests = [asReplica(instanceOf(engine), "shop", HERE), asRestore(instanceOf(engine))];
  expect(requests.map(({ AllocatedStorage }) => AllocatedStorage)).toEqual([size, size]);
});

test("a restore names its database only for Oracle and SQL Server", () => {
  const engines = ["oracle-ee", "sqlserver-ee", "custom-oracle-ee", "db2-se", "postgres"];
  expect(engines.filter((engine) => asRestore(instanceOf(engine)).DBName)).toEqual(["oracle-ee", "sqlserver-ee"]);
});

afterEach(() => vi.restoreAllMocks());

function skip(duration: number) {
  vi.spyOn(systemClock, "now").mockReturnValue(systemClock.now() + duration);
}

const [INSTANCE, CLUSTER] = [{ DBInstanceIdentifier: "shop" }, { dbClusterIdentifier: "shop" }];
const ADOPT = { "services.k8s.aws/adoption-policy": "adopt-or-create" };

/** `members` may be changed between calls. */
function instanceWith(members: object, operations = {}) {
  const TagList = [];
  return scripted("rds/DBInstance", {
    describeDBInstances: () => ({
      DBInstances: [{ ...INSTANCE, DBInstanceStatus: "available", Engine: "postgres", TagList, ...members }],
    }),
    addTagsToResource: ({ Tags }) => void TagList.push(...Tags),
    ...operations,
  });
}

function clusterWith(members: object, operations = {}) {
  const TagList = [];
  return scripted("rds/DBCluster", {
    describeDBClusters: () => ({
      DBClusters: [{ DBClusterIdentifier: "shop", Status: "available", Engine: "aurora-mysql", TagList, ...members }],
    }),
    addTagsToResource: ({ Tags }) => void TagList.push(...Tags),
    ...operations,
  });
}

describe("an instance", () => {
  const storage = { StorageType: "io1", AllocatedStorage: 100, Iops: 3300 };
  const planOf = (members: object, spec: object) =>
    instanceWith(members)
      .objectOf({ dbInstanceIdentifier: "shop", ...spec }, ADOPT)
      .plan();

  test.each([
    ["postgres", 3100, []],
    ["postgres", 2000, ["iops"]],
    ["sqlserver-ee", 3100, ["iops"]],
  ])("of %s that has 3300 IOPS and declares %i differs in %j", async (Engine, iops, paths) => {
    const { action, fields } = await planOf({ ...storage, Engine }, { iops });
    expect([action, fields.map(({ path }) => path.replace("spec.", ""))]).toEqual(["adopt", paths]);
  });

  test("keeps its rounded IOPS when it grows", async () => {
    const { write, sent } = instanceWith({});
    const observed = { engine: "postgres", storageType: "io1", allocatedStorage: 100, iops: 3300 };
    await write(INSTANCE, { allocatedStorage: 200 }, observed, { iops: 3100 });
    expect(sent("modifyDBInstance")).toMatchObject([{ AllocatedStorage: 200, Iops: 3300 }]);
  });

  test("with several tenants does not differ in the names that RDS no longer shows", async () => {
    const plan = await planOf({ MultiTenant: true }, { dbName: "ORCL", masterUsername: "admin" });
    expect(plan).toMatchObject({ action: "adopt", fields: [] });
  });

  test("that is a replica is imported with its source", async () => {
    const { imported } = instanceWith({ ReadReplicaSourceDBInstanceIdentifier: REMOTE });
    expect(await imported(INSTANCE)).toMatchObject({ sourceDBInstanceIdentifier: REMOTE });
  });

  test.each([
    [{}, "Shop"],
    [{ dbSubnetGroupName: "private" }, REMOTE.replace("eu-west-1", HERE)],
    [{ dbSubnetGroupName: "private", sourceRegion: "eu-west-1" }, REMOTE],
    [{ dbSubnetGroupName: "private", sourceDBInstanceIdentifier: REMOTE }, REMOTE],
  ])("that is a replica with %j names its source as %s", async (members, source) => {
    const { kind, api, sent } = instanceWith({});
    const spec = { dbInstanceIdentifier: "copy", sourceDBInstanceIdentifier: "Shop", ...members };
    await kind.create(api, { spec, tags: {}, token: "t" });
    expect(sent("createDBInstanceReadReplica")).toMatchObject([{ SourceDBInstanceIdentifier: source }]);
  });

  test("in the check before its deletion is being deleted", async () => {
    const { kind, api } = instanceWith({ DBInstanceStatus: "delete-precheck" });
    expect(await kind.read(api, INSTANCE)).toMatchObject({ state: "deleting" });
  });
});

test.each([
  ["storage-failure", "failed"],
  ["insufficient-resource-limits", "failed"],
  ["unsupported-configuration", "failed"],
  ["failing-over", "busy"],
])("a database with the status %s is %s", (status, state) => {
  expect(stateOf(status).state).toBe(state);
});

test.each([{ replicationSourceIdentifier: REMOTE }, { globalClusterIdentifier: "world" }, { databaseName: "orders" }])(
  "a cluster that no longer shows %j is synced",
  async (spec) => {
    const cluster = clusterWith({}).objectOf({ ...CLUSTER, ...spec }, ADOPT);
    expect(await cluster.settle()).toMatchObject({ state: "synced" });
  },
);

describe.each([
  ["an instance", instanceWith, INSTANCE, "DBInstanceStatus"],
  ["a cluster", clusterWith, CLUSTER, "Status"],
])("the upgrade of %s", (_name, databaseWith, id, status) => {
  async function upgrading() {
    const database = { EngineVersion: "15.8" };
    const { kind, api, write } = databaseWith(database);
    const { pending } = await write(id, { engineVersion: "16" }, { engine: "postgres", engineVersion: "15.8" });
    return { kind, database, poll: () => kind.poll(api, pending) };
  }

  test("is followed from before it starts until the new version shows", async () => {
    const { database, poll } = await upgrading();
    expect(await poll()).toBeDefined();
    skip(60 * MINUTE);
    for (database[status] of ["backing-up", "upgrading"]) expect(await poll()).toBeDefined();
    Object.assign(database, { [status]: "available", EngineVersion: "16.4" });
    expect(await poll()).toBeUndefined();
  });

  test("has failed for good if the database is back with its old version", async () => {
    const { kind, poll } = await upgrading();
    skip(60 * MINUTE);
    const error = await poll().catch((thrown) => thrown);
    expect([error.message, kind.classify(error)]).toEqual([expect.stringContaining("still has 15.8"), "terminal"]);
  });

  test("has not failed while RDS keeps it queued", async () => {
    const { database, poll } = await upgrading();
    Object.assign(database, { PendingModifiedValues: { EngineVersion: "16.4" } });
    skip(60 * MINUTE);
    expect(await poll()).toBeUndefined();
  });
});

describe("an Aurora cluster whose instances have a custom parameter group", () => {
  const CUSTOM =
    "The current DB instance parameter group tuned is custom. You must explicitly specify a new DB instance parameter group, either default or custom, for the engine version upgrade.";
  const ANNOTATED = { "db-instance-parameter-group-name": "next" };

  test.each([
    ["aurora-postgresql", "15.8", "16.4", "next"],
    ["aurora-mysql", "5.7.mysql_aurora.2.12.0", "8.0", "next"],
    ["aurora-postgresql", "15.8", "15.9", undefined],
  ])("goes from %s %s to %s with the instances' group %s", async (engine, from, to, group) => {
    const { write, sent } = clusterWith({});
    await write(CLUSTER, { engineVersion: to }, { engine, engineVersion: from }, {}, ANNOTATED);
    expect(sent("modifyDBCluster").map((request) => request.DBInstanceParameterGroupName)).toEqual([group]);
  });

  test("is not upgraded until the user names the next group", async () => {
    const modifyDBCluster = () => Promise.reject(refusal("InvalidParameterCombination", CUSTOM));
    const { objectOf, sent } = clusterWith({ Engine: "aurora-postgresql", EngineVersion: "15.8" }, { modifyDBCluster });
    expect(await objectOf({ ...CLUSTER, engineVersion: "16.4" }, ADOPT).settle()).toMatchObject({
      state: "terminal",
      remedy: expect.stringContaining("rds.services.k8s.aws/db-instance-parameter-group-name"),
    });
    expect(sent("modifyDBCluster").map((request) => request.DBInstanceParameterGroupName)).toEqual([undefined]);
  });
});

describe("a replica cluster that is being deleted", () => {
  const REPLICA = { ReplicationSourceIdentifier: REMOTE, DBClusterMembers: [INSTANCE] };

  /** The object of the cluster's one instance, as a dependent. */
  async function member(changes: object = {}, claimChanges: object = {}) {
    const { kind, objectOf } = instanceWith({});
    const object = objectOf({ dbInstanceIdentifier: "shop" }, ADOPT);
    await object.settle();
    const managed = { ...object.managed(), name: "member", deleting: true, mirroredClaim: undefined };
    const storedClaim = { ...managed.storedClaim, name: "member", ...claimChanges };
    return dependentOf(kind, { ...managed, storedClaim, ...changes }, ["parent"]);
  }

  /** Reconciles once. `fresh` are the dependents that the API server has, where the cache is behind. */
  async function writesWith(cached: object[], fresh = cached, members: object = {}) {
    const { kind, objectOf, writes } = clusterWith({ ...REPLICA, ...members });
    const cluster = objectOf(CLUSTER, ADOPT);
    await cluster.settle();
    const { ports, state } = cluster;
    ports.cluster.dependents = async ({ name }, query) => (name === "example" ? (query?.since ? fresh : cached) : []);
    cluster.object.metadata.deletionTimestamp = new Date().toISOString();
    await reconcile({ kind, ports, state, managed: cluster.managed(), askedAt: Date.now() });
    return writes().flatMap(([operation]) => (operation === "addTagsToResource" ? [] : [operation]));
  }

  test("is promoted if its instance is being deleted too", async () => {
    expect(await writesWith([await member()])).toEqual(["promoteReadReplicaDBCluster"]);
  });

  test.each([
    ["stays", { deleting: false }, {}],
    ["is retained", { crdTerminating: true }, {}],
    ["is paused", { suspended: { state: "paused" } }, {}],
    ["does not own the instance", {}, { stage: "closed" }],
  ])("is left as it is if the instance's object %s", async (_name, changes, claimChanges) => {
    expect(await writesWith([await member(changes, claimChanges)])).toEqual([]);
  });

  test("is left as it is if the instance has no object", async () => {
    expect(await writesWith([])).toEqual([]);
  });

  test("is left as it is while another object may inherit the instance, even one that the cache lacks", async () => {
    const both = [await member(), await member({ name: "successor", deleting: false, storedClaim: undefined })];
    expect([await writesWith(both), await writesWith(both.slice(0, 1), both)]).toEqual([[], []]);
  });

  test("waits for its dependents if it is a Multi-AZ DB cluster, which needs no promotion", async () => {
    const dependents = [await member()];
    expect(await writesWith(dependents, dependents, { Engine: "mysql" })).toEqual([]);
  });
});

describe.each([
  ["DBParameterGroup", "describeDBParameters", "DBInstance", "dbParameterGroupName"],
  ["DBClusterParameterGroup", "describeDBClusterParameters", "DBCluster", "dbClusterParameterGroupName"],
])("after a change of a %s", (groupKind, read, databaseKind, field) => {
  /** Returns a function that creates a database with the group, and resolves to the error, if any. */
  async function changed(group: string, ParameterName: string, ApplyType: string) {
    const { write } = scripted(`rds/${groupKind}`, { [read]: () => ({ Parameters: [{ ParameterName, ApplyType }] }) });
    await write({ Name: group }, { parameterOverrides: { [ParameterName]: "1" } });
    const { kind, api, sent } = scripted(`rds/${databaseKind}`, {});
    const spec = {
      dbInstanceIdentifier: "shop",
      ...(databaseKind === "DBCluster" && CLUSTER),
      [field]: group.toUpperCase(),
    };
    return {
      create: () => kind.create(api, { spec, tags: {}, token: "t" }),
      creates: () => sent(`create${databaseKind}`),
    };
  }

  test.each([
    ["lower_case_table_names", "static"],
    ["character_set_database", "dynamic"],
  ])("in %s, a database is created only five minutes later", async (name, type) => {
    const { create, creates } = await changed(type, name, type);
    skip(4 * MINUTE);
    await expect(create()).rejects.toMatchObject({ facts: { code: "ParameterGroupPropagating", refused: true } });
    skip(MINUTE);
    await create();
    expect(creates()).toHaveLength(1);
  });

  test("in a parameter that reaches a running database, a database is created at once", async () => {
    const { create, creates } = await changed("quick", "work_mem", "dynamic");
    await create();
    expect(creates()).toHaveLength(1);
  });
});

test("a proxy still requires IAM once its manifest omits that", async () => {
  const Auth = [{ SecretArn: "shop", IAMAuth: "REQUIRED" }];
  const { objectOf, sent } = scripted("rds/DBProxy", {
    describeDBProxies: () => ({ DBProxies: [{ DBProxyName: "shop", DBProxyArn: "arn", Status: "available", Auth }] }),
  });
  const spec = { name: "shop", auth: [{ secretARN: "shop" }], debugLogging: true };
  await objectOf(spec, { "services.k8s.aws/adoption-policy": "adopt-or-create" }).settle();
  expect(sent("modifyDBProxy")[0]).toMatchObject({ Auth, DebugLogging: true });
});

test("a snapshot that somebody took again under the same name is not deleted with the object", async () => {
  const snapshot = { DBSnapshotIdentifier: "nightly", Status: "available", SnapshotCreateTime: new Date(2026, 0, 1) };
  const { objectOf, sent } = scripted("rds/DBSnapshot", { describeDBSnapshots: () => ({ DBSnapshots: [snapshot] }) });
  const object = objectOf(
    { dbSnapshotIdentifier: "nightly" },
    { "services.k8s.aws/adoption-policy": "adopt-or-create" },
  );
  await object.settle();
  snapshot.SnapshotCreateTime = new Date(2026, 0, 2);
  await object.remove();
  expect(sent("deleteDBSnapshot")).toEqual([]);
});
