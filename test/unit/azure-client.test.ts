import { createServer } from "node:net";
import { Registry } from "prom-client";
import { describe, expect, test, vi } from "vitest";
import { classify } from "../../src/clouds/azure/classify.ts";
import { AzureConnector } from "../../src/clouds/azure/connector.ts";
import { ASO } from "../../src/dialects/aso/names.ts";
import { pendingOfAso } from "../../src/dialects/aso/poller.ts";
import { CloudError, Interrupted, OperationFailed, Terminal } from "../../src/kind/errors.ts";
import { aroundCalls } from "../../src/providers/azure/calls.ts";
import { azureSettings } from "../../src/providers/azure/settings.ts";
import { MINUTE, SECOND } from "../../src/util/clock.ts";
import { ARM, answering } from "../support/arm-client.ts";
import { steppedClock, useStubs } from "../support/azure-stub.ts";
import { listen } from "../support/loopback.ts";

const GROUP = { path: "/subscriptions/sub/resourceGroups/shop", apiVersion: "1" };
const NETWORK = { path: `${GROUP.path}/providers/Microsoft.Network/virtualNetworks/main`, apiVersion: "1" };
const POLL = `${ARM}/operations/1?api-version=1`;
const FOUND = { body: { name: "shop" } };

const startStub = useStubs();
const failure = (call: Promise<unknown>) =>
  call.then(
    (value) => expect.unreachable(`It gave ${JSON.stringify(value)}`),
    (error) => error,
  );
const inState = (provisioningState: string) => ({ properties: { provisioningState } });

async function all<Item>(items: AsyncIterable<Item>) {
  const collected: Item[] = [];
  for await (const item of items) collected.push(item);
  return collected;
}

/** The whole stack, on a server of the test's own. */
async function connected(keys = {}, around?) {
  const stub = await startStub();
  const clock = steppedClock();
  const { signIn } = azureSettings({ ...stub.keys, ...keys });
  const connector = new AzureConnector({ ...signIn, clock, around });
  const connect = (source = "", changes = {}) => connector.connect(source, { ...signIn.identity, ...changes }, true);
  return { stub, clock, connect, api: connect() };
}

