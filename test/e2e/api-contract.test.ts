import { beforeAll, describe, expect, test } from "vitest";
import { HttpTransport } from "../../src/kube/http-transport.ts";
import { ModelApi } from "../simulation/model-api.ts";
import { eventually } from "../support/handle.ts";
import { manifest, uniqueName, useWorld } from "../support/world.ts";

const world = useWorld({ flags: false });

const QUEUES = "/apis/sqs.services.k8s.aws/v1alpha1/namespaces/default/queues";
const MERGE = "application/merge-patch+json";

function modelServer() {
  const api = new ModelApi();
  return {
    send: async (request) => JSON.parse(JSON.stringify(api.handle(request))),
    watch: (path, event) => api.watch(path, { event }),
    compact: async () => api.compact(),
  };
}

function realServer() {
  const { cluster } = world.lab;
  const credentials = async () => ({
    ca: cluster.certificateAuthority,
    headers: { authorization: `Bearer ${cluster.adminToken}` },
  });
  const transport = new HttpTransport({ server: cluster.url, namespace: "", credentials });
  const chunksOf = async (request, take) => {
    const { status, body } = await transport.send({ signal: new AbortController().signal, ...request });
    for await (const chunk of body) take(chunk);
    return status;
  };
  return {
    async send(request) {
      let text = "";
      const status = await chunksOf(request, (chunk) => (text += chunk));
      return { status, body: JSON.parse(text) };
    },
    watch(path, event) {
      const stop = new AbortController();
      let rest = "";
      const take = (chunk) => {
        const lines = (rest + chunk).split("\n");
        rest = lines.pop() ?? "";
        for (const line of lines) event(JSON.parse(line));
      };
      chunksOf({ method: "GET", path, signal: stop.signal }, take).catch(() => {});
      return () => stop.abort();
    },
    async compact() {
      await cluster.compact();
      await cluster.restartApiServer();
    },
  };
}

