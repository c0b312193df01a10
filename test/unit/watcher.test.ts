import { expect, test } from "vitest";
import { KubeClient } from "../../src/kube/client.ts";
import { NAMESPACE } from "../../src/kube/types.ts";
import { Watcher } from "../../src/kube/watcher.ts";
import { VirtualTime } from "../simulation/virtual-time.ts";

const object = (name: string, resourceVersion = "1") => ({
  metadata: { name, uid: name, resourceVersion, managedFields: [{}] },
});
const list = (resourceVersion: string, names: string[], next?: string) => ({
  chunks: [JSON.stringify({ metadata: { resourceVersion, continue: next }, items: names.map((name) => object(name)) })],
});
const events = (...all) => ({ chunks: all.map((event) => `${JSON.stringify(event)}\n`) });
const SILENT = { chunks: [], hangs: true };

/** Answers requests with the replies in turn, and then with the last again. */
function watch(...replies) {
  const time = new VirtualTime();
  const queries: Record<string, string>[] = [];
  const send = async ({ path, signal }) => {
    const { status = 200, chunks, hangs } = replies[Math.min(queries.length, replies.length - 1)];
    queries.push(Object.fromEntries(new URL(path, "https://cluster.invalid").searchParams));
    async function* body() {
      yield* chunks;
      if (hangs) await new Promise((resolve) => signal.addEventListener("abort", resolve));
    }
    return { status, body: body() };
  };
  const log = { debug() {}, info() {}, warn() {}, error() {} };
  const context = {
    client: new KubeClient({ server: "model", send }, time),
    clock: time,
    log,
    signal: new AbortController().signal,
  };
  const watcher = new Watcher(context, { type: NAMESPACE }, { onChange() {} });
  return { time, queries, watcher, names: () => [...watcher.cache.values()].map(({ metadata }) => metadata.name) };
}

test.each([
  ["first", (metadata, items) => ({ metadata, items })],
  ["last", (metadata, items) => ({ items, metadata })],
])("it follows a list whose own metadata comes %s, whatever the objects hold", async (_place, listOf) => {
  const decoy = { continue: "wrong", resourceVersion: "0" };
  const page = (name, next?) => {
    const item = { ...object(name), spec: { text: JSON.stringify({ metadata: decoy }), metadata: decoy } };
    return { chunks: [JSON.stringify(listOf({ resourceVersion: "7", continue: next }, [item]))] };
  };
  const { time, queries, names } = watch(page("a", "more"), page("b"), SILENT);
  await time.advance(1000);
  expect(names()).toEqual(["a", "b"]);
  expect(queries).toMatchObject([{ limit: "500" }, { continue: "more" }, { resourceVersion: "7" }]);
});

test("it reads every page, drops managed fields, and watches from the list's version", async () => {
  const { time, queries, watcher, names } = watch(
    list("7", ["a"], "more"),
    list("7", [], "yet more"),
    list("7", ["b"]),
    SILENT,
  );
  await time.advance(1000);
  expect(names()).toEqual(["a", "b"]);
  expect(watcher.cache.get({ name: "a" })?.metadata).not.toHaveProperty("managedFields");
  expect(queries.at(-1)).toMatchObject({ watch: "true", resourceVersion: "7", allowWatchBookmarks: "true" });
});

test("an event that is split between chunks arrives whole", async () => {
  const [line = ""] = events({ type: "ADDED", object: object("a", "2") }).chunks;
  const { time, names } = watch(list("1", []), { chunks: [line.slice(0, 9), line.slice(9)] }, SILENT);
  await time.advance(1000);
  expect(names()).toEqual(["a"]);
});

test("it resumes from the last bookmark", async () => {
  const { time, queries } = watch(
    list("1", []),
    events({ type: "BOOKMARK", object: { metadata: { resourceVersion: "40" } } }),
    SILENT,
  );
  await time.advance(5000);
  expect(queries.at(-1)?.resourceVersion).toBe("40");
});

test.each([
  ["as a status", { status: 410, chunks: ["{}"] }],
  ["inside the stream", events({ type: "ERROR", object: { code: 410, message: "too old" } })],
])("it lists again when 410 arrives %s", async (_how, expired) => {
  const { time, names } = watch(list("1", ["a"]), expired, list("9", ["b"]), SILENT);
  await time.advance(5000);
  expect(names()).toEqual(["b"]);
});

test("it gives up on a silent connection", async () => {
  const { time, names } = watch(list("1", []), SILENT, events({ type: "ADDED", object: object("a", "2") }), SILENT);
  await time.advance(100_000);
  expect(names()).toEqual(["a"]);
});

test("it backs off from a server that closes every watch", async () => {
  const { time, queries } = watch(list("1", []), events());
  await time.advance(60_000);
  expect(queries.length).toBeGreaterThan(4);
  expect(queries.length).toBeLessThan(15);
});

test("it says why it is not ready, and recovers from that", async () => {
  const { time, watcher, names } = watch(
    { status: 500, chunks: ['{"message":"etcd is away"}'] },
    list("1", ["a"]),
    SILENT,
  );
  await expect(watcher.ready()).rejects.toThrow("etcd is away");
  await time.advance(5000);
  await watcher.ready();
  expect(names()).toEqual(["a"]);
});