describe("long operations", () => {
  const resource = `${ARM}${GROUP.path}?api-version=1`;

  test.each([201, 202])("a Location that is the resource's own id is not polled (HTTP %d)", async (status) => {
    const pending = await answering({ status, headers: { location: GROUP.path.toLowerCase() } }).put(GROUP, {});
    expect(pending).toEqual(status === 202 ? { resource } : undefined);
  });

  test("what is pending stays the same across polls, until Azure gives another URL", async () => {
    const pending = await answering({ status: 202, headers: { location: POLL, "retry-after": "15" } }).delete(GROUP);
    expect(pending).toEqual({ location: POLL, retryAfter: 15 * SECOND, deleting: true });
    expect(await answering({ status: 202 }).poll(pending)).toEqual(pending);
    const location = `${POLL}&t=2`;
    expect(await answering({ status: 202, headers: { location } }).poll(pending)).toEqual({ ...pending, location });
  });

  test.each([
    [{ operation: POLL }, [401, 408, 429, 500, 502, 503, 504]],
    [{ location: POLL }, [401, 408, 429, 502, 503, 504]],
    [{ resource }, [401, 408, 429, 500, 503]],
  ])("a failed poll of %j is no failed operation", async (pending, statuses) => {
    for (const status of statuses) {
      const error = await failure(answering({ status }).poll(pending));
      expect([error.constructor, error.facts.status]).toEqual([CloudError, status]);
    }
  });

  test.each([
    [{ operation: POLL }, { body: { status: "Failed", error: { code: "Full", message: "No room" } } }, "Full"],
    [{ operation: POLL }, { body: { status: "Canceled" } }, "Canceled"],
    [{ location: POLL }, { status: 409, body: { error: { code: "Taken" } } }, "Taken"],
    [{ location: POLL }, { status: 500, body: { error: { code: "Broke" } } }, "Broke"],
    [{ resource }, { body: inState("Failed") }, "Failed"],
    [{ operation: POLL }, { status: 404 }, "OperationUnknown"],
    [{ operation: POLL }, { status: 403 }, "OperationUnknown"],
    [{ operation: POLL }, { body: { name: "no status" } }, "OperationUnknown"],
    [{ location: POLL }, { status: 404 }, "OperationUnknown"],
    [{ resource }, { status: 404 }, "OperationUnknown"],
  ])("%j ends in failure on %j", async (pending, reply, code) => {
    const error = await failure(answering(reply).poll(pending));
    expect(error).toBeInstanceOf(OperationFailed);
    expect([error.facts.code, error.facts.status, error.facts.refused]).toEqual([
      code,
      undefined,
      code !== "OperationUnknown",
    ]);
  });

  test.each([{}, { operation: 7 }, { location: "" }, { resource: ["x"] }, { operation: "https://" }])(
    "the malformed %j is given up with no call",
    async (pending) => {
      const api = answering({});
      expect([(await failure(api.poll(pending))).facts.code, api.sent()]).toEqual(["OperationUnknown", []]);
    },
  );

  test.each(["SubscriptionNotFound", "InvalidResourceType", "InvalidApiVersionParameter"])(
    "a 404 for %s does not make a resource absent",
    async (code) => {
      const unseen = () => answering({ status: 404, body: { error: { code, message: "No." } } });
      const address = { path: "/subscriptions/s/resourceGroups/g", apiVersion: "2020-06-01" };
      await expect(unseen().get(address)).rejects.toThrow(code);
      await expect(unseen().delete(address)).rejects.toThrow(code);
    },
  );

  test("a delete that ends in 404 is done", async () => {
    const api = answering({ status: 404 });
    const polls = [{ location: POLL }, { resource }].map((pending) => api.poll({ ...pending, deleting: true }));
    expect(await Promise.all([api.delete(GROUP), ...polls])).toEqual([undefined, undefined, undefined]);
  });
});

describe("errors", () => {
  const nested = { code: "A", message: "One.", details: [{ message: "Two.", details: [{ message: "Three." }] }] };

  test.each([
    [{ error: nested }, "A: One. Two. Three."],
    [{ code: "A", message: "One." }, "A: One."],
    [{ Code: "A", Message: "One.", Details: [{ Message: "One." }] }, "A: One."],
    [{ error: { code: 17, message: "One." } }, "17: One."],
    [undefined, "HTTP400: Azure gave no message"],
  ])("the body %j reads %j", async (body, message) => {
    expect((await failure(answering({ status: 400, body }).put(GROUP, {}))).message).toBe(message);
  });

  test.each([
    "No room. Activity id:5f0c-11, timestamp: 1/2/2026 3:04:05 PM (UTC).",
    "No room. TrackingId:5f0c_G1, SystemTracker:bus:orders, Timestamp:2026-01-02T03:04:05.",
    "No room.\nRequestId:5f0c-11\nTime:2026-01-02T03:04:05.678Z.",
    "No room. Trace ID: 5f0c Correlation ID: 6a1d Timestamp: 2026-01-02 03:04:05Z.",
  ])("what differs with each attempt is left out of %j", async (message) => {
    const error = await failure(answering({ status: 409, body: { code: "A", message } }).put(GROUP, {}));
    expect(error.facts.message).toBe("No room.");
  });

  test.each([
    [403, "AuthorizationFailed", { refused: true, denied: true }],
    [403, "RequestDisallowedByPolicy", { refused: true, denied: false }],
    [401, "InvalidAuthenticationToken", { refused: true, denied: true }],
    [408, "RequestTimeout", { refused: false, denied: false }],
    [500, "InternalServerError", { refused: false, denied: false }],
  ])("HTTP %d %s is %j", async (status, code, facts) => {
    const error = await failure(answering({ status, body: { code } }).put(NETWORK, {}));
    expect(error.facts).toMatchObject({ ...facts, status, action: "Microsoft.Network/virtualNetworks/write" });
  });

  test("a group's action is spelt as roles spell it", async () => {
    const { facts } = await failure(answering({ status: 403 }).delete(GROUP));
    expect(facts.action).toBe("Microsoft.Resources/subscriptions/resourceGroups/delete");
  });

  test("a provider that is not registered is registered, and the write is left to the next reconcile", async () => {
    const api = answering({ status: 409, body: { error: { code: "MissingSubscriptionRegistration" } } });
    expect((await failure(api.put(NETWORK, {}))).facts.code).toBe("MissingSubscriptionRegistration");
    expect(api.sent().map(({ method, url }) => `${method} ${new URL(url).pathname}`)).toEqual([
      `PUT ${NETWORK.path}`,
      "POST /subscriptions/sub/providers/Microsoft.Network/register",
    ]);
  });

  test.each([
    ["PropertyChangeNotAllowed", 400, {}, "terminal"],
    ["SomethingNew", 400, {}, "ambiguous"],
    ["PrincipalNotFound", 400, {}, "retry"],
    ["AnotherOperationInProgress", 409, {}, "retry"],
    ["ResourceGroupNotFound", 404, {}, "retry"],
    ["SomethingNew", undefined, {}, "ambiguous"],
    ["ServiceUnavailable", undefined, {}, "retry"],
    ["OperationUnknown", undefined, {}, "retry"],
    ["ContainerNotFound", 404, undefined, "absent"],
    ["SubscriptionNotFound", 404, undefined, "retry"],
    ["InvalidResourceType", 404, undefined, "retry"],
    ["InvalidRequestContent", 400, undefined, "retry"],
  ])("%s with status %s, after sending %j, is classed %s", (code, status, sent, errorClass) => {
    const error = new (status ? CloudError : OperationFailed)({ code, status, message: "", refused: true });
    expect(classify(error, sent)).toBe(errorClass);
  });
});

