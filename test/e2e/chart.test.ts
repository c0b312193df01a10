import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterEach, describe, expect, test } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { type RunningProcess, startProcess } from "../../dev/lab/process.ts";
import { run } from "../../dev/lab/run.ts";
import { runCommand } from "../../src/cli/run/command.ts";
import { findCluster } from "../../src/kube/access.ts";
import { KubeClient } from "../../src/kube/client.ts";
import { HttpTransport } from "../../src/kube/http-transport.ts";
import { installCrds } from "../../src/offline/crds/install.ts";
import { awsKinds } from "../../src/registry/all-kinds.ts";
import { desiredCrds } from "../../src/registry/crds.ts";
import { listKinds, loadKinds, serviceNames } from "../../src/registry/registry.ts";
import { systemClock } from "../../src/util/clock.ts";
import { CRDS } from "../support/crds.ts";
import { eventually } from "../support/handle.ts";
import { keyIn } from "../support/key.ts";
import { processOf, runHookJobs } from "../support/kubelet.ts";
import { queueIn } from "../support/queue.ts";
import { writeTutorial } from "../support/tutorial.ts";
import { manifest, uniqueName, useWorld } from "../support/world.ts";

const world = useWorld({ flags: false, definitions: false });

const SYSTEM = "moorline-system";
const ACCOUNT = `system:serviceaccount:${SYSTEM}:moorline`;
const POLICY = "moorline.dev/reconcile-policy";
const IF_EXISTS = "moorline.dev/reconcile-policy-if-exists";

const kubectl = (...args: string[]) => world.lab.cluster.kubectl(args);
const running: RunningProcess[] = [];

afterEach(() => Promise.all(running.splice(0).map((operator) => operator.stop("SIGKILL"))));

function helm(command: string[], values: object, chart = "chart") {
  const aws = { region: "us-west-2", endpoint_url: world.lab.proxy.url, allow_unsafe_aws_endpoint_urls: true };
  const args = [...command, "moorline", chart, "--namespace", SYSTEM, "--values", "-"];
  return run("helm", args, world.lab.environment, JSON.stringify({ clusterName: "lab", aws, ...values }));
}

const INSTALL = ["upgrade", "--install", "--create-namespace"];

/** Returns the CRD Job's log. The hook costs seconds, so most tests use `install` and `applyCrds`. */
const installWithJob = (values: object) => runHookJobs(world, SYSTEM, helm(INSTALL, values));
const install = (values: object) => helm([...INSTALL, "--no-hooks"], values);
const release = (...args: string[]) => run("helm", [...args, "--namespace", SYSTEM], world.lab.environment);
const uninstall = () => release("uninstall", "moorline");

/** Does the Job's work in this process. Returns the action for each CRD. */
async function applyCrds(services: string[], takeOver: string[] = []) {
  const access = await findCluster({ kubeconfig: world.lab.cluster.kubeconfig });
  const crds = desiredCrds(await loadKinds(listKinds(services)), { pendingStatus: true, common: true });
  const actions: Record<string, string> = {};
  await installCrds(crds, {
    client: new KubeClient(new HttpTransport(access), systemClock),
    clock: systemClock,
    requested: services,
    takeOver,
    report: ({ crd, decision }) => (actions[crd.name] = decision.action),
  });
  return actions;
}

async function render(values: object) {
  return parseAllDocuments(await helm(["template"], values)).map((document) => document.toJS());
}

const namesOf = (objects, kind: string) =>
  objects.filter((object) => object?.kind === kind).map(({ metadata }) => metadata.name);

async function startPod(name: string) {
  const deployment = await world.api("GET", `/apis/apps/v1/namespaces/${SYSTEM}/deployments/${name}`);
  const operator = startProcess(await processOf(world, deployment));
  running.push(operator);
  await eventually(() => expect(operator.log()).toContain("Serving"), 90_000);
  return operator;
}

async function expectNothingForbidden(operator: RunningProcess) {
  expect(await operator.stop()).toEqual({ code: 0, signal: null });
  expect(operator.log()).not.toMatch(/forbidden|(?<![\w.:-])403(?![\w-])/i);
}

async function may(verb: string, resource: string, group: string, namespace?: string) {
  const { status } = await world.api("POST", "/apis/authorization.k8s.io/v1/subjectaccessreviews", {
    spec: { user: ACCOUNT, resourceAttributes: { verb, resource, group, namespace } },
  });
  return status.allowed;
}

