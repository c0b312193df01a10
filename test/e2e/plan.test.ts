import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { ACCOUNT, REGION } from "../../dev/lab/aws.ts";
import { MOORLINE } from "../../dev/lab/operator.ts";
import { createTable } from "../../dev/lab/scalable-resources.ts";
import { sdkCase } from "../conformance/sdk.ts";
import { ASO, accountId, accountSpec, createGroup, existingGroup, groupId, plainName } from "../support/azure.ts";
import { changesOf, importAws, listOf, moorline, objectsIn, plan } from "../support/commands.ts";
import { eventually, Handle } from "../support/handle.ts";
import { createInput } from "../support/secret.ts";
import { manifest, uniqueName, useWorld } from "../support/world.ts";

const SERVICES = ["iam", "kms", "secretsmanager", "sqs", "resources", "storage/StorageAccount"];
const world = useWorld({ services: SERVICES });

const UPSERT = { "services.k8s.aws/adoption-policy": "adopt-or-create" };
const RETAIN = { "services.k8s.aws/deletion-policy": "retain" };
const TRUST = JSON.stringify({
  Version: "2012-10-17",
  Statement: [{ Effect: "Allow", Principal: { Service: "ec2.amazonaws.com" }, Action: "sts:AssumeRole" }],
});
const GRANT = JSON.stringify({
  Version: "2012-10-17",
  Statement: [{ Effect: "Allow", Action: "s3:*", Resource: "*" }],
});

const queue = (name: string, spec = {}, metadata = {}) =>
  manifest("Queue", name, { queueName: name, ...spec }, metadata);
const actionsOf = (changes) => changes.map(({ action }) => action);

async function apply(...objects) {
  await world.lab.cluster.kubectl(["apply", "--validate=false", "-f", "-"], listOf(...objects));
  const handles = objects.map(({ kind, metadata }) => world.handle(kind, metadata.name, metadata.namespace));
  return Promise.all(handles.map((handle) => handle.ready()));
}

async function existingQueue(Attributes = {}, tags = undefined, name = uniqueName("q")) {
  await world.aws.sqs.createQueue({ QueueName: name, Attributes, tags });
  return name;
}

