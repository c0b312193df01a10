import { describe, expect, test } from "vitest";
import { ackServiceName } from "../../src/clouds/aws/kind.ts";
import { crdOf } from "../../src/dialects/ack/crd.ts";
import { finalizerOf } from "../../src/dialects/ack/names.ts";
import { runtimeCrds } from "../../src/dialects/ack/runtime-crds.ts";
import { awsKinds } from "../../src/registry/all-kinds.ts";
import { propertiesIn, referencesIn } from "../support/crd-schema.ts";
import { readUpstream } from "./data.ts";

/** For AdoptedResource, whose data lists no formats. */
const CONDITION_FORMATS = { "status.conditions[].lastTransitionTime": "date-time" };
/** References that ACK's CRDs have and its controllers never resolve. */
const IGNORED_BY_ACK = [
  "s3tables/Table spec.encryptionConfiguration.kmsKeyRef",
  "spec.selfManagedKafkaEventSourceConfig.schemaRegistryConfig.accessConfigs[].uriRef",
  ...["securityGroupRefs", "subnetRefs"].map(
    (name) => `spec.environment.agentCoreRuntimeEnvironment.networkConfiguration.networkModeConfig.${name}`,
  ),
  ...[
    "athenaParameters.roleRef",
    "rdsParameters.instanceRef",
    "redshiftParameters.iamParameters.roleRef",
    "s3KnowledgeBaseParameters.roleRef",
    "s3Parameters.manifestFileLocation.bucketRef",
    "s3Parameters.roleRef",
  ].map((path) => `spec.credentials.credentialPair.alternateDataSourceParameters[].${path}`),
];
/** Status may name a KMS key that ACK's does not, so that the key is not deleted under the resource. */
const KEY_IN_STATUS = /^status\..*key(arn|id|identifier)$/i;
const OWN_STATUS = /^status\.(observed|moorline|observedGeneration|conditions\[\]\.observedGeneration)$/;

/** A field that also takes an unquoted number or boolean still takes every string. */
function typeOf(property) {
  if (property.items) return `list<${typeOf(property.items)}>`;
  if (property.additionalProperties) return `map<${typeOf(property.additionalProperties)}>`;
  const isLenient = property["x-kubernetes-int-or-string"] || property["x-kubernetes-preserve-unknown-fields"];
  return property.type ?? (isLenient ? "string" : undefined);
}

/** Checks one CRD against ACK's. `more` adds checks that only some kinds have. */
function describeDefinition(service, { spec: definition }, more) {
  const kind = { group: definition.group, kind: definition.names.kind };
  const [version] = definition.versions;
  const properties = propertiesIn(version.schema.openAPIV3Schema, "", true);
  const pathsWhere = (matches) => properties.filter(matches).map(({ path }) => path);

  describe(`${kind.kind}, against ACK's API`, () => {
    const check = (name: string, run: (ack) => void) =>
      test(name, () => {
        const { group, kinds } = readUpstream(`aws/api/${ackServiceName(service)}.json`);
        run({ group, ...kinds[kind.kind] });
      });

    check("has the same names and finalizer", (ack) => {
      const { group, scope, names } = definition;
      expect(ack).toMatchObject({
        group,
        scope,
        plural: names.plural,
        version: version.name,
        finalizer: scope === "Cluster" ? null : finalizerOf(kind),
      });
    });

    check("has the same fields, of the same types", (ack) => {
      const leaves = properties.filter(({ path, isLeaf }) => isLeaf && !OWN_STATUS.test(path));
      // ACK's runtime has the partition, but the CRDs of some services were generated before it did.
      const newer = service === "runtime" ? {} : { "status.ackResourceMetadata.partition": "string" };
      const types = Object.fromEntries(leaves.map(({ path, property }) => [path, typeOf(property)]));
      const keys = Object.keys(types).flatMap((path) => (KEY_IN_STATUS.test(path) ? [[path, "string"]] : []));
      expect(types).toEqual({ ...newer, ...Object.fromEntries(keys), ...ack.fields });
    });

    check("has the same formats", (ack) => {
      const formatted = properties.filter(({ property }) => property.format && property.format !== "int64");
      expect(Object.fromEntries(formatted.map(({ path, property }) => [path, property.format]))).toEqual(
        ack.formats ?? CONDITION_FORMATS,
      );
    });

    check("requires nothing more", (ack) => {
      expect(pathsWhere(({ path, required }) => required && !ack.required.includes(path))).toEqual([]);
    });

    check("refuses the same edits", (ack) => {
      const rules = properties.flatMap(({ path, property }) =>
        (property["x-kubernetes-validations"] ?? []).map(({ rule }) => `${path}: ${rule}`),
      );
      expect(rules.sort()).toEqual(ack.immutable.map((path) => `${path}: self == oldSelf`).sort());
    });

    check("has ACK's printer columns, in order", (ack) => {
      const names = ack.printerColumns.map(({ name }) => name);
      expect(version.additionalPrinterColumns.filter(({ name }) => names.includes(name))).toEqual(ack.printerColumns);
      expect(definition.names.shortNames ?? []).toEqual(ack.shortNames ?? []);
    });

    more(check, properties);
  });
}

for (const definition of runtimeCrds())
  describeDefinition("runtime", definition, (check, properties) => {
    check("takes the same values", (ack) => {
      const limited = properties.filter(({ property }) => property.enum);
      expect(Object.fromEntries(limited.map(({ path, property }) => [path, { enum: property.enum }]))).toEqual(
        ack.constraints ?? {},
      );
    });
  });

for (const kind of awsKinds)
  describeDefinition(kind.service.name, crdOf(kind, { pendingStatus: false }), (check) => {
    check("has the same references", (ack) => {
      const isIgnored = (path: string) =>
        [path, `${kind.service.name}/${kind.kind} ${path}`].some((each) => IGNORED_BY_ACK.includes(each));
      const references = referencesIn(kind.fields, "spec.").filter(([path]) => !isIgnored(path));
      expect(Object.fromEntries(references)).toEqual(ack.references);
    });

    /** ACK cannot adopt a kind that has none, so any will do. */
    const keysOf = ({ adoptionFields }) => (adoptionFields.length > 0 ? adoptionFields : kind.adoptionKeys);

    check("is adopted by the same fields", (ack) => {
      expect(kind.adoptionKeys.toSorted()).toEqual(keysOf(ack).toSorted());
    });

    check("has first the adoption key that an AdoptedResource's nameOrID or arn stands for", (ack) => {
      expect(kind.adoptionKeys[0]).toBe(keysOf(ack)[0]);
    });

    check("shows ACK.LateInitialized where ACK does", (ack) => {
      expect(kind.ack?.showsLateInitialized).toBe(ack.lateInitialized.length > 0);
    });
  });