const crd = (name: string) => world.api("GET", `${CRDS}/${name}`);

/** A CRD as controller-gen writes it for ACK or ASO. */
function foreignCrd(name: string, kind: string, version = "v1alpha1") {
  const [plural, ...group] = name.split(".");
  const properties = { apiVersion: { type: "string" } };
  const schema = { openAPIV3Schema: { type: "object", properties, "x-kubernetes-preserve-unknown-fields": true } };
  const versions = [{ name: version, served: true, storage: true, schema }];
  return {
    metadata: { name },
    spec: { group: group.join("."), scope: "Namespaced", names: { kind, plural }, versions },
  };
}

/** Makes a queue that refers to a key, keeps and releases it, which marks the key, and deletes both. */
async function liveAndDie(namespace: string, { keyLabels = {}, queueLabels = {} } = {}) {
  const [key, queue] = [keyIn(world), queueIn(world)];
  const queueObject = await queue.apply(
    { kmsMasterKeyRef: { from: { name: key.name } } },
    { namespace, labels: queueLabels, annotations: { [POLICY]: "detach-on-delete" } },
  );
  const keyObject = await key.apply({}, { namespace, labels: keyLabels });
  await queueObject.ready(90_000);
  const { status } = await keyObject.until(({ metadata }) => metadata.annotations["moorline.dev/keeps"]);
  expect((await queue.attributes()).KmsMasterKeyId).toBe(status.keyID);
  expect(await queue.owner()).toBe(`created:lab/${namespace}/${queue.name}`);
  await queueObject.event("Created");

  await queueObject.annotate({ [POLICY]: null });
  await queueObject.remove(90_000);
  await keyObject.remove(90_000);
  expect([await queue.exists(), await key.states()]).toEqual([false, ["PendingDeletion"]]);
  expect(queue.writes().filter((action) => action === "CreateQueue")).toHaveLength(1);
}

/** Adopts a queue through an AdoptedResource, and exports its ARN to a ConfigMap. */
async function adoptAndExport() {
  const queue = queueIn(world);
  const { name } = queue;
  const type = { group: "sqs.services.k8s.aws", kind: "Queue" };
  const common = (kind: string, spec: object) => ({
    apiVersion: "services.k8s.aws/v1alpha1",
    kind,
    metadata: { name },
    spec,
  });
  const items = [
    { apiVersion: "v1", kind: "ConfigMap", metadata: { name } },
    common("AdoptedResource", { aws: { nameOrID: queue.url }, kubernetes: type }),
    common("FieldExport", {
      from: { path: ".status.ackResourceMetadata.arn", resource: { ...type, name } },
      to: { kind: "configmap", name, key: "arn" },
    }),
  ];
  await queue.outside.create();
  await world.lab.cluster.kubectl(["create", "-f", "-"], JSON.stringify({ apiVersion: "v1", kind: "List", items }));
  const target = `/api/v1/namespaces/default/configmaps/${name}`;
  await eventually(async () => expect((await world.api("GET", target)).data).toEqual({ arn: queue.arn }), 90_000);
  return queue;
}

