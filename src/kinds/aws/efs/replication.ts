/* The replication of a file system, which has one destination and cannot be changed. */
import type { Destination, DestinationToCreate, EFS } from "@aws-sdk/client-efs";
import type { Aws, AwsUpdate, MemberRules } from "moorline";
import { asList, inRegion, lastSegment, Terminal, USES_KEY, unless } from "moorline";

export interface ReplicationSpec {
  /** The one destination to which the file system is replicated. Its zone and key count only when the replication starts. */
  ReplicationConfiguration?: DestinationToCreate[];
}

export interface ReplicationStatus {
  /** The destination to which the file system is replicated. */
  ReplicationConfigurationStatus?: Destination[];
}

type Id = { FileSystemId: string };

export const replicationRules: MemberRules<DestinationToCreate[], ReplicationSpec> = {
  protects: true,
  deletionProtection: true,
  validate: (destinations) => (asList(destinations).length > 1 ? "can have only one destination" : undefined),
  matches: ([declared], [observed]) => (declared && observed ? isSame(declared, observed) : declared === observed),
  members: {
    AvailabilityZoneName: { writeOnly: true },
    KmsKeyId: { writeOnly: true, reference: { dependsOn: inRegion("region", USES_KEY) } },
  },
};

export const replicationGroup: AwsUpdate<EFS, ReplicationSpec, Id> = {
  fields: ["ReplicationConfiguration"],
  async write({ client }, { FileSystemId: SourceFileSystemId }, { whole, observed }) {
    const [[wanted], [live]] = [whole.ReplicationConfiguration ?? [], observed.ReplicationConfiguration ?? []];
    if (wanted && !live) await client.createReplicationConfiguration({ SourceFileSystemId, Destinations: [wanted] });
    if (live && !wanted) await client.deleteReplicationConfiguration({ SourceFileSystemId });
    if (wanted && live && !isSame(wanted, live))
      throw new Terminal(
        "EFS cannot change a replication. To end it, declare spec.replicationConfiguration as [], and then declare the new one",
      );
  },
};

/** EFS also describes a replication to its destination, whose object must not take it for its own. */
export async function readReplication(
  { client }: Aws<EFS>,
  id: Id,
): Promise<{ spec: ReplicationSpec; status: ReplicationStatus }> {
  const reply = await unless(["ReplicationNotFound"], client.describeReplicationConfigurations(id));
  const destinations = reply?.Replications?.find((each) => each.SourceFileSystemId === id.FileSystemId)?.Destinations;
  return {
    spec: { ReplicationConfiguration: destinations?.filter(({ Status }) => Status !== "DELETING") },
    status: { ReplicationConfigurationStatus: destinations },
  };
}

function isSame(declared: DestinationToCreate, live: DestinationToCreate): boolean {
  const { Region = live.Region, RoleArn = live.RoleArn, FileSystemId = live.FileSystemId } = declared;
  return (
    Region === live.Region &&
    RoleArn === live.RoleArn &&
    lastSegment(FileSystemId ?? "") === lastSegment(live.FileSystemId ?? "")
  );
}