describe("requests", () => {
  test("a write is signed, escaped and conditional", async () => {
    const { stub, api } = await connected({ AZURE_USER_AGENT_SUFFIX: "shop/1" });
    stub.replies.push({});
    await api.put({ path: `${GROUP.path} a?b#%2e`, apiVersion: "1&x=y" }, { location: "här" }, "W/1");
    expect(stub.requests).toMatchObject([
      {
        url: `${GROUP.path}%20a%3Fb%23%252e?api-version=1%26x%3Dy`,
        body: '{"location":"här"}',
        headers: {
          authorization: "Bearer home-1",
          "if-match": "W/1",
          "user-agent": expect.stringMatching(/ shop\/1$/),
        },
      },
    ]);
  });

  test.each(["/a/../b", "/a/./b", "//a", "a/b", "/a\\b", "/a/b\n"])("the path %j is not called", async (path) => {
    const api = answering(FOUND);
    expect([await failure(api.get({ path, apiVersion: "1" })), api.sent()]).toEqual([expect.any(Terminal), []]);
  });

  test("calls share one connection", async () => {
    const { stub, api } = await connected();
    stub.replies.push(FOUND, FOUND, FOUND);
    for (let call = 0; call < 3; call++) await api.get(GROUP);
    expect(stub.connections).toBe(1);
  });

  test("a list follows its links past an empty page", async () => {
    const { stub, api } = await connected();
    stub.replies.push(
      { body: { value: [{ name: "a" }], nextLink: `${stub.url}/page?n=2` } },
      { body: { value: [], nextLink: `${stub.url}/page?n=3` } },
      { body: { value: [{ name: "b" }], nextLink: null } },
    );
    expect(await all(api.list(GROUP))).toEqual([{ name: "a" }, { name: "b" }]);
    expect(stub.requests.map(({ url }) => url).slice(1)).toEqual(["/page?n=2", "/page?n=3"]);
  });

  test("a read that brings no JSON is neither an empty resource nor an empty list", async () => {
    const { stub, api } = await connected();
    stub.replies.push({ body: "<html>" }, {});
    expect((await failure(api.get(NETWORK))).facts.code).toBe("UnreadableReply");
    expect((await failure(all(api.list(GROUP)))).facts.code).toBe("UnreadableReply");
  });

  test("no polling URL, link or redirect leads to another origin", async () => {
    const [{ stub, api }, other] = [await connected(), await startStub()];
    const [own, host] = [new URL(stub.url).host, new URL(other.url).host];
    for (const url of [other.url, `//${host}/x`, `https://${own}@${host}/x`, `http://${own}/x`, `blob:${stub.url}/x`]) {
      expect((await failure(api.poll({ operation: url }))).facts.code).toBe("OperationUnknown");
      stub.replies.push({ body: { value: [], nextLink: url } }, { status: 307, headers: { location: url } });
      expect((await failure(all(api.list(GROUP)))).message).toContain("The next page");
      expect((await failure(api.get(GROUP))).facts.status).toBe(307);
    }
    expect(other.connections).toBe(0);
  });

  test.each([{ status: 503 }, "drop"] as const)(
    "a write that meets %j is sent once, and is in doubt",
    async (reply) => {
      const { stub, api } = await connected();
      stub.replies.push(reply);
      expect([(await failure(api.put(GROUP, {}))).facts.refused, stub.requests.length]).toEqual([false, 1]);
    },
  );

  test("a write whose TLS handshake fails is refused", async () => {
    const port = await listen(createServer((socket) => socket.destroy()));
    const { api } = await connected({ AZURE_RESOURCE_MANAGER_ENDPOINT: `https://127.0.0.1:${port}` });
    expect((await failure(api.put(GROUP, {}))).facts).toMatchObject({ code: "NoAnswer", refused: true });
  });

  test.each(["hang", "stall"] as const)("a call ends though its reply should %s", async (reply) => {
    const { stub, api, clock } = await connected();
    stub.replies.push(reply, FOUND);
    const call = failure(api.get(GROUP));
    await vi.waitUntil(() => stub.requests.length, 10 * SECOND);
    // By the end of a second call, what there is of the first reply has arrived.
    await api.get(NETWORK);
    clock.skip(MINUTE);
    expect((await call).message).toBe("NoAnswer: Cannot reach Azure: no answer within 60 s");
  });

  test("a write is not sent if the Lease was lost during its sign-in, and what is sent is counted", async () => {
    const registry = new Registry();
    const { stub, api } = await connected(
      {},
      aroundCalls(registry, () => stub.signIns.length === 0),
    );
    expect(await failure(api.put(GROUP, {}))).toBeInstanceOf(Interrupted);
    stub.replies.push({ status: 404 }, "drop");
    await api.get(NETWORK);
    await failure(api.get(NETWORK));
    expect(stub.requests.map(({ method }) => method)).toEqual(["GET", "GET"]);
    const labels = 'resource="Microsoft.Network/virtualNetworks",requestType="GET"';
    expect((await registry.metrics()).split("\n").filter((line) => /^azure_\w+_total/.test(line))).toEqual([
      `azure_successful_requests_total{${labels},responseCode="404"} 1`,
      `azure_failed_requests_total{${labels}} 1`,
    ]);
  });
});