describe("rendering", () => {
  const shards = (...selectors: string[]) => ({
    crds: { install: false },
    shards: selectors.map((watchSelectors, index) => ({ name: `s${index}`, watchSelectors })),
  });

  test("the chart has the package's version", () => {
    const { version } = JSON.parse(readFileSync("package.json", "utf8"));
    expect(parse(readFileSync("chart/Chart.yaml", "utf8"))).toMatchObject({ version, appVersion: version });
  });

  test("a chart that was not built says how to build it", async () => {
    const copy = join(world.lab.directory, "unbuilt");
    cpSync("chart", copy, { recursive: true, filter: (path) => !path.endsWith("generated") });
    await expect(helm(["template"], {}, copy)).rejects.toThrow("npm run build");
  });

  test.each([
    [{ clusterName: "" }, "Set clusterName"],
    [{ services: ["sqz"] }, 'services has "sqz"'],
    [{ crdPattern: "resources.azure.com/*;cache.azure.com" }, '"cache.azure.com" in crdPattern matches none'],
    [{ services: ["storage"], crdPattern: "resources.azure.com/*" }, "matches none of Azure's kinds in services"],
    [{ services: ["azure"], reconcile: { resources: ["FlexibleServer"] } }, "write one of: dbformysql/FlexibleServer"],
    [{ azureClientID: "a" }, "no Azure kind is served"],
    [{ services: ["azure"], createAzureOperatorSecret: false, azureClientSecret: "a" }, "nowhere to put"],
    [{ deletionPolicy: "keep" }, "deletionPolicy"],
    [{ crds: { takeOver: ["aws"] } }, 'crds.takeOver has "aws"'],
    [{ takeOverFrom: "#2" }, "takeOverFrom"],
    [{ deletonPolicy: "retain" }, "deletonPolicy"],
    [{ image: { repository: "mirror/sqs-controller" } }, "names ACK's controller"],
    [{ installScope: "namespace", shards: [{ name: "a", watchNamespace: "other" }] }, "Add that to watchNamespace"],
    [{ shards: [{ name: "a", services: ["sqs"] }, { name: "b" }] }, "could both serve one object"],
    [shards("tier=gold", "team=a"), "could both serve one object"],
    [shards("tier in (gold, iron)", "tier!=gold"), "could both serve one object"],
  ])("%j is refused", async (values, message) => {
    await expect(render(values)).rejects.toThrow(message);
  });

  test("shards whose selectors exclude each other each get a Deployment and a budget", async () => {
    const objects = await render(
      shards("tier=gold", "tier in (iron, tin)", "tier,tier notin (gold,iron,tin)", "!tier"),
    );
    expect(namesOf(objects, "Job")).toEqual([]);
    const names = [0, 1, 2, 3].map((index) => `moorline-s${index}`);
    expect([namesOf(objects, "Deployment"), namesOf(objects, "PodDisruptionBudget")]).toEqual([names, names]);
  });

  test("a take-over that is given anew reaches the operator with its suffix", async () => {
    const objects = await render({ services: ["sqs"], takeOverFrom: "old#second try" });
    const [{ args }] = objects.find(({ kind }) => kind === "Deployment").spec.template.spec.containers;
    const command = runCommand().exitOverride();
    command.parseOptions(args.slice(1));
    expect(command.opts().takeOverFrom).toBe("old#second try");
  });

  test("only the CRD Job may write CRDs, only the chosen ones, and it may delete none", async () => {
    const objects = await render({
      services: ["iam"],
      reconcile: { resources: ["Role", "Nothing"] },
      crds: { common: false },
    });
    const writers = objects.flatMap(({ metadata, rules = [] }) =>
      rules
        .filter(({ resources }) => resources.includes("customresourcedefinitions"))
        .filter(({ verbs }) => verbs.some((verb) => !["get", "list", "watch"].includes(verb)))
        .map(({ resourceNames, verbs }) => [metadata.name, resourceNames, verbs]),
    );
    expect(writers).toEqual([[`moorline.${SYSTEM}-crds`, ["roles.iam.services.k8s.aws"], ["get", "create", "patch"]]]);
    expect(namesOf(objects, "CustomResourceDefinition")).toEqual([]);
  });

  test("a name that several kinds have keeps its first meaning, unless it is written with its service", async () => {
    const objects = await render({
      services: ["aws", "azure"],
      reconcile: { resources: ["Topic", "Namespace", "network.frontdoor/WebApplicationFirewallPolicy"] },
    });
    expect(objects.find((each) => each?.kind === "Deployment").spec.template.spec.containers[0].args).toContain(
      "--reconcile-resources=servicebus/Namespace,sns/Topic,network.frontdoor/WebApplicationFirewallPolicy",
    );
  });

  test("crdPattern adds Azure, and reaches the Job whole and each shard in the part that is its own", async () => {
    const objects = await render({
      services: ["sqs"],
      crdPattern: "RESOURCES.azure.com/*; keyvault.azure.com/Vaul?",
      crds: { takeOver: ["keyvault.azure.com/*"] },
      shards: ["sqs", "keyvault", "storage"].map((name) => ({ name, services: [name] })),
    });
    const choices = objects
      .filter((each) => ["Job", "Deployment"].includes(each?.kind))
      .map(({ spec }) => spec.template.spec.containers[0].args.filter((arg) => /^--(services|crd-pattern)/.test(arg)));
    expect(choices).toEqual([
      ["--services=sqs"],
      ["--services=keyvault", "--crd-pattern=keyvault.azure.com/Vaul?"],
      ["--services=storage", "--crd-pattern="],
      ["--services=sqs,azure", "--crd-pattern=RESOURCES.azure.com/*;keyvault.azure.com/Vaul?"],
    ]);
  });

  test("values that do not name Azure bring nothing of it, and leave if-exists to the operator", async () => {
    const text = await helm(["template"], {});
    expect(text).not.toMatch(/(?<!serviceoperator)\.azure\.com|azure\.moorline|AZURE_|azure-identity/);
    expect(text).not.toContain("--reconcile-policy-if-exists");
  });

  test("only a shard that serves Azure gets its settings and its token, and a secret is only in a Secret", async () => {
    const objects = await render({
      crds: { install: false },
      services: ["aws", "azure"],
      reconcilePolicyIfExists: "skip",
      azureSettingsSecret: "aso-controller-settings",
      azureClientSecret: "hunter2",
      azureTargetNamespaces: ["a", "b"],
      shards: ["aws", "azure"].map((name) => ({ name, services: [name] })),
    });
    const [aws, azure] = objects.filter((each) => each?.kind === "Deployment").map(({ spec }) => spec.template.spec);
    expect(JSON.stringify(aws)).not.toMatch(/azure|aso-/i);
    expect(azure.volumes[0].projected.sources[0].serviceAccountToken).toMatchObject({
      path: "azure-identity",
      audience: "api://AzureADTokenExchange",
    });
    expect(azure.containers[0]).toMatchObject({
      args: expect.arrayContaining(["--reconcile-policy-if-exists=skip"]),
      env: expect.arrayContaining([{ name: "AZURE_TARGET_NAMESPACES", value: "a,b" }]),
      envFrom: ["aso-controller-settings", "moorline-azure"].map((name) => ({ secretRef: { name } })),
      volumeMounts: [{ mountPath: "/var/run/secrets/tokens" }],
    });
    expect(JSON.stringify(objects)).not.toContain("hunter2");
    expect(objects.find((each) => each?.kind === "Secret").data).toEqual({ AZURE_CLIENT_SECRET: btoa("hunter2") });
  });
});

