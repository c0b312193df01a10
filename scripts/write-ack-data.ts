/**
 * `write-ack-data.ts FOLDER` rewrites `data/ack/` from a folder that describes ACK's CRDs, with one JSON file for each
 * service. `data/ack/README.md` gives both formats.
 */
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Column } from "../src/kind/kind.ts";
import { mapValues } from "../src/util/json.ts";
import type { AckKindData, AckServiceData } from "./model/ack.ts";

interface DescribedKind {
  plural: string;
  shortNames?: string[];
  printerColumns: { name: string; jsonPath: string; type: string; priority?: number }[];
  fields: Record<string, string>;
  required: string[];
  immutable: string[];
  secrets: string[];
  references: Record<string, { kind: string; path: string; into: string; oneRequired?: boolean }>;
  lateInitialized: string[];
  adoptionFields: string[];
}

interface DescribedService {
  service: string;
  source: { repo: string; commit: string };
  kinds: Record<string, DescribedKind>;
}

/** Every kind has these, and the dialect adds them. */
const COMMON = /^status\.(ackResourceMetadata|conditions)\b/;
const NO_SERVICES = ["lifecycle.json", "runtime.json"];

function plain(path: string): string {
  return path.replace(/\[\]|\{\}/g, "");
}

function columnsOf({ printerColumns }: DescribedKind): Column[] {
  return printerColumns
    .filter(({ name }) => name !== "Synced" && name !== "Age")
    .map(({ name, jsonPath, type, priority }) => ({
      name,
      field: jsonPath.replace(/^\.(spec\.)?/, ""),
      type: type === "string" ? undefined : (type as Column["type"]),
      wide: priority ? true : undefined,
    }));
}

/** A reference and a Secret's key are written as objects in a manifest, but are no fields with members. */
function factsByPath(kind: DescribedKind): AckKindData["fields"] {
  const wrappers = [...Object.keys(kind.references), ...kind.secrets].map(plain);
  const leaves = Object.entries(kind.fields).map(([path, type]) => [plain(path), type] as const);
  const own = leaves.filter(([path]) => !COMMON.test(path) && !wrappers.some((each) => path.startsWith(`${each}.`)));
  const facts = new Map(own.map(([path, type]) => [path, /number/.test(type) ? ["fractional"] : []]));
  const add = (path: string, fact: string): void =>
    void facts.set(plain(path), [...(facts.get(plain(path)) ?? []), fact]);
  const isField = (path: string): boolean =>
    [...facts.keys()].some((each) => each === plain(path) || each.startsWith(`${plain(path)}.`));
  for (const path of kind.secrets) add(path, "secret");
  for (const path of kind.required.filter(isField)) add(path, "required");
  for (const path of kind.immutable.filter(isField)) add(path, "immutable");
  for (const { into, oneRequired } of Object.values(kind.references)) if (oneRequired) add(into, "required");
  return Object.fromEntries([...facts].sort().map(([path, each]) => [path, each.join(" ")]));
}

const SELF_MANAGED_URI = "spec.selfManagedKafkaEventSourceConfig.schemaRegistryConfig.accessConfigs[].uri";
const HARNESS_VPC = "spec.environment.agentCoreRuntimeEnvironment.networkConfiguration.networkModeConfig";

/** A reference within the alternate parameters of a QuickSight data source. */
function alternate(
  into: string,
  name: string,
  kind = "iam/Role",
  path = "status.ackResourceMetadata.arn",
): DescribedKind["references"] {
  const whole = `spec.credentials.credentialPair.alternateDataSourceParameters[].${into}`;
  return { [whole.replace(/\w+$/, name)]: { kind, path, into: whole } };
}

/** By kind, the references that ACK's CRD has and its controller never resolves. The descriptions list them as fields. */
const UNRESOLVED: Record<string, DescribedKind["references"]> = {
  Harness: {
    [`${HARNESS_VPC}.securityGroupRefs`]: {
      kind: "ec2/SecurityGroup",
      path: "status.id",
      into: `${HARNESS_VPC}.securityGroups`,
    },
    [`${HARNESS_VPC}.subnetRefs`]: { kind: "ec2/Subnet", path: "status.subnetID", into: `${HARNESS_VPC}.subnets` },
  },
  DataSource: {
    ...alternate("athenaParameters.roleARN", "roleRef"),
    ...alternate("rdsParameters.instanceID", "instanceRef", "rds/DBInstance", "spec.dbInstanceIdentifier"),
    ...alternate("redshiftParameters.iamParameters.roleARN", "roleRef"),
    ...alternate("s3KnowledgeBaseParameters.roleARN", "roleRef"),
    ...alternate("s3Parameters.manifestFileLocation.bucket", "bucketRef", "s3/Bucket", "spec.name"),
    ...alternate("s3Parameters.roleARN", "roleRef"),
  },
  EventSourceMapping: {
    [`${SELF_MANAGED_URI}Ref`]: {
      kind: "secretsmanager/Secret",
      path: "status.ackResourceMetadata.arn",
      into: SELF_MANAGED_URI,
    },
  },
};

function dataOf(described: DescribedKind, name: string): AckKindData {
  const kind = { ...described, references: { ...described.references, ...UNRESOLVED[name] } };
  const references = Object.entries(kind.references).map(([path, { kind: target, path: at, into }]) => [
    plain(into),
    `${plain(path).split(".").at(-1)} ${target} ${at}`,
  ]);
  return {
    plural: kind.plural,
    shortNames: kind.shortNames,
    adoptionKeys: kind.adoptionFields,
    showsLateInitialized: kind.lateInitialized.length > 0,
    columns: columnsOf(kind),
    fields: factsByPath(kind),
    references: Object.fromEntries(references),
  };
}

const [folder] = process.argv.slice(2);
if (folder === undefined) throw new Error("Name the folder that describes ACK's CRDs");
for (const file of readdirSync(folder).filter((name) => !NO_SERVICES.includes(name))) {
  const { service, source, kinds }: DescribedService = JSON.parse(readFileSync(join(folder, file), "utf8"));
  const data: AckServiceData = { source: `${source.repo}@${source.commit}`, kinds: mapValues(kinds, dataOf) };
  writeFileSync(`data/ack/${service}.json`, JSON.stringify(data));
}
