import { expect, test } from "vitest";
import { namesResource, usesOf } from "../../src/engine/dependencies/dependencies.ts";
import { dependencyOf } from "../../src/engine/resolve/references.ts";
import type { Field, Members } from "../../src/kind/field.ts";
import { awsKinds } from "../../src/registry/all-kinds.ts";
import type { JsonObject } from "../../src/util/json.ts";

const kinds = new Map(awsKinds.map((kind) => [`${kind.service.name}/${kind.kind}`, kind]));

function textsIn(members: Members, prefix: string): [string, Field][] {
  return Object.entries(members).flatMap(([name, field]) => {
    const { type, members: inner } = field.items ?? field;
    return type === "string" ? [[prefix + name, field]] : textsIn(inner ?? {}, `${prefix}${name}.`);
  });
}

const LOOKS_LIKE_A_KEY = /(key(id|arn|identifier)s?|kms[a-z]*key)$/i;
const OWN_ID = ["kms/Key status.keyID"];
/** These name an API key's credential provider. */
const API_KEYS = ["gemini", "liteLlm", "openAi"].map(
  (model) => `bedrockagentcorecontrol/Harness spec.model.${model}ModelConfig.apiKeyARN`,
);

test.each([...kinds])("each field of %s that names a KMS key depends on that key", (name, kind) => {
  const undecided = [...textsIn(kind.fields, "spec."), ...textsIn(kind.statusFields, "status.")]
    .filter(([path, field]) => LOOKS_LIKE_A_KEY.test(path) && dependencyOf(field)?.target.kind !== "Key")
    .map(([path]) => `${name} ${path}`);
  expect(undecided.sort()).toEqual([...OWN_ID, ...API_KEYS].filter((each) => each.startsWith(`${name} `)));
});

const HERE = { account: "111122223333", region: "us-east-1" };
const TOPIC = "arn:aws:sns:us-east-1:111122223333:orders";
const APP = "arn:aws:sns:us-east-1:111122223333:app/GCM/shop";
const READS = { serviceNamespace: "dynamodb", resourceID: "table/a", scalableDimension: "dynamodb:table:Read" };