describe.each([
  ["the model API server", modelServer],
  ["the real API server", realServer],
])("%s", (_name, open) => {
  let server: ReturnType<typeof modelServer>;
  beforeAll(() => {
    server = open();
  });

  const send = (method, path, body?, contentType = "application/json") =>
    server.send({ method, path, contentType, body: body && JSON.stringify(body) });
  const pathOf = (object) => `${QUEUES}/${object.metadata.name}`;
  const patch = (object, body) => send("PATCH", pathOf(object), body, MERGE);
  const create = async (metadata = {}, name = uniqueName("queue")) =>
    (await send("POST", QUEUES, manifest("Queue", name, { queueName: "q" }, metadata))).body;
  const replaceStatus = ({ metadata }, status) => {
    const version = { op: "replace", path: "/metadata/resourceVersion", value: metadata.resourceVersion };
    return send(
      "PATCH",
      `${QUEUES}/${metadata.name}/status`,
      [version, { op: "add", path: "/status", value: status }],
      "application/json-patch+json",
    );
  };

  async function eventsSince(object, count: number) {
    const events = [];
    const query = `watch=true&resourceVersion=${object.metadata.resourceVersion}&fieldSelector=metadata.name%3D${object.metadata.name}`;
    const stop = server.watch(`${QUEUES}?${query}`, (event) => events.push(event));
    await eventually(() => expect(events).toHaveLength(count));
    stop();
    return events;
  }

  test("drops the status of a new object, and refuses its name a second time", async () => {
    const object = { ...manifest("Queue", uniqueName("queue"), { queueName: "q" }), status: { queueURL: "x" } };
    const { status, body } = await send("POST", QUEUES, object);
    expect([status, body.status, body.metadata.generation]).toEqual([201, undefined, 1]);
    expect((await send("POST", QUEUES, object)).status).toBe(409);
  });

  test("counts a generation for the spec and for deletion, and no version for a write that changes nothing", async () => {
    const object = await create({ finalizers: ["example.com/a"] });
    const annotated = (await patch(object, { metadata: { annotations: { a: "b" } } })).body.metadata;
    const repeated = (await patch(object, { metadata: { annotations: { a: "b" } } })).body.metadata;
    const edited = (await patch(object, { spec: { delaySeconds: "1" } })).body.metadata;
    const deleted = (await send("DELETE", pathOf(object))).body.metadata;
    expect([annotated, edited, deleted].map(({ generation }) => generation)).toEqual([1, 2, 3]);
    expect(repeated.resourceVersion).toBe(annotated.resourceVersion);
    expect(Number(edited.resourceVersion)).toBeGreaterThan(Number(annotated.resourceVersion));
  });

  test("refuses a patch or a status for an old version, also of an object that was created anew", async () => {
    const object = await create();
    const stale = { metadata: { resourceVersion: object.metadata.resourceVersion, annotations: { a: "c" } } };
    await patch(object, { metadata: { annotations: { a: "b" } } });
    expect([(await patch(object, stale)).status, (await replaceStatus(object, { queueURL: "x" })).status]).toEqual([
      409, 409,
    ]);
    await send("DELETE", pathOf(object));
    expect((await patch(object, stale)).status).toBe(404);
    expect((await create({}, object.metadata.name)).metadata.uid).not.toBe(object.metadata.uid);
    expect((await replaceStatus(object, { queueURL: "x" })).status).toBe(409);
  });

  test("keeps status apart, through a replace that drops annotations and finalizers", async () => {
    const created = await create({ annotations: { a: "b" }, finalizers: ["example.com/a"] });
    const { body } = await replaceStatus(created, { queueURL: "x" });
    const { resourceVersion, name } = body.metadata;
    const replaced = await send("PUT", pathOf(body), {
      ...manifest("Queue", name, body.spec, { resourceVersion }),
      status: { queueURL: "y" },
    });
    expect(replaced.body.status).toEqual({ queueURL: "x" });
    expect([replaced.body.metadata.annotations, replaced.body.metadata.finalizers]).toEqual([undefined, undefined]);
  });

  test("holds a deleted object until its last finalizer goes, and allows it no new one", async () => {
    const object = await create({ finalizers: ["example.com/a"] });
    const deleting = (await send("DELETE", pathOf(object))).body;
    expect((await patch(object, { metadata: { finalizers: ["example.com/a", "example.com/b"] } })).status).toBe(422);
    const last = await patch(object, { metadata: { finalizers: [] } });
    expect([last.status, last.body.metadata.resourceVersion]).toEqual([200, deleting.metadata.resourceVersion]);
    expect((await send("GET", pathOf(object))).status).toBe(404);
  });

  test("lists in pages that all show one moment", async () => {
    await Promise.all([create(), create()]);
    const all = (await send("GET", `${QUEUES}?limit=500`)).body;
    const first = (await send("GET", `${QUEUES}?limit=1`)).body;
    await create({}, "zzz");
    const rest = (await send("GET", `${QUEUES}?limit=500&continue=${first.metadata.continue}`)).body;
    expect([first.items.length, rest.items.length, rest.metadata.resourceVersion]).toEqual([
      1,
      all.items.length - 1,
      first.metadata.resourceVersion,
    ]);
  });

  test("replays to a watch what it has missed, in order, for the chosen name alone", async () => {
    const object = await create();
    await create();
    const edited = (await patch(object, { spec: { delaySeconds: "1" } })).body;
    await send("DELETE", pathOf(object));
    const [modified, deleted] = await eventsSince(object, 2);
    expect([modified.type, deleted.type, modified.object.metadata.resourceVersion]).toEqual([
      "MODIFIED",
      "DELETED",
      edited.metadata.resourceVersion,
    ]);
    expect(Number(deleted.object.metadata.resourceVersion)).toBeGreaterThan(Number(edited.metadata.resourceVersion));
  });

  test("answers a watch from before a compaction with 410, inside the stream", async () => {
    const object = await create();
    for (const delaySeconds of ["1", "2"]) await patch(object, { spec: { delaySeconds } });
    await server.compact();
    // With a limit, etcd would answer while the cache that serves watches is still loading.
    await eventually(async () => expect((await send("GET", `${QUEUES}?resourceVersion=0`)).status).toBe(200));
    expect(await eventsSince(object, 1)).toMatchObject([{ type: "ERROR", object: { code: 410 } }]);
  });
});
