import type { RDS } from "@aws-sdk/client-rds";
import { Terminal } from "../../../../../engine/errors.ts";
import type { Tags } from "../../../../../engine/kind.ts";
import { assertReachable, formatArn, parseArn } from "../../../arn.ts";
import type { Aws } from "../../../kind.ts";
import { toTagList } from "../../../tags.ts";
import { inheritedBy } from "./inherited.ts";
import type { Spec } from "./spec.ts";
import { storageToCreate } from "./storage.ts";

/** One of three calls. Each takes the members that it knows, and the rest are set once the instance is available. */
export function createInstance(aws: Aws<RDS>, spec: Spec, tags: Tags): Promise<unknown> {
  const { SourceDBInstanceIdentifier: source, DBSnapshotIdentifier, DBClusterSnapshotIdentifier } = spec;
  if ([source, DBSnapshotIdentifier, DBClusterSnapshotIdentifier, spec.DBClusterIdentifier].filter(Boolean).length > 1)
    throw new Terminal(
      "An instance has one origin. Keep one of spec.sourceDBInstanceIdentifier, dbSnapshotIdentifier, dbClusterSnapshotIdentifier and dbClusterIdentifier",
    );
  assertReachable(aws, `${spec.DestinationRegion}`, { region: spec.DestinationRegion });
  const request = { ...requestOf(spec), Tags: toTagList(tags) };
  if (source)
    return aws.client.createDBInstanceReadReplica({
      ...request,
      SourceDBInstanceIdentifier: locate(aws, source, spec.SourceRegion),
    });
  if (DBSnapshotIdentifier || DBClusterSnapshotIdentifier)
    return aws.client.restoreDBInstanceFromDBSnapshot({
      ...request,
      // A restore takes these for some engines only.
      DBName: /oracle|db2/.test(spec.Engine ?? "") ? spec.DBName : undefined,
      ManageMasterUserPassword: undefined,
      MasterUserSecretKmsKeyId: undefined,
    });
  return aws.client.createDBInstance(request);
}

function requestOf(spec: Spec): Spec {
  const inherited = inheritedBy(Boolean(spec.DBClusterIdentifier), Boolean(spec.SourceDBInstanceIdentifier));
  const unsaid = Object.entries(spec).filter(([name, value]) => value === "" || name in inherited);
  return { ...spec, ...storageToCreate(spec), ...Object.fromEntries(unsaid.map(([name]) => [name, undefined])) };
}

/** RDS knows a source in another region only by its ARN. */
function locate(aws: Aws<RDS>, source: string, region: string | undefined): string {
  if (!region || region === aws.region || parseArn(source)) return source;
  return formatArn({ ...aws, service: "rds", region, resource: `db:${source}` });
}