/** The plugin of the tutorial, as an entry of `crds.plugins`. */
function writePlugin() {
  const folder = join(world.lab.directory, "plugin");
  mkdirSync(join(folder, "node_modules"), { recursive: true });
  symlinkSync(process.cwd(), join(folder, "node_modules/moorline"));
  writeTutorial(folder);
  return { file: join(folder, "kinds.mjs"), crds: ["flags.flags.example.com"] };
}

describe("the CRDs", () => {
  test("those of a release that had them as templates are upgraded in place, and outlive a rollback and an uninstall", async () => {
    const name = "queues.sqs.services.k8s.aws";
    const [queues] = await loadKinds(listKinds(["sqs"]));
    const older = JSON.parse(JSON.stringify(queues.crd({ pendingStatus: true })));
    older.metadata.annotations = { "helm.sh/resource-policy": "keep" };
    const fieldsOf = ({ spec }) => spec.versions[0].schema.openAPIV3Schema.properties.spec.properties;
    fieldsOf(older).delaySeconds = undefined;
    const chart = join(world.lab.directory, "older");
    mkdirSync(join(chart, "templates"), { recursive: true });
    writeFileSync(join(chart, "Chart.yaml"), "{ apiVersion: v2, name: moorline, version: 0.1.0 }");
    writeFileSync(join(chart, "templates/crds.yaml"), JSON.stringify(older, null, 1));
    await helm(["install", "--create-namespace"], {}, chart);
    const object = await eventually(() => world.create("Queue", "older", { queueName: "older" }));
    const [before, { metadata }] = [await crd(name), await object.get()];

    expect(await installWithJob({ services: ["sqs"] })).toContain(`${name} updated`);
    expect(fieldsOf(await crd(name))).toHaveProperty("delaySeconds");
    expect(new Set(Object.values(await applyCrds(["sqs"])))).toEqual(new Set(["unchanged"]));
    const roles = await world.api("GET", "/apis/rbac.authorization.k8s.io/v1/clusterroles");
    expect(roles.items.map((role) => role.metadata.name)).not.toContain(`moorline.${SYSTEM}-crds`);
    await install({ services: ["kms"] });
    await release("rollback", "moorline");
    await uninstall();

    const after = await crd(name);
    expect([after.metadata.uid, after.metadata.deletionTimestamp]).toEqual([before.metadata.uid, undefined]);
    expect(fieldsOf(after)).toHaveProperty("delaySeconds");
    expect((await object.get()).metadata.uid).toBe(metadata.uid);
    await object.delete();
  });

  test("the Job installs a plugin's, and takes only those of ACK's that crds.takeOver names", async () => {
    const [topics, subscriptions] = ["topics", "subscriptions"].map((plural) => `${plural}.sns.services.k8s.aws`);
    await world.api("POST", CRDS, foreignCrd(topics, "Topic"));
    await world.api("POST", CRDS, foreignCrd(subscriptions, "Subscription"));
    const values = { services: ["sns"], reconcile: { resources: ["Topic", "Subscription"] } };
    await expect(helm(["install", "--take-ownership"], values)).rejects.toThrow("--set 'crds.takeOver={sns}'");
    // Argo CD renders without reading the cluster, so the Job must refuse too.
    await expect(applyCrds(["sns"])).rejects.toThrow("--take-over sns");

    const log = await installWithJob({ ...values, crds: { takeOver: [topics], plugins: [writePlugin()] } });
    expect(log).toContain("flags.flags.example.com created");
    expect(log).toContain(`${topics} taken over`);
    expect(log).toContain(`${subscriptions} left alone and NOT SERVED`);
    expect((await crd(topics)).spec.names.categories).toContain("moorline");
    expect((await crd(subscriptions)).metadata.generation).toBe(1);
    // The service is now shared with ACK, which blocks no upgrade.
    await helm(["upgrade", "--dry-run=server"], values);
    await uninstall();
    await world.api("DELETE", `${CRDS}/${subscriptions}`);
  });

  test("taking one of ASO's removes its conversion webhook and its labels", async () => {
    const name = "resourcegroups.resources.azure.com";
    const { spec } = foreignCrd(name, "ResourceGroup", "v1api20200601storage");
    const webhook = { conversionReviewVersions: ["v1"], clientConfig: { url: "https://127.0.0.1:1/convert" } };
    await world.api("POST", CRDS, {
      metadata: { name, labels: { "app.kubernetes.io/name": "azure-service-operator", team: "platform" } },
      spec: { ...spec, conversion: { strategy: "Webhook", webhook } },
    });
    expect(await applyCrds(["resources"], ["resources"])).toMatchObject({ [name]: "take-over" });
    const taken = await crd(name);
    expect([taken.metadata.labels, taken.spec.conversion]).toEqual([{ team: "platform" }, { strategy: "None" }]);
  });
});