/** The dependent's kind and spec, the target's kind and the values of its id, and their relation. */
test.each<[string, JsonObject, string, string[], string | undefined]>([
  ["s3/Bucket", bucketWith("arn:aws:kms:us-east-1:111122223333:key/k"), "kms/Key", ["k"], "uses"],
  ["s3/Bucket", bucketWith("arn:aws:kms:eu-west-1:111122223333:key/k"), "kms/Key", ["k"], undefined],
  ["s3/Bucket", bucketWith("alias/data"), "kms/Alias", ["alias/data"], "uses"],
  ["secretsmanager/Secret", { replicaRegions: [{ region: "us-east-1", kmsKeyID: "k" }] }, "kms/Key", ["k"], "uses"],
  ["secretsmanager/Secret", { replicaRegions: [{ region: "eu-west-1", kmsKeyID: "k" }] }, "kms/Key", ["k"], undefined],
  [
    "dynamodb/Table",
    { tableReplicas: [{ regionName: "eu-west-1", kmsMasterKeyID: "k" }] },
    "kms/Key",
    ["k"],
    undefined,
  ],
  [
    "lambda/Version",
    { functionName: "arn:aws:lambda:us-east-1:111122223333:function:f" },
    "lambda/Function",
    ["f"],
    "parent",
  ],
  ["lambda/Alias", { functionName: "111122223333:function:f" }, "lambda/Function", ["f"], "parent"],
  ["lambda/FunctionURLConfig", { functionName: "f", qualifier: "live" }, "lambda/Alias", ["f", "live"], "parent"],
  ["lambda/FunctionURLConfig", { functionName: "g", qualifier: "live" }, "lambda/Alias", ["f", "live"], undefined],
  ["eks/Nodegroup", { launchTemplate: { id: "lt-1" } }, "ec2/LaunchTemplate", ["lt-1"], "uses"],
  ["eks/Addon", { clusterName: "c" }, "eks/Cluster", ["c"], "parent"],
  ["eks/AccessEntry", { clusterName: "c" }, "eks/Cluster", ["c"], "parent"],
  ["eks/PodIdentityAssociation", { clusterName: "c" }, "eks/Cluster", ["c"], "parent"],
  ["rds/DBInstance", { dbClusterIdentifier: "Shop" }, "rds/DBCluster", ["shop"], "parent"],
  ["sns/Subscription", { topicARN: TOPIC }, "sns/Topic", [TOPIC], "parent"],
  ["sns/PlatformEndpoint", { platformApplicationARN: APP }, "sns/PlatformApplication", [APP], "parent"],
  [
    "applicationautoscaling/ScalingPolicy",
    READS,
    "applicationautoscaling/ScalableTarget",
    Object.values(READS),
    "parent",
  ],
  [
    "applicationautoscaling/ScalingPolicy",
    { ...READS, scalableDimension: "dynamodb:table:Write" },
    "applicationautoscaling/ScalableTarget",
    Object.values(READS),
    undefined,
  ],
  [
    "ec2/RouteTable",
    { routes: [{ egressOnlyInternetGatewayID: "eigw-1" }] },
    "ec2/EgressOnlyInternetGateway",
    ["eigw-1"],
    "uses",
  ],
  ["ec2/RouteTable", { routes: [{ natGatewayID: "nat-1" }] }, "ec2/NATGateway", ["nat-1"], "uses"],
  ["ec2/VPCPeeringConnection", { peerVPCID: "vpc-1" }, "ec2/VPC", ["vpc-1"], "parent"],
  [
    "route53/HealthCheck",
    { healthCheckConfig: { alarmIdentifier: { name: "a", region: "us-east-1" } } },
    "cloudwatch/MetricAlarm",
    ["a"],
    "uses",
  ],
])("%s with %j depends on the %s %j as: %s", (dependent, spec, target, names, relation) => {
  const resource = { object: { ...kinds.get(target), namespace: "default", name: "target" }, names, scope: HERE };
  const use = usesOf(kinds.get(dependent), spec, {}, HERE).find((each) => namesResource(each, resource));
  expect(use?.dependency.relation).toBe(relation);
});

function bucketWith(kmsMasterKeyID: string) {
  return { encryption: { rules: [{ applyServerSideEncryptionByDefault: { kmsMasterKeyID } }] } };
}

const KEY = "arn:aws:kms:us-east-1:111122223333:key/k";

test.each<[string, JsonObject, JsonObject]>([
  ["sfn/StateMachine", { name: "a" }, { encryptionConfiguration: { kmsKeyId: KEY } }],
  ["eventbridge/EventBus", { Name: "a" }, { KmsKeyIdentifier: KEY }],
  ["eventbridge/Archive", { ArchiveName: "a" }, { KmsKeyIdentifier: KEY }],
  ["lambda/EventSourceMapping", { UUID: "a" }, { KMSKeyArn: KEY }],
  ["lambda/Function", { FunctionName: "a" }, { Configuration: {}, Code: { SourceKMSKeyArn: KEY } }],
  ["lambda/Function", { FunctionName: "a" }, { Configuration: { DurableConfig: { KMSKeyArn: KEY } } }],
  ["lambda/Version", { FunctionName: "a", Qualifier: "1" }, { DurableConfig: { KMSKeyArn: KEY } }],
  ["prometheusservice/Workspace", { workspaceId: "a" }, { workspace: { kmsKeyArn: KEY } }],
])("%s %j uses a key that its spec has no field for, when AWS replies %j", async (name, id, reply) => {
  const client = new Proxy(
    {},
    { get: (_client, name: string) => (name.startsWith("paginate") ? undefined : async () => reply) },
  );
  const { status } = await kinds.get(name).read({ ...HERE, partition: "aws", client } as never, id as never);
  expect(usesOf(kinds.get(name), {}, status, HERE)).toMatchObject([{ name: "k", observed: true }]);
});
