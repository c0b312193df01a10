import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { Refusal } from "../../dev/arm/http.ts";
import { installCrds } from "../../dev/lab/operator.ts";
import { crdOf } from "../../src/dialects/aso/crd.ts";
import { servedVersions } from "../../src/dialects/aso/versions.ts";
import { azureKinds } from "../../src/registry/all-kinds.ts";
import {
  ASO,
  ASO_FINALIZER,
  createGroup,
  existingGroup,
  groupId,
  LOCATION,
  readyOf,
  watchArmWrites,
} from "../support/azure.ts";
import { CRDS } from "../support/crds.ts";
import { eventually } from "../support/handle.ts";
import { useWorld } from "../support/world.ts";

const SERVICES = ["resources", "servicebus", "sqs"];
const world = useWorld({ services: SERVICES, definitions: false, flags: false });

const NAMESPACE = azureKinds.find(({ service, kind }) => service === "servicebus" && kind === "Namespace");
const GROUP = "servicebus.azure.com";
const NAME = `namespaces.${GROUP}`;
/** As an older ASO stored them: this version has no `publicNetworkAccess`. */
const STORED = "v1api20211101storage";

const pathOf = (version: string, name = "") => `/apis/${GROUP}/${version}/namespaces/default/namespaces/${name}`;
const idOf = (name: string) => `${groupId("old")}/providers/Microsoft.ServiceBus/namespaces/${name}`;
const handle = (name: string) => world.handle("servicebus/Namespace", name);
const READY = { type: "Ready", status: "True", reason: "Succeeded", observedGeneration: 1 };

function asoCrd(versions: string[], stored: string) {
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  const service = { namespace: "azureserviceoperator-system", name: "azureserviceoperator-webhook-service" };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: {
      name: NAME,
      labels: { "app.kubernetes.io/name": "azure-service-operator", [`${ASO}version`]: "v2.9.0" },
    },
    spec: {
      group: GROUP,
      scope: "Namespaced",
      names: { kind: "Namespace", plural: "namespaces" },
      conversion: { strategy: "Webhook", webhook: { conversionReviewVersions: ["v1"], clientConfig: { service } } },
      versions: versions.map((name) => ({
        name,
        served: true,
        storage: name === stored,
        schema,
        subresources: { status: {} },
      })),
    },
  };
}

/** An object as ASO stores it. The version needs no conversion, so no webhook is called. */
async function leaveAsAso(name: string, { annotations = {}, spec = {}, status = undefined }) {
  const ownerReferences = [
    { apiVersion: "v1", kind: "ConfigMap", name: "app", uid: "12345678-1234-1234-1234-123456789012" },
  ];
  const created = await world.api("POST", pathOf(STORED), {
    apiVersion: `${GROUP}/${STORED}`,
    kind: "Namespace",
    metadata: {
      name,
      ownerReferences,
      finalizers: [ASO_FINALIZER],
      annotations: { [`${ASO}resource-id`]: idOf(name), ...annotations },
    },
    spec: {
      azureName: name,
      location: LOCATION,
      originalVersion: "v1api20211101",
      owner: { armId: groupId("old") },
      ...spec,
    },
  });
  return status ? world.api("PUT", `${pathOf(STORED, name)}/status`, { ...created, status }) : created;
}

/** Starts a long operation as ASO would have, and returns the annotations that it would have left. */
function beginAsAso(action: "PUT" | "DELETE", name: string) {
  const { arm } = world.lab;
  const call = { action, path: idOf(name), query: { "api-version": "2021-11-01" }, json: { location: LOCATION } };
  const { headers } = arm.answer(call, arm.url);
  const token = { type: "GenericResource", token: { asyncURL: headers["azure-asyncoperation"], method: action } };
  const id = action === "PUT" ? "GenericClient.CreateOrUpdateByID" : "GenericClient.DeleteByID";
  return { [`${ASO}poller-resume-token`]: JSON.stringify(token), [`${ASO}poller-resume-id`]: id };
}

