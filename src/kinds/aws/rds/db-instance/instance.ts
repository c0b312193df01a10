import type { DBInstance, RDS } from "@aws-sdk/client-rds";
import { type AwsObservedState, fromTagList, ignoreCase, writeResult } from "moorline";
import { assertUnprotected, DELETION_OPTIONS, leftoverOfDatabase, safeguardsOf } from "../final-snapshot.ts";
import { commonSpecOf, noteOfQueue, stateOf, staying, withPending } from "../observed.ts";
import { isUnderWay } from "../progress.ts";
import { commonStatusRules } from "../rules.ts";
import { BAD_PLACEMENT, OTHER_SERVICES, rds } from "../service.ts";
import { createInstance } from "./create.ts";
import { inheritedBy, OF_TENANTS } from "./inherited.ts";
import { fields, type Id, type Spec } from "./spec.ts";
import { updateGroups } from "./update.ts";

/** In these states RDS deletes an instance only with no snapshot. */
const BEYOND_SAVING = ["failed", "incompatible-network", "incompatible-restore"];

/** RDS moves an instance only to a subnet group of another VPC. It refuses with the code of a passing state. */
const SAME_VPC = /subnet group and DB instance are in the same VPC/;

export default rds.resource<Spec, DBInstance, Id>("DBInstance", {
  description: "A database server: one that stands alone, a read replica, or a member of an Aurora cluster.",
  id: { key: "DBInstanceIdentifier", parse: ignoreCase, aroundNameInArn: /^db:/ },
  arn: "db:{DBInstanceIdentifier}",
  lasting: true,
  errors: { absent: ["DBInstanceNotFoundFault"], terminal: [...BAD_PLACEMENT, SAME_VPC] },
  fields,
  status: commonStatusRules,
  options: DELETION_OPTIONS,

  async create(aws, spec, { tags }) {
    const reply = await createInstance(aws, { ...spec, ...idOf(spec.DBInstanceIdentifier ?? "") }, tags);
    return writeResult({ uid: reply.DBInstance?.DbiResourceId });
  },
  read: { op: "describeDBInstances", idAs: "DBInstanceIdentifier", at: "DBInstances", map: observedStateOf },
  update: updateGroups,
  async isRunning({ client }, { update = {} }) {
    const instance = await describe(client, idOf(update.name ?? ""));
    return isUnderWay(update, instance, instance?.DBInstanceStatus);
  },
  async delete({ client }, id, { options }) {
    // The spec does not tell whether a snapshot is possible, so RDS is asked.
    const instance = await describe(client, id);
    if (!instance || stateOf(instance.DBInstanceStatus).state === "deleting") return;
    // A member's data, backups and protection are its cluster's.
    if (instance.DBClusterIdentifier) return client.deleteDBInstance({ ...id, SkipFinalSnapshot: true });
    assertUnprotected(instance);
    const safeguards = safeguardsOf(id.DBInstanceIdentifier, options, allowsSnapshot(instance));
    return client.deleteDBInstance({ ...id, ...safeguards });
  },
  leftoverOf({ DBInstanceIdentifier }, last, now) {
    const instance = { ...last.status, Engine: last.observed.Engine };
    return last.observed.DBClusterIdentifier
      ? undefined
      : leftoverOfDatabase(DBInstanceIdentifier, last, now, allowsSnapshot(instance));
  },
  list: { op: "describeDBInstances", at: "DBInstances", managedBy: managerOf },
});

function idOf(name: string): Id {
  return { DBInstanceIdentifier: name.toLowerCase() };
}

/** RDS also answers to an ARN. That would be a second id for one database, so only the name counts. */
async function describe(client: RDS, id: Id): Promise<DBInstance | undefined> {
  const { DBInstances = [] } = await client.describeDBInstances(id);
  return DBInstances.find(({ DBInstanceIdentifier }) => DBInstanceIdentifier === id.DBInstanceIdentifier);
}

function observedStateOf(instance: DBInstance): AwsObservedState<Spec, DBInstance> {
  const { DBInstanceArn, DBInstanceStatus, DBClusterIdentifier, PendingModifiedValues, TagList } = instance;
  return {
    uid: instance.DbiResourceId,
    arn: DBInstanceArn,
    spec: withPending(specOf(instance), PendingModifiedValues),
    status: instance,
    tags: fromTagList(TagList),
    ignored: {
      ...inheritedBy(Boolean(DBClusterIdentifier), isReplica(instance)),
      ...(instance.MultiTenant && OF_TENANTS),
    },
    note: noteOfQueue(instance),
    ...stateOf(DBInstanceStatus),
  };
}

function specOf(instance: DBInstance): Partial<Spec> {
  return {
    ...instance,
    ...commonSpecOf(instance),
    DBParameterGroupName: instance.DBParameterGroups?.[0]?.DBParameterGroupName,
    DBSubnetGroupName: instance.DBSubnetGroup?.DBSubnetGroupName,
    EnableCustomerOwnedIp: instance.CustomerOwnedIpEnabled,
    OptionGroupName: staying(instance.OptionGroupMemberships)[0]?.OptionGroupName,
    Port: instance.Endpoint?.Port,
    SourceDBInstanceIdentifier: instance.DBClusterIdentifier
      ? undefined
      : instance.ReadReplicaSourceDBInstanceIdentifier,
  };
}

/** A promoted instance is no longer a replica, whatever it was created as. */
function isReplica(instance: DBInstance): boolean {
  return Boolean(instance.ReadReplicaSourceDBInstanceIdentifier || instance.ReadReplicaSourceDBClusterIdentifier);
}

function allowsSnapshot(instance: DBInstance): boolean {
  const { Engine = "", DBInstanceStatus = "" } = instance;
  return !isReplica(instance) && !Engine.startsWith("custom-") && !BEYOND_SAVING.includes(DBInstanceStatus);
}

function managerOf({ Engine = "", DBClusterIdentifier, DBInstanceIdentifier = "" }: DBInstance): string | undefined {
  if (Engine in OTHER_SERVICES) return OTHER_SERVICES[Engine];
  if (DBInstanceIdentifier.startsWith("application-autoscaling-")) return "Application Auto Scaling";
  return DBClusterIdentifier && !Engine.startsWith("aurora") ? "its Multi-AZ cluster" : undefined;
}