test("a release of every kind, served in 200 namespaces, fills less than a quarter of Helm's 1 MiB Secret", async () => {
  const watchNamespace = Array.from({ length: 200 }, () => uniqueName("team")).join(",");
  const values = { services: serviceNames(listKinds()), installScope: "namespace", watchNamespace };
  const stored = await helm(["install", "--dry-run=client", "--output=json"], values);
  const {
    chart: { files },
    hooks,
  } = JSON.parse(stored);
  expect(files.map(({ name }) => name)).toContain("generated/catalog.json");
  const job = parse(hooks.find(({ kind }) => kind === "Job").manifest);
  const only = job.spec.template.spec.containers[0].args.find((arg) => arg.startsWith("--only="));
  expect(only.split(",").length).toBeGreaterThan(listKinds().length);
  // Helm stores a release as this JSON, gzipped and in base64.
  expect(gzipSync(stored).toString("base64").length).toBeLessThan(2 ** 20 / 4);
});

describe("installing", () => {
  test("an upgrade moves objects to another shard only once their former one has stopped", async () => {
    const split = (gold: string) => ({
      services: ["sqs"],
      shards: [
        { name: "gold", watchSelectors: `tier in (${gold})` },
        { name: "rest", watchSelectors: `tier notin (${gold})` },
      ],
    });
    await install({ services: ["sqs"] });
    await expect(install(split("gold"))).rejects.toThrow("delete deployment moorline --cascade");
    await kubectl("delete", "deployment", "moorline", "--namespace", SYSTEM);
    await install(split("gold"));
    await install({ ...split("gold"), log: { level: "debug" } });
    await expect(install(split("gold,iron"))).rejects.toThrow("from the running Deployment moorline-rest");
    await uninstall();
  });

  test("in one namespace, for one service, the operator has the rights that it needs and no others", async () => {
    const team = await world.namespace();
    const values = { installScope: "namespace", watchNamespace: team.name, enableFieldExport: false };
    await install({ ...values, services: ["sqs"] });
    expect({
      own: await may("patch", "queues", "sqs.services.k8s.aws", team.name),
      elsewhere: await may("list", "queues", "sqs.services.k8s.aws", "default"),
      otherService: await may("list", "roles", "iam.services.k8s.aws", team.name),
      secrets: await may("get", "secrets", "", team.name),
      namespaces: await may("list", "namespaces", ""),
    }).toEqual({ own: true, elsewhere: false, otherService: false, secrets: false, namespaces: false });

    await applyCrds(["sqs", "kms"]);
    await install({ ...values, services: ["sqs", "kms"] });
    const operator = await startPod("moorline");
    await liveAndDie(team.name);
    await expectNothingForbidden(operator);
    await uninstall();
    expect(await may("patch", "queues", "sqs.services.k8s.aws", team.name)).toBe(false);
  });

  test("for Azure alone it needs no region, reads ASO's kinds without writing them, exports, and gives a child its owner", async () => {
    const { AZURE_CLIENT_ID: azureClientID, AZURE_CLIENT_SECRET: azureClientSecret } = world.lab.arm.environment;
    const { name: namespace } = await world.namespace();
    await applyCrds(["resources", "managedidentity"]);
    await install({
      services: ["azure"],
      reconcile: { resources: ["ResourceGroup", "UserAssignedIdentity"] },
      aws: {},
      azureClientID,
      azureClientSecret,
      installScope: "namespace",
      watchNamespace: namespace,
      azureExtraGroups: ["later.azure.com"],
    });
    expect({
      read: await may("watch", "redis", "cache.azure.com", namespace),
      extra: await may("list", "things", "later.azure.com", namespace),
      mark: await may("patch", "storageaccounts", "storage.azure.com", namespace),
      write: await may("delete", "redis", "cache.azure.com", namespace),
      elsewhere: await may("get", "secrets", "", "default"),
      aws: await may("list", "adoptedresources", "services.k8s.aws", namespace),
    }).toEqual({ read: true, extra: true, mark: true, write: false, elsewhere: false, aws: false });

    const operator = await startPod("moorline");
    const secretExpressions = [{ name: "group", key: "id", value: "self.status.id" }];
    const spec = { location: "westus2", operatorSpec: { secretExpressions } };
    const group = await world.create("ResourceGroup", uniqueName("rg"), spec, { namespace });
    const { id } = (await group.ready(90_000)).status;
    expect((await world.api("GET", `/api/v1/namespaces/${namespace}/secrets/group`)).data).toEqual({ id: btoa(id) });
    await expect(group.annotate({ "serviceoperator.azure.com/reconcile-policy": "detach" })).rejects.toThrow("one of");
    const child = { location: "westus2", owner: { name: group.name } };
    const identity = await world.create("UserAssignedIdentity", uniqueName("id"), child, { namespace });
    expect((await identity.ready(90_000)).metadata.ownerReferences).toMatchObject([{ name: group.name }]);
    await identity.remove(90_000);
    await group.remove(90_000);
    expect(world.lab.arm.resources.get(id)).toBeUndefined();
    await expectNothingForbidden(operator);
    await uninstall();
  });

  test("two shards hold a Lease each, and a reference crosses from one to the other", async () => {
    await applyCrds(["sqs", "kms"]);
    await install({
      services: ["sqs", "kms"],
      shards: [
        { name: "queues", services: ["sqs"], watchSelectors: "tier=gold" },
        { name: "rest", services: ["sqs", "kms"], watchSelectors: "tier!=gold" },
      ],
    });
    const operators = await Promise.all([startPod("moorline-queues"), startPod("moorline-rest")]);
    await liveAndDie("default", { queueLabels: { tier: "gold" } });
    const { items } = await world.api("GET", `/apis/coordination.k8s.io/v1/namespaces/${SYSTEM}/leases`);
    const held = items.filter(({ spec }) => spec.holderIdentity);
    expect(held.map(({ metadata }) => metadata.name)).toEqual(["moorline-queues", "moorline-rest"]);
    for (const operator of operators) await expectNothingForbidden(operator);
    await uninstall();
  });
});