describe("throttling", () => {
  const tooMany = (error: object) => ({ status: 429, headers: { "retry-after": "30" }, body: { error } });

  test("ARM's own throttle delays that class of calls to every provider, for that principal, for as long as Azure asks", async () => {
    const { stub, api, clock, connect } = await connected();
    stub.replies.push(tooMany({ code: "SubscriptionRequestsThrottled" }), FOUND, {}, {});
    expect((await failure(api.put(GROUP, {}))).facts.retryAfter).toBe(30 * SECOND);
    clock.skip(10 * SECOND);
    for (const same of [api, connect("another/secret")]) {
      const { facts } = await failure(same.put(NETWORK, {}));
      expect(facts).toMatchObject({ refused: true, status: 429, retryAfter: 20 * SECOND });
    }
    expect(stub.requests).toHaveLength(1);
    await api.get(GROUP);
    await connect("other", { client: "other" }).put(GROUP, {});
    clock.skip(20 * SECOND);
    await api.put(GROUP, {});
    expect(stub.requests).toHaveLength(4);
  });

  const retryable = (code: string, message: string) => ({
    code: "RetryableError",
    message: "A retryable error occurred.",
    details: [{ code, message }],
  });

  test.each([
    retryable("RetryableErrorDueToTooManyCalls", "The subscription made too many calls in the last 5 minutes."),
    { code: "ResourceRequestsThrottled", message: "Number of requests exceeded the limit of '50'." },
    { code: "OperationNotAllowed", message: "Rejected.", details: [{ code: "TooManyRequests" }] },
    {},
  ])("a provider's throttle delays only that provider's calls: %j", async (error) => {
    const { stub, api, clock } = await connected();
    const within = (path: string) => ({ ...NETWORK, path: `${NETWORK.path}/${path}` });
    stub.replies.push(tooMany(error), {}, {}, {});
    await failure(api.put(NETWORK, {}));
    const { facts } = await failure(api.put({ ...NETWORK, path: within("subnets/a").path.toLowerCase() }, {}));
    expect(facts.message).toBe("Microsoft.Network is throttling this credential's writes");
    await api.put(GROUP, {});
    await api.put(within("providers/Microsoft.Authorization/roleAssignments/a"), {});
    clock.skip(30 * SECOND);
    await api.put(NETWORK, {});
    expect(stub.requests).toHaveLength(4);
  });

  test.each([
    retryable("RetryableErrorDueToAnotherOperation", "Operation PutSubnetOperation is updating the resource."),
    retryable("ReferencedResourceNotProvisioned", "The subnet is in Updating state."),
    { code: "TooManyRequests", message: "Cannot modify this site because another operation is in progress." },
    { code: "RetryableError", message: "A retryable error occurred." },
  ])("a busy resource delays no other call: %j", async (error) => {
    const { stub, api } = await connected();
    stub.replies.push(tooMany(error), {});
    expect((await failure(api.put(NETWORK, {}))).facts.retryAfter).toBe(30 * SECOND);
    expect(await api.put({ ...NETWORK, path: `${NETWORK.path}2` }, {})).toBeUndefined();
  });

  test("RATE_LIMIT_QPS spaces calls out", async () => {
    const sentAt: number[] = [];
    const { stub, api, clock } = await connected(
      { RATE_LIMIT_MODE: "bucket", RATE_LIMIT_QPS: "2" },
      (_request, send) => {
        sentAt.push(clock.monotonic());
        return send();
      },
    );
    stub.replies.push(FOUND, FOUND);
    const calls = [api.get(GROUP), api.get(GROUP)];
    await Promise.race(calls);
    clock.skip(SECOND / 2);
    await Promise.all(calls);
    expect(sentAt).toEqual([0, SECOND / 2]);
  });
});

describe("an operation that ASO began", () => {
  test.each([
    [{ asyncURL: POLL, locURL: "x" }, "GenericClient.CreateOrUpdateByID", { operation: POLL }],
    [{ type: "loc", pollURL: POLL }, "GenericClient.DeleteByID", { location: POLL, deleting: true }],
    [{ type: "body", pollURL: POLL }, "GenericClient.CreateOrUpdateByID", { resource: POLL }],
    [{ pollURL: 7 }, "", undefined],
    ["nonsense", "", undefined],
  ])("with the token %j of %j is %j", (token, id, pending) => {
    const annotations = { [ASO.pollerToken]: JSON.stringify({ type: "any", token }), [ASO.pollerId]: id };
    expect(pendingOfAso({ metadata: { annotations } })).toEqual(pending);
  });

  test.each([undefined, { [ASO.pollerToken]: "{" }])("is none with the annotations %j", (annotations) => {
    expect(pendingOfAso({ metadata: { annotations } })).toBeUndefined();
  });
});