describe("a cluster that ASO has managed", () => {
  const holds = {};
  let settled: object;
  let writes: () => string[];

  beforeAll(async () => {
    const { resources, operations } = world.lab.arm;
    const definition = JSON.stringify(asoCrd(["v1api20211101", STORED], STORED));
    await world.lab.cluster.kubectl(["create", "-f", "-"], definition);
    await world.lab.cluster.kubectl(["wait", "--for=condition=Established", `crd/${NAME}`]);
    existingGroup(world, "old");
    const properties = { publicNetworkAccess: "Disabled" };
    const tags = { team: "shop", added: "by a policy" };
    for (const name of ["settled", "going", "doomed"])
      resources.put(idOf(name), { location: LOCATION, tags, properties });
    settled = await leaveAsAso("settled", {
      spec: { zoneRedundant: false, tags: { team: "shop" }, $propertyBag: { PublicNetworkAccess: '"Disabled"' } },
      status: { id: idOf("settled"), tags, conditions: [READY], $propertyBag: { MinimumTlsVersion: "1.2" } },
    });
    for (const name of ["coming", "going"]) holds[name] = operations.hold(name);
    await leaveAsAso("coming", { annotations: beginAsAso("PUT", "coming") });
    await leaveAsAso("going", { annotations: beginAsAso("DELETE", "going") });
    await leaveAsAso("doomed", { status: { id: idOf("doomed"), conditions: [READY] } });
    await leaveAsAso("unmade", {});
    for (const name of ["going", "doomed"]) await world.api("DELETE", pathOf(STORED, name));
    writes = watchArmWrites(world, "/old/");
  });

  test("refuses an apply of our CRDs that would leave ASO's conversion webhook in force", async () => {
    await expect(installCrds(world.lab, world.servicesFlag())).rejects.toThrow("spec.conversion.webhook");
  });

  test("takes our CRDs in place of ASO's, and its objects keep all that they had", async () => {
    const ours = crdOf(NAMESPACE, { pendingStatus: false });
    await world.lab.cluster.kubectl(["replace", "-f", "-"], JSON.stringify(ours));
    const { metadata, spec, status } = await world.api("GET", `${CRDS}/${NAME}`);
    expect(metadata.labels).toBeUndefined();
    expect([spec.conversion, status.storedVersions]).toEqual([{ strategy: "None" }, [STORED, "v1api20240101storage"]]);
    const after = await eventually(() => handle("settled").get());
    expect({ ...after, apiVersion: "" }).toEqual({ ...settled, apiVersion: "" });
  });

  test("reads back through every version what was written through any", async () => {
    const versions = servedVersions(NAMESPACE);
    const spec = {
      location: LOCATION,
      owner: { name: "none" },
      publicNetworkAccess: "Disabled",
      minimumTlsVersion: "1.2",
    };
    const status = { publicNetworkAccess: "Disabled", sku: { $propertyBag: { Tier: "Basic" } } };
    await Promise.all(
      versions.map(async (name) => {
        const object = { apiVersion: `${GROUP}/${name}`, kind: "Namespace", metadata: { name }, spec };
        const created = await world.api("POST", `${pathOf(name)}?fieldValidation=Strict`, object);
        await world.api("PUT", `${pathOf(name, name)}/status`, { ...created, status });
      }),
    );
    for (const version of versions) {
      const { items } = await world.api("GET", pathOf(version));
      const written = items.filter(({ metadata }) => versions.includes(metadata.name));
      expect(written.map((item) => [item.spec, item.status])).toEqual(versions.map(() => [spec, status]));
    }
    for (const name of versions) await handle(name).delete();
  });

  test("is taken over with only its owner tag written, and what ASO had begun is finished", async () => {
    // What ASO had read must outlast a first reconcile that fails.
    const isSettled = ({ path }) => path === idOf("settled");
    world.lab.arm.inject({ when: isSettled, times: 1 }, new Refusal(403, "AuthorizationFailed", "Not yet."));
    await world.start();
    await handle("settled").until(({ status }) => status.moorline && readyOf({ status }).status === "True");
    await Promise.all([handle("coming").because("Reconciling"), handle("going").because("Deleting")]);
    for (const hold of Object.values(holds)) hold.release();
    await Promise.all([handle("unmade").ready(), handle("going").gone(), handle("doomed").gone()]);
    const { metadata } = await handle("coming").ready();
    await handle("settled").resync();
    expect(writes().sort()).toEqual(["DELETE doomed", "PUT unmade", "TAG coming", "TAG settled"]);
    expect(Object.keys(metadata.annotations).filter((key) => key.includes("poller"))).toEqual([]);
    const left = world.lab.arm.resources.below(groupId("old")).map((id) => id.split("/").at(-1));
    expect(left.sort()).toEqual(["coming", "settled", "unmade"]);
  });

  test("holds a field that only the property bag has, and names a version that has it", async () => {
    const { resources } = world.lab.arm;
    resources.edit(idOf("settled"), { properties: { publicNetworkAccess: "Enabled" } });
    await handle("settled").resync();
    const { spec } = await handle("settled").ready();
    expect(resources.get(idOf("settled")).properties.publicNetworkAccess).toBe("Disabled");
    expect(spec).toMatchObject({
      originalVersion: "v1api20240101",
      $propertyBag: { PublicNetworkAccess: '"Disabled"' },
    });
  });

  test("can go back to ASO's CRD, with what ASO needs on each object", async () => {
    const spec = { owner: { armId: groupId("old") }, location: LOCATION, minimumTlsVersion: "1.2" };
    await (await world.create("servicebus/Namespace", "fresh", spec)).ready();
    const hub = "v1api20240101storage";
    const definition = asoCrd(["v1api20211101", STORED, "v1api20240101", hub], hub);
    await world.lab.cluster.kubectl(["replace", "-f", "-"], JSON.stringify(definition));
    expect(await world.api("GET", pathOf(hub, "fresh"))).toMatchObject({
      metadata: { finalizers: [ASO_FINALIZER], annotations: { [`${ASO}resource-id`]: idOf("fresh") } },
      spec: { ...spec, azureName: "fresh", originalVersion: "v1api20240101" },
    });
  });
});

test.each([
  [
    "sqs",
    () => world.create("Queue", "only", { queueName: "only" }),
    "@aws-sdk/client-sqs",
    "@azure|@aws-sdk/client-(?!sqs|sts)",
  ],
  ["resources", () => createGroup(world), "@azure", "@aws-sdk|@smithy"],
])(
  "a process that serves only %s loads no library of another service or cloud",
  async (service, create, own, other) => {
    const [record, hook] = [
      join(world.lab.directory, `${service}.loaded`),
      join(world.lab.directory, `${service}.mjs`),
    ];
    const append = `import { appendFileSync } from "node:fs";
    export const load = (url, context, next) => (appendFileSync(${JSON.stringify(record)}, url + "\\n"), next(url, context));`;
    writeFileSync(
      hook,
      `(await import("node:module")).register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(append)}`)});`,
    );
    await world.restart({
      flags: ["--services", service],
      environment: { NODE_OPTIONS: `--import ${pathToFileURL(hook)}` },
    });
    await (await create()).ready();
    const loaded = readFileSync(record, "utf8");
    expect(loaded).toContain(`node_modules/${own}`);
    expect(loaded).not.toMatch(new RegExp(`node_modules/(${other})`));
  },
);