describe("the admission policy", () => {
  const queueWith = (annotations: object) =>
    manifest("Queue", uniqueName("queue"), { queueName: "q" }, { annotations });
  const namespaceWith = (annotations: object) => ({
    apiVersion: "v1",
    kind: "Namespace",
    metadata: { name: uniqueName("team"), annotations },
  });
  const tryCreating = (object: object, ...flags: string[]) =>
    world.lab.cluster.kubectl(["create", "--dry-run=server", ...flags, "-f", "-"], JSON.stringify(object));
  const contradictory = { [POLICY]: " Skip", [IF_EXISTS]: "manage" };

  test("it refuses unknown values, but not from the operator, nor an edit or deletion of an object that has one", async () => {
    await applyCrds(["sqs"]);
    await install({ services: ["sqs"], admissionPolicy: { contradictions: "refuse" } });
    await eventually(() => expect(tryCreating(queueWith(contradictory))).rejects.toThrow("is looser than"));
    await eventually(() =>
      expect(tryCreating(queueWith({ [POLICY]: "detach" }))).rejects.toThrow("one of manage, detach-on-delete, skip"),
    );
    await expect(world.namespace({ "sqs.services.k8s.aws/deletion-policy": "" })).rejects.toThrow("delete, retain");

    const bad = queueWith({ ...contradictory, "moorline.dev/paused": "maybe" });
    await world.lab.cluster.kubectl(["create", "--as", ACCOUNT, "-f", "-"], JSON.stringify(bad));
    const old = world.handle("Queue", bad.metadata.name);
    await old.patch({ metadata: { finalizers: ["example.com/hold"] } });
    await expect(old.annotate({ "moorline.dev/paused": "perhaps" })).rejects.toThrow("one of true, false");

    await world.namespace({ [POLICY]: " Detach-On-Delete\n", [IF_EXISTS]: "REFUSE" });
    await queueIn(world).apply({}, { annotations: { [POLICY]: "manage", [IF_EXISTS]: "skip" } });
    await old.annotate({ "moorline.dev/recreate": "true#again" });
    for (const value of ["yes#again", "false#again", "true #again"])
      await expect(old.annotate({ "moorline.dev/recreate": value })).rejects.toThrow("one of true, false, true#SUFFIX");
    await old.annotate({ "moorline.dev/take-over-from": "old#again" });
    await expect(old.annotate({ "moorline.dev/delete-contents": "all" })).rejects.toThrow("one of true, false");
    await old.edit({ delaySeconds: 1 });
    await old.delete();
    await old.patch({ metadata: { finalizers: null } });
    await old.gone();
  });

  test("by default it only warns of a contradictory pair", async () => {
    await install({ services: ["sqs"] });
    await eventually(() => tryCreating(queueWith(contradictory)));
    await eventually(() =>
      expect(tryCreating(namespaceWith(contradictory), "--warnings-as-errors")).rejects.toThrow(/Warning: .*is looser/),
    );
  });
});

