import type {
  BackupPolicy,
  CreateFileSystemRequest,
  EFS,
  FileSystemDescription,
  FileSystemProtectionDescription,
  LifecyclePolicy,
} from "@aws-sdk/client-efs";
import type { Aws, Tags } from "moorline";
import {
  aliasResolved,
  asJsonObject,
  keyMeaning,
  parseJson,
  recode,
  resourcePolicy,
  samePolicy,
  statementsOf,
  toTagList,
  unless,
  withRemedies,
  writeResult,
} from "moorline";
import {
  type ReplicationSpec,
  type ReplicationStatus,
  readReplication,
  replicationGroup,
  replicationRules,
} from "./replication.ts";
import { efs, LIFE_CYCLE } from "./service.ts";

interface Spec extends CreateFileSystemRequest, ReplicationSpec {
  /** Whether AWS Backup takes automatic backups. */
  BackupPolicy?: BackupPolicy;
  /** Whether a replication may overwrite the file system. */
  FileSystemProtection?: FileSystemProtectionDescription;
  /** When files move between storage classes. Each item has one transition. */
  LifecyclePolicies?: LifecyclePolicy[];
  /** The file system's policy, in JSON. */
  Policy?: string;
}

interface Status extends FileSystemDescription, ReplicationStatus {}

const IN_USE = "Delete its mount targets, and end its replication by declaring replicationConfiguration as []";

export default efs.resource<Spec, Status, "FileSystemId">("FileSystem", {
  description: "An Amazon EFS file system.",
  id: { assigned: "FileSystemId", recovery: "token", scan: {} },
  lasting: true,
  errors: { absent: ["FileSystemNotFound"] },
  fields: {
    Backup: {
      description: "Whether a new file system starts with automatic backups, which backupPolicy governs afterwards.",
      writeOnly: "request-only",
    },
    "BackupPolicy.Status": { default: "DISABLED", protects: true },
    "FileSystemProtection.ReplicationOverwriteProtection": {
      default: "ENABLED",
      ignoreWhen: (_desired, { FileSystemProtection: live }) =>
        live?.ReplicationOverwriteProtection === "REPLICATING"
          ? "the file system is a replication's destination"
          : undefined,
    },
    KmsKeyId: {
      normalize: keyMeaning,
      ignoreWhen: (desired, observed) => aliasResolved(desired.KmsKeyId, observed.KmsKeyId),
    },
    LifecyclePolicies: { unordered: true },
    Policy: { ...resourcePolicy, namesPrincipal: true, matches: isCompleted },
    ProvisionedThroughputInMibps: {
      ignoreWhen: ({ ThroughputMode }) =>
        ThroughputMode === "provisioned" ? undefined : "the throughput is not provisioned",
    },
    ReplicationConfiguration: replicationRules,
  },

  create,
  read: {
    op: "describeFileSystems",
    at: "FileSystems",
    arn: "FileSystemArn",
    state: LIFE_CYCLE,
    map: (_item, aws, id) => readReplication(aws, id),
  },
  update: [
    {
      op: "updateFileSystemProtection",
      fields: ["FileSystemProtection"],
      input: ({ whole }) => ({ ...whole.FileSystemProtection }),
    },
    { op: "putBackupPolicy", fields: ["BackupPolicy"], read: readBackupPolicy },
    {
      op: "putLifecycleConfiguration",
      fields: ["LifecyclePolicies"],
      read: ({ client }, id) => client.describeLifecycleConfiguration(id),
    },
    {
      setting: "Policy",
      get: { op: "describeFileSystemPolicy", at: "Policy" },
      put: "putFileSystemPolicy",
      delete: "deleteFileSystemPolicy",
      unset: ["PolicyNotFound"],
    },
    {
      op: "updateFileSystem",
      fields: ["ProvisionedThroughputInMibps", "ThroughputMode"],
      send: "all",
      input: ({ whole }) => (whole.ThroughputMode === "provisioned" ? {} : { ProvisionedThroughputInMibps: undefined }),
      blocks: true,
    },
    replicationGroup,
  ],
  delete: ({ client }, id) =>
    withRemedies({ FileSystemInUse: IN_USE, BadRequest: IN_USE }, client.deleteFileSystem(id)),
  list: { op: "describeFileSystems", at: "FileSystems" },
});

/** EFS answers a repeated token with an error, and not with the file system that it made. */
async function create({ client }: Aws<EFS>, spec: Spec, extras: { tags: Tags; token: string }): Promise<object> {
  const { BackupPolicy, FileSystemProtection, LifecyclePolicies, Policy, ReplicationConfiguration, ...own } = spec;
  const CreationToken = extras.token;
  const made =
    (await unless(
      ["FileSystemAlreadyExists"],
      client.createFileSystem({ ...own, CreationToken, Tags: toTagList(extras.tags) }),
    )) ?? (await client.describeFileSystems({ CreationToken }).catch(recode(/./, { refused: false }))).FileSystems?.[0];
  if (made === undefined) throw new Error("EFS has a file system for the create's token, but does not list it yet");
  return writeResult({ id: { FileSystemId: made.FileSystemId } });
}

async function readBackupPolicy({ client }: Aws<EFS>, id: { FileSystemId: string }): Promise<Partial<Spec>> {
  const reply = await unless(["PolicyNotFound"], client.describeBackupPolicy(id));
  return { BackupPolicy: { Status: reply?.BackupPolicy?.Status?.startsWith("ENABL") ? "ENABLED" : "DISABLED" } };
}

/** EFS may give a policy and its statements an id. It names the file system where a statement has no resource, or `*`. */
function isCompleted(declared: string, observed: string): boolean {
  const [live, own] = [statementsOf(observed), statementsOf(declared)];
  if (own.length === 0) return false;
  const Statement = own.map(({ Resource = "*", ...rest }, index) => ({
    Sid: live[index]?.Sid,
    Resource: String(Resource) === "*" ? live[index]?.Resource : Resource,
    ...rest,
  }));
  const { Id } = asJsonObject(parseJson(observed));
  return samePolicy(JSON.stringify({ Id, ...asJsonObject(parseJson(declared)), Statement }), observed);
}