describe.concurrent("a plan", () => {
  test("says what each object would come to, and writes nothing", async () => {
    const [fresh, same, edited] = [uniqueName("q"), uniqueName("q"), uniqueName("q")];
    const [adopted, refused] = [await existingQueue({ DelaySeconds: "9" }), await existingQueue()];
    await apply(queue(same), queue(edited, { delaySeconds: 1, visibilityTimeout: 60 }));
    const writes = [fresh, same, edited, adopted, refused].map((name) => world.watchWrites(name));
    const input = listOf(
      ...[queue(fresh), queue(same), queue(edited, { delaySeconds: 2 })],
      ...[queue(adopted, { delaySeconds: 3 }, { annotations: UPSERT }), queue(refused)],
    );
    const { code, stdout } = await plan(world, input, "-o", "json");
    expect(JSON.parse(stdout).changes).toMatchObject([
      { kind: "Queue", namespace: "default", name: fresh, action: "create", fields: [{ from: null, to: fresh }] },
      { action: "none", fields: [] },
      {
        action: "update",
        fields: [
          { path: "spec.delaySeconds", from: "1", to: 2 },
          { path: "spec.visibilityTimeout", from: "60", to: "30" },
        ],
      },
      { action: "adopt", fields: [{ path: "spec.delaySeconds", from: "9", to: 3 }] },
      { action: "blocked", reason: expect.stringContaining("Resource already exists") },
    ]);
    expect([code, writes.flatMap((list) => list()), await world.handle("Queue", fresh).get()]).toEqual([
      1,
      [],
      undefined,
    ]);
  });

  test("without a cluster goes by the owner tag, and says what it cannot see", async () => {
    const name = uniqueName("q");
    await apply(queue(name, { delaySeconds: 1 }), manifest("Key", name, { description: name }));
    const input = listOf(queue(name), manifest("Key", name, { description: name }));
    expect(await plan(world, input, "--no-cluster")).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^No changes: 2 unchanged.\n.*cannot see removed fields/),
    });
    expect(actionsOf(await changesOf(world, input, "--no-cluster", "--cluster-name", "other"))).toEqual([
      "blocked",
      "create",
    ]);
    const exported = await world.lab.cluster.kubectl(["get", `queue/${name}`, `key/${name}`, "-o", "yaml"]);
    for (const flags of [[], ["--no-cluster"]]) expect((await plan(world, exported, ...flags)).code).toBe(0);
  });

  test("resolves references among the files, and shows the rest as known after apply", async () => {
    const name = uniqueName("q");
    const [{ status }] = await apply(manifest("Key", name, {}));
    const using = (key: string) => queue(uniqueName("q"), { kmsMasterKeyRef: { from: { name: key } } });
    const keys = [manifest("Key", name, {}), manifest("Key", `${name}-new`, {})];
    const changes = await changesOf(
      world,
      listOf(using(name), using(`${name}-new`), using("elsewhere"), ...keys),
      "--no-cluster",
    );
    expect(changes.slice(0, 3).map(({ action, fields }) => [action, fields[0].to])).toEqual([
      ["create", status.keyID],
      ["create", "(known after apply)"],
      ["create", "(known after apply)"],
    ]);
    expect(changes.slice(1, 3).map(({ notes }) => notes)).toEqual([
      undefined,
      [expect.stringContaining("Key default/elsewhere does not exist")],
    ]);
  });

  test("gives a resource to the first of two objects that name it", async () => {
    const name = uniqueName("q");
    expect(await changesOf(world, listOf(queue(name), queue(`${name}-twin`, { queueName: name })))).toMatchObject([
      { action: "create" },
      { action: "blocked", reason: expect.stringContaining(`owned by Queue default/${name}`) },
    ]);
  });

  test("obeys the Namespace, from the cluster or from the files, and the policy flags", async () => {
    const { name: namespace } = await world.namespace({ "moorline.dev/reconcile-policy-if-exists": "manage" });
    const existing = queue(await existingQueue({ DelaySeconds: "9" }), { delaySeconds: 1 }, { namespace });
    const annotations = { "moorline.dev/reconcile-policy": "skip" };
    const watching = { apiVersion: "v1", kind: "Namespace", metadata: { name: namespace, annotations } };
    expect(actionsOf(await changesOf(world, listOf(existing)))).toEqual(["adopt"]);
    expect(await changesOf(world, listOf(existing, watching))).toMatchObject([
      { action: "none", notes: [expect.stringContaining("differs in spec.delaySeconds")] },
    ]);
    expect(await changesOf(world, listOf(existing), "--paused")).toMatchObject([{ action: "adopt", paused: true }]);
  });

  test("shows that a secret changes, and never its value", async () => {
    const name = uniqueName("s");
    const secret = (each: string) =>
      manifest("secretsmanager/Secret", each, { name: each, secretString: { name, key: "k" } });
    const input = (k: string) => ({ apiVersion: "v1", kind: "Secret", metadata: { name }, stringData: { k } });
    await createInput(world, name, { k: "hunter1" });
    await apply(secret(name));
    expect(actionsOf(await changesOf(world, listOf(secret(name), input("hunter1"))))).toEqual(["none"]);
    for (const format of ["text", "markdown", "json"]) {
      const { stdout, code } = await plan(
        world,
        listOf(secret(name), secret(`${name}-2`), input("hunter2")),
        "-o",
        format,
      );
      expect([code, stdout.match(/\(sensitive\)/g).length]).toEqual([2, 3]);
      expect(stdout).not.toMatch(/hunter|aHVudGVy/);
    }
  });

  test("blocks an edit that the API server or the cloud cannot take", async () => {
    const name = uniqueName("q");
    await apply(queue(name), manifest("Key", name, { description: "a" }));
    const input = listOf(queue(name, { fifoQueue: true }), manifest("Key", name, { description: "b" }));
    expect((await changesOf(world, input)).map(({ reason }) => reason)).toEqual([
      expect.stringContaining("The cloud cannot change this: spec.fifoQueue"),
      expect.stringContaining("The API server refuses to change spec.description"),
    ]);
  });

  test("with --prune shows what goes, what is kept, and what a kept resource blocks", async () => {
    const app = uniqueName("app");
    const labels = { app };
    const kept = queue(`${app}-kept`, { kmsMasterKeyRef: { from: { name: app } } }, { labels, annotations: RETAIN });
    const [stays, goes] = [queue(`${app}-stays`, {}, { labels }), queue(`${app}-goes`, {}, { labels })];
    await world.api("POST", "/api/v1/namespaces", { metadata: { name: app, labels } });
    const declaredWithin = queue(`${app}-declared-within`, {}, { namespace: app });
    await apply(
      declaredWithin,
      queue(`${app}-within`, {}, { namespace: app }),
      manifest("Key", app, {}, { labels }),
      kept,
      stays,
      goes,
      queue(`${app}-unlabelled`),
    );
    const input = listOf(stays, declaredWithin);
    const changes = await changesOf(world, input, "--prune", "-l", `app=${app}`, "--services", "sqs,kms");
    expect(changes).toHaveLength(6);
    expect(Object.fromEntries(changes.map(({ name, action }) => [name.slice(app.length), action]))).toEqual({
      "": "blocked",
      "-kept": "none",
      "-stays": "none",
      "-goes": "delete",
      "-within": "delete",
      "-declared-within": "delete",
    });
  });

  test("with --prune leaves what Flux, Argo CD or Helm would leave, unless its Namespace goes", async () => {
    const app = uniqueName("app");
    const flux = { "kustomize.toolkit.fluxcd.io/prune": "disabled" };
    const keep = { "helm.sh/resource-policy": "keep" };
    const annotated = (name: string, annotations: object, namespace = "default") =>
      queue(`${app}-${name}`, {}, { labels: { app }, annotations, namespace });
    await world.api("POST", "/api/v1/namespaces", { metadata: { name: `${app}-goes`, labels: { app } } });
    await world.api("POST", "/api/v1/namespaces", { metadata: { name: `${app}-stays`, labels: { app, ...flux } } });
    await apply(
      annotated("flux", flux),
      annotated("argo", { "argocd.argoproj.io/sync-options": "Delete=false, Prune=false" }),
      annotated("helm", { ...keep, "meta.helm.sh/release-name": "shop" }),
      queue(`${app}-sheltered`, {}, { namespace: `${app}-stays` }),
      annotated("confirmed", { "argocd.argoproj.io/sync-options": "Prune=confirm" }),
      annotated("templated", keep),
      annotated("within", flux, `${app}-goes`),
    );
    const flags = ["--prune", "-l", `app=${app}`, "--services", "sqs", "-o", "json"];
    const { stdout, stderr } = await plan(world, listOf(queue(`${app}-new`)), ...flags);
    const { changes } = JSON.parse(stdout);
    expect(Object.fromEntries(changes.map(({ name, action }) => [name.slice(app.length), action]))).toEqual({
      "-new": "create",
      "-confirmed": "delete",
      "-templated": "delete",
      "-within": "delete",
    });
    expect(stderr).toContain(`prune: disabled: Namespace ${app}-stays, Queue default/${app}-flux\n`);
  });

  test("follows an AdoptedResource to the object that it creates, until that is done", async () => {
    const [name, { name: other }] = [await existingQueue(), await world.namespace()];
    const { QueueUrl: nameOrID } = await world.aws.sqs.getQueueUrl({ QueueName: name });
    const adopted = (metadata = {}) => ({
      apiVersion: "services.k8s.aws/v1alpha1",
      kind: "AdoptedResource",
      metadata: { name },
      spec: { aws: { nameOrID }, kubernetes: { group: "sqs.services.k8s.aws", kind: "Queue", metadata } },
    });
    for (const flags of [[], ["--no-cluster"]])
      expect(await changesOf(world, listOf(adopted()), ...flags)).toMatchObject([
        { kind: "Queue", name, action: "adopt" },
      ]);
    const elsewhere = listOf(adopted({ namespace: other }));
    expect(await changesOf(world, elsewhere)).toMatchObject([
      { kind: "AdoptedResource", action: "blocked", reason: expect.stringContaining("not shared") },
    ]);
    expect(await changesOf(world, elsewhere, "--enable-cross-namespace=true")).toMatchObject([
      { namespace: other, action: "adopt" },
    ]);

    await world.lab.cluster.kubectl(["apply", "--validate=false", "-f", "-"], listOf(adopted()));
    const path = `/apis/services.k8s.aws/v1alpha1/namespaces/default/adoptedresources/${name}`;
    await new Handle(world.api, path, "default", name).because("Adopted");
    expect(await changesOf(world, listOf(adopted()))).toEqual([]);
    await world.handle("Queue", name).remove();
    expect(await changesOf(world, listOf(adopted()))).toEqual([]);
  });

  test("keeps users' text from steering a terminal or a pull request", async () => {
    const input = listOf(queue(uniqueName("q"), { tags: { "a\n```\n@all": "\u001b[2J\u009b\u202e" } }));
    const [text, markdown] = await Promise.all(["text", "markdown"].map((format) => plan(world, input, "-o", format)));
    expect((text.stdout + markdown.stdout).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(markdown.stdout.match(/^```.*/gm)).toEqual(["```diff", "```"]);
  });

  test("as a command reads standard input, needs no kubeconfig, and fails on a cluster that does not answer", async () => {
    const args = ["plan", "-f", "-"];
    const input = listOf(queue(uniqueName("q")));
    const alone = await moorline(world, args, input, {
      KUBECONFIG: "/dev/null",
      FORCE_COLOR: "1",
      NO_COLOR: undefined,
    });
    expect(alone).toMatchObject({ code: 2, stdout: expect.stringContaining("\u001b[32m+ create"), stderr: "" });
    expect(await moorline(world, [...args, "--context", "absent"], input)).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining("give --no-cluster"),
    });
  });

  test.each(["AZURE_SYNC_PERIOD", "DEFAULT_RECONCILE_POLICY"])(
    "minds a wrong %s only for an Azure object",
    async (name) => {
      const planned = (object) =>
        moorline(world, ["plan", "--no-cluster", "-f", "-"], listOf(object), { [name]: "soon" });
      expect(await planned(queue(uniqueName("q")))).toMatchObject({ code: 2, stderr: "" });
      const group = { apiVersion: "resources.azure.com/v1api20200601", kind: "ResourceGroup" };
      const { code, stdout, stderr } = await planned({
        ...group,
        metadata: { name: "g" },
        spec: { location: "westus2" },
      });
      expect([code, stdout + stderr]).toEqual([1, expect.stringContaining(`${name} is "soon"`)]);
    },
  );

  test("keeps its exit code when the reader of its output has gone", async () => {
    const command = spawn(process.execPath, [MOORLINE, "plan", "--no-cluster", "-f", "-"], {
      env: world.lab.environment,
    });
    command.stdout.destroy();
    command.stdin.end(listOf(queue(uniqueName("q"))));
    expect(await once(command, "exit")).toEqual([2, null]);
  });

  test("in Azure sees the owner's id, and a kept child in the way of a pruned group", async () => {
    const [app, name] = [uniqueName("app"), plainName()];
    const group = await createGroup(world, { labels: { app } });
    const annotations = { [`${ASO}reconcile-policy`]: "detach-on-delete" };
    const account = (spec = {}) =>
      manifest("StorageAccount", name, accountSpec({ name: group.name }, spec), { annotations });
    await apply(account());
    const args = ["plan", "-f", "-", "-o", "json", "--cluster-name", "lab", "--services", "azure"];
    const run = async (...flags: string[]) =>
      JSON.parse((await moorline(world, [...args, ...flags], listOf(account({ accessTier: "Cool" })))).stdout).changes;
    expect(await run()).toMatchObject([{ action: "update", fields: [{ path: "spec.accessTier", to: "Cool" }] }]);
    expect((await run("--prune", "-l", `app=${app}`))[1]).toMatchObject({
      action: "blocked",
      reason: expect.stringContaining(name),
    });
  });

  test("in Azure names an unmanaged resource in a pruned group, and not one that an object owns", async () => {
    const [app, own, unmanaged] = [uniqueName("app"), plainName(), plainName()];
    const group = await createGroup(world, { labels: { app } });
    const account = manifest("StorageAccount", own, accountSpec({ name: group.name }));
    await apply(account);
    world.lab.arm.resources.put(accountId(group.name, unmanaged), accountSpec(undefined));
    const args = ["plan", "-f", "-", "-o", "json", "--cluster-name", "lab", "--services", "azure"];
    const { stdout } = await moorline(world, [...args, "--prune", "-l", `app=${app}`], listOf(account));
    const { reason } = JSON.parse(stdout).changes.find(({ action }) => action === "blocked");
    expect([reason.includes(unmanaged), reason.includes(own)]).toEqual([true, false]);
  });
});

describe("an import", () => {
  test("joins resources by references, under valid and unique names, and declares only what was set", async () => {
    const mark = uniqueName("app");
    const { iam, kms } = world.aws;
    const { KeyId } = (await kms.createKey({ Tags: [{ TagKey: "app", TagValue: mark }] })).KeyMetadata;
    await existingQueue({ KmsMasterKeyId: KeyId }, { app: mark }, `${mark}-a`);
    await existingQueue({ DelaySeconds: "0" }, { app: mark, "services.k8s.aws/namespace": "old" }, `${mark}_A`);
    const Tags = [{ Key: "app", Value: mark }];
    const { Arn } = (await iam.createPolicy({ PolicyName: mark, PolicyDocument: GRANT, Tags })).Policy;
    await iam.createRole({ RoleName: mark, AssumeRolePolicyDocument: TRUST, Tags });
    await iam.attachRolePolicy({ RoleName: mark, PolicyArn: Arn });
    const { stdout, code } = await importAws(world, "--services", "sqs,iam,kms", "--tag", `app=${mark}`);
    const objects = objectsIn(stdout);
    const tags = [{ key: "app", value: mark }];
    expect(
      Object.fromEntries(
        objects.map(({ kind, metadata, spec }) => [`${kind} ${metadata.name.replace(/-a-\w{8}$/, "-a-HASH")}`, spec]),
      ),
    ).toEqual({
      [`Key ${KeyId}`]: { tags: [{ tagKey: "app", tagValue: mark }] },
      [`Policy ${mark}`]: { name: mark, policyDocument: GRANT, tags },
      [`Role ${mark}`]: { name: mark, assumeRolePolicyDocument: TRUST, policyRefs: [{ from: { name: mark } }], tags },
      [`Queue ${mark}-a`]: { queueName: `${mark}-a`, kmsMasterKeyRef: { from: { name: KeyId } }, tags: { app: mark } },
      [`Queue ${mark}-a-HASH`]: { queueName: `${mark}_A`, tags: { app: mark } },
    });
    const changes = await changesOf(world, stdout, "--no-cluster");
    expect([code, changes]).toMatchObject([0, objects.map(() => ({ action: "adopt", fields: [] }))]);
    await apply(...objects);
    for (const { kind, metadata } of objects.toReversed()) await world.handle(kind, metadata.name).remove();
    expect((await kms.describeKey({ KeyId })).KeyMetadata.KeyState).toBe("Enabled");
    expect((await importAws(world, "--services", "sqs,iam,kms", "--tag", `app=${mark}`)).stdout).toBe(stdout);
  });

  test("leaves out what others manage, and says so", async () => {
    const mark = uniqueName("app");
    await existingQueue({}, { "aws:cloudformation:stack-name": "billing" }, `${mark}-stack`);
    await existingQueue({}, { "services.k8s.aws/owner": "created:prod/shop/orders" }, `${mark}-owned`);
    await existingQueue({}, { "services.k8s.aws/controller-version": "sqs-1.0" }, `${mark}-ack`);
    await world.aws.iam.createRole({ RoleName: mark, Path: "/aws-reserved/sso/", AssumeRolePolicyDocument: TRUST });
    const flags = ["--kinds", "Queue,iam/Role", "--name", `${mark}*`];
    const { stdout, stderr } = await importAws(world, ...flags);
    expect(stdout).toBe("");
    for (const words of [
      "stack billing manages",
      "cluster prod manages it, as shop/orders",
      "ACK manages",
      "AWS manages",
    ])
      expect(stderr).toContain(words);
    expect(
      objectsIn((await importAws(world, ...flags, "--include-ack", "--take-over-from", "prod#2")).stdout),
    ).toHaveLength(2);
  });

  test("writes what it could read and fails, if something is denied", async () => {
    const mark = uniqueName("app");
    await Promise.all(["open", "shut"].map((each) => existingQueue({}, undefined, `${mark}-${each}`)));
    world.lab.proxy.inject({ action: "GetQueueAttributes", body: `${mark}-shut`, times: 1 }, "deny");
    const { code, stdout, stderr } = await importAws(world, "--services", "sqs", "--name", `${mark}-*`);
    expect([code, objectsIn(stdout).map(({ metadata }) => metadata.name)]).toEqual([1, [`${mark}-open`]]);
    expect(stderr).toContain(`Cannot read Queue ${mark}-shut: AccessDenied`);
  });

  test("writes any text so that kubectl reads the same", async () => {
    const texts = ["a\u0085b", "a \u2028 b", "a\u2029", "\ufeffa", "a\u007f", " a\n\tb", "<<"];
    const tags = Object.fromEntries(
      texts.flatMap((text, index) => [
        [text, "value"],
        [`key${index}`, text],
      ]),
    );
    const name = await existingQueue({}, tags);
    const { stdout } = await importAws(world, "--services", "sqs", "--name", name);
    const read = await world.lab.cluster.kubectl(["label", "--local", "-f", "-", "a=b", "-o", "json"], stdout);
    expect(JSON.parse(read).spec.tags).toEqual(tags);
  });

  test("reports a key whose DescribeKey stays throttled, and writes the others", async () => {
    const { kms } = world.aws;
    const [throttled, other] = [
      (await kms.createKey({})).KeyMetadata.KeyId,
      (await kms.createKey({})).KeyMetadata.KeyId,
    ];
    // These are all of the SDK's attempts at the call that tells whether AWS manages the key.
    world.lab.proxy.inject({ action: "DescribeKey", body: throttled, times: 3 }, "throttle");
    const { code, stdout, stderr } = await importAws(world, "--kinds", "Key", "--name", throttled, "--name", other);
    expect([code, objectsIn(stdout).map(({ metadata }) => metadata.name)]).toEqual([1, [other]]);
    expect(stderr).toMatch(new RegExp(`${throttled}.*ThrottlingException`));
  });

  test("keeps a tag that --resource-tags would overwrite", async () => {
    const name = await existingQueue({}, { team: "shop", tier: "gold" });
    const { stdout } = await importAws(
      world,
      "--services",
      "sqs",
      "--name",
      name,
      "--resource-tags",
      "team=platform,tier=gold",
    );
    expect(objectsIn(stdout)[0].spec.tags).toEqual({ team: "shop" });
  });

  test("into a folder overwrites nothing", async () => {
    const [name, folder] = [await existingQueue(), mkdtempSync(join(world.lab.directory, "out-"))];
    const flags = ["--services", "sqs", "--name", name, "-o", folder];
    expect(await importAws(world, ...flags, "-n", "shop")).toMatchObject({ code: 0, stdout: "" });
    await expect(importAws(world, ...flags)).rejects.toThrow("Nothing was written");
    expect(readdirSync(folder)).toEqual([`sqs-queue-${name}.yaml`]);
    expect(readFileSync(join(folder, `sqs-queue-${name}.yaml`), "utf8")).toContain("namespace: shop");
  });

  test("of an Azure group has owners by name, and only manifests on standard output", async () => {
    const [{ name: group }, name] = [existingGroup(world), plainName()];
    const { resources } = world.lab.arm;
    resources.put(accountId(group, name), accountSpec(undefined));
    resources.put(`${groupId(group)}/providers/Microsoft.Network/routeTables/routes`, { location: "westus2" });
    resources.put(accountId(group, `${name}m`), accountSpec(undefined, { managedBy: "a cluster" }));
    const { code, stdout, stderr } = await moorline(world, ["import", "--resource-group", group]);
    expect([code, objectsIn(stdout).map(({ kind, spec }) => [kind, spec.owner])]).toEqual([
      0,
      [
        ["ResourceGroup", undefined],
        ["StorageAccount", { name: group }],
        ["StorageAccountsBlobService", { name }],
        ["StorageAccountsFileService", { name }],
        ["StorageAccountsQueueService", { name }],
        ["StorageAccountsTableService", { name }],
        ["RouteTable", { name: group }],
      ],
    ]);
    expect(stderr).toContain("a cluster manages it");
  });
});

test("status puts the root cause first, and draws each object below what it refers to", async () => {
  const { name: namespace } = await world.namespace({}, "shop");
  const using = (key: string) => ({ queueName: uniqueName("q"), kmsMasterKeyRef: { from: { name: key } } });
  const key = await world.create("Key", "broken", { policy: "{" }, { namespace });
  const waiting = await world.create("Queue", "payments", using("broken"), { namespace });
  const lonely = await world.create("Queue", "audit", using("absent"), { namespace });
  await (await world.create("Queue", "orders", { queueName: uniqueName("q") }, { namespace })).ready();
  await Promise.all([
    key.has("ACK.Terminal"),
    waiting.because("ReferenceInvalid"),
    lonely.because("ReferenceNotReady"),
  ]);
  const { stdout } = await moorline(world, ["status", "-n", namespace, "--services", "sqs,kms"]);
  expect(stdout.split("\n").map((line) => line.replace(/(valid JSON|Waiting).*/, "$1"))).toEqual([
    "Root causes",
    "  Key shop/broken  Terminal, and holds up 1 more",
    "    spec.policy is not valid JSON",
    "  Key shop/absent  Missing, and holds up 1 more",
    "    It is referred to, and does not exist",
    "",
    "Key shop/broken  Terminal",
    "└─ Queue shop/payments  Waiting",
    "Key shop/absent  Missing",
    "└─ Queue shop/audit  Waiting",
    "Queue shop/orders  Ready",
    "",
    "1 of 4 objects are ready.",
    "",
  ]);
});

test("status shows an export that fails, and the fields in which a watched resource differs", async () => {
  const [{ name: namespace }, name] = [await world.namespace(), await existingQueue({ DelaySeconds: "9" })];
  const annotations = { "moorline.dev/reconcile-policy": "skip" };
  await (
    await world.create("Queue", "watched", { queueName: name, delaySeconds: 1 }, { namespace, annotations })
  ).ready();
  const path = `/apis/services.k8s.aws/v1alpha1/namespaces/${namespace}/fieldexports`;
  const resource = { group: "sqs.services.k8s.aws", kind: "Queue", name: "watched" };
  await world.api("POST", path, {
    apiVersion: "services.k8s.aws/v1alpha1",
    kind: "FieldExport",
    metadata: { name: "url" },
    spec: { from: { path: ".status.queueURL", resource }, to: { kind: "configmap", name: "absent" } },
  });
  await new Handle(world.api, `${path}/url`, namespace, "url").because("TargetMissing");
  const { stdout } = await moorline(world, ["status", "-n", namespace, "--services", "sqs"]);
  expect(stdout.replaceAll(namespace, "shop").split("\n")).toEqual([
    "Root causes",
    "  FieldExport shop/url  Failing",
    "    ConfigMap shop/absent does not exist. Create it, or fix spec.to.",
    "",
    "Advisories",
    "  Queue shop/watched  Ready",
    expect.stringContaining("differs in spec.delaySeconds"),
    "",
    "Queue shop/watched  Ready",
    "└─ FieldExport shop/url  Failing",
    "",
    "1 of 2 objects are ready.",
    "",
  ]);
});

describe("a pause of objects that were in sync", () => {
  const [namespace, name] = [uniqueName("team"), uniqueName("paused")];
  const orders = (spec = {}) => queue(name, { delaySeconds: 1, ...spec }, { namespace });
  const key = manifest("Key", name, {}, { namespace });

  beforeAll(async () => {
    const paused = await world.namespace({}, namespace);
    await Promise.all([apply(orders(), key), (await createGroup(world, { namespace }, name)).ready()]);
    await paused.annotate({ "moorline.dev/paused": "true" });
    for (const kind of ["Queue", "Key", "ResourceGroup"]) await world.handle(kind, name, namespace).has("Paused");
  });

  test.each([
    ["queues.sqs.services.k8s.aws", "Paused"],
    ["resourcegroups.resources.azure.com", "ReconciliationPostponed"],
  ])("shows in kubectl get %s", async (kind, reason) => {
    const row = await world.lab.cluster.kubectl(["get", kind, name, "-n", namespace, "--no-headers"]);
    expect(row).toMatch(new RegExp(`True +${reason} .*It was in sync when it was paused`));
  });

  test("shows in the metrics", async () => {
    const metrics = await (await fetch(`${world.operator.metricsUrl}/metrics`)).text();
    for (const kind of ["Queue", "ResourceGroup"]) expect(metrics).toContain(`kind="${kind}",state="paused"} 1`);
  });

  test("shows in status", async () => {
    const { stdout } = await moorline(world, ["status", "-n", namespace, "--services", "sqs,kms,resources"]);
    expect(stdout).toContain(`Queue ${namespace}/${name}  Paused\n`);
    expect(stdout).toContain(`ResourceGroup ${namespace}/${name}  Paused\n`);
    expect(stdout).toMatch(/0 of 3 objects are ready.\n3 paused. .*Remove moorline.dev\/paused/);
  });

  test("shows in each form of a plan, which lists what resuming would do", async () => {
    const input = listOf(orders({ delaySeconds: 2 }), key);
    expect(await changesOf(world, input)).toMatchObject([
      { action: "update", paused: true, fields: [{ path: "spec.delaySeconds", to: 2 }] },
      { action: "none", paused: true },
    ]);
    for (const format of ["text", "markdown"]) {
      const { code, stdout } = await plan(world, input, "-o", format);
      expect(code).toBe(2);
      expect(stdout).toMatch(/update.*Queue .* \(paused: only once it is resumed\)\n/);
      expect(stdout).toMatch(/none.*Key .* \(paused\)\n/);
      expect(stdout).toContain("Plan: 1 to update, 1 unchanged. 2 paused, and planned as if resumed.");
    }
    expect((await plan(world, listOf(orders()))).code).toBe(0);
  });

  test("leaves them usable by references", async () => {
    const { name: team } = await world.namespace();
    const target = await world.create("Key", name, {}, { namespace: team });
    const { keyID } = (await target.ready()).status;
    await target.annotate({ "moorline.dev/paused": "true" });
    await target.has("Paused");
    const [{ status }] = await apply(queue(team, { kmsMasterKeyRef: { from: { name } } }, { namespace: team }));
    const { Attributes } = await world.aws.sqs.getQueueAttributes({
      QueueUrl: status.queueURL,
      AttributeNames: ["All"],
    });
    expect(Attributes.KmsMasterKeyId).toContain(keyID);
  });
});

test("with no files, a plan shows what would change if Moorline took over from ACK", async () => {
  const [group, plural] = ["applicationautoscaling.services.k8s.aws", "scalabletargets"];
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  await world.api("POST", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", {
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: "Namespaced",
      names: { kind: "ScalableTarget", plural },
      versions: [{ name: "v1alpha1", served: true, storage: true, schema }],
    },
  });
  await createTable(world.lab.emulator.url, "acks");
  const target = {
    serviceNamespace: "dynamodb",
    resourceID: "table/acks",
    scalableDimension: "dynamodb:table:ReadCapacityUnits",
  };
  const { ScalableTargetARN: arn } = await world.aws.autoScaling.registerScalableTarget(
    sdkCase({ ...target, minCapacity: 1, maxCapacity: 9 }),
  );
  const finalizers = [`finalizers.${group}/ScalableTarget`];
  await eventually(() =>
    world.api("POST", `/apis/${group}/v1alpha1/namespaces/default/${plural}`, {
      ...manifest("ScalableTarget", "acks", { ...target, minCapacity: 1, maxCapacity: 5 }, { finalizers }),
      status: { ackResourceMetadata: { arn, ownerAccountID: ACCOUNT, region: REGION } },
    }),
  );
  expect(await changesOf(world, "", "--services", "applicationautoscaling")).toMatchObject([
    { name: "acks", action: "adopt", fields: [{ path: "spec.maxCapacity", from: 9, to: 5 }] },
  ]);
});