// This goes last: once every CRD is there, each run of helm and kubectl has more to discover.
test("in the whole cluster it serves every kind that needs no opt-in, and its removal leaves CRDs, objects and resources", async () => {
  await installWithJob({ featureGates: { IAMRoleSelector: true } });
  const operator = await startPod("moorline");
  await liveAndDie("default");
  const queue = await adoptAndExport();
  const object = world.handle("Queue", queue.name);
  await expectNothingForbidden(operator);
  const served = awsKinds.filter(({ modelOnly }) => !modelOnly);
  for (const { plural, group } of served)
    await eventually(() => expect(operator.log()).toContain(`Serving ${plural}.${group}`));

  await uninstall();
  const left =
    "deployments,poddisruptionbudgets,services,clusterroles,roles.rbac.authorization.k8s.io,validatingadmissionpolicies";
  expect(await kubectl("get", left, "-A", "-l", "app.kubernetes.io/instance=moorline", "-o", "name")).toBe("");
  const { items } = await world.api("GET", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions");
  const staying = items.filter(({ metadata, spec }) => spec.group.endsWith(".aws") && !metadata.deletionTimestamp);
  expect(staying).toHaveLength(served.length + 3);
  expect((await object.get()).metadata.deletionTimestamp).toBeUndefined();
  expect(await queue.exists()).toBe(true);
});
