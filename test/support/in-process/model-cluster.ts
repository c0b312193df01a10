import { EventEmitter, on, once } from "node:events";
import { createServer, type Server } from "node:https";
import { join } from "node:path";
import { createCertificate } from "../../../dev/arm/certificate.ts";
import type { ApiRequest } from "../../../dev/lab/audit.ts";
import { writeKubeconfig } from "../../../dev/lab/cluster.ts";
import type { KubeRequest, Transport } from "../../../src/kube/transport.ts";
import { MINUTE, systemClock } from "../../../src/util/clock.ts";
import { asJsonObject } from "../../../src/util/json.ts";
import { timestamp } from "../../../src/util/text.ts";
import { ModelApi, type ModelRequest, parseAddress } from "../../simulation/model-api.ts";
import { CRDS } from "../crds.ts";
import { validate } from "./validation.ts";

const ESTABLISHED = { conditions: [{ type: "Established", status: "True" }] };
const MERGE_PATCH = "application/merge-patch+json";

/** The model knows a collection by its plural alone, which several groups may share. So it is given the CRD's name. */
function qualified(path: string) {
  return path.replace(/^(\/apis\/([^/]+\.(?:aws|com|dev))\/[^/]+(?:\/namespaces\/[^/?]+(?=\/))?\/[^/?]+)/, "$1.$2");
}

function fieldSetOf(value) {
  const members = Object.entries(asJsonObject(value));
  return Object.fromEntries(members.map(([name, member]) => [`f:${name}`, fieldSetOf(member)]));
}

/** The simulation's model of the API server, with validation against the CRDs. */
export class ModelCluster implements Transport {
  readonly server = "model";
  kubeconfig = "";
  private readonly model = new ModelApi();
  private readonly commits = new EventEmitter().setMaxListeners(0);
  private readonly schemas = new Map<string, { properties: object }>();
  private readonly created = new Set<string>();
  private operatorRequests: ApiRequest[] = [];
  private listener: Server | undefined;

  constructor() {
    this.model.onCommit = () => this.commits.emit("commit");
    this.model.validate = ({ collection, before, after }) => {
      const schema = this.schemas.get(collection);
      return schema?.properties && validate(schema, before, after);
    };
    for (const name of ["default", "kube-system"])
      this.model.handle({ method: "POST", path: "/api/v1/namespaces", body: JSON.stringify({ metadata: { name } }) });
  }

  /** Serves reads over TLS, for the commands that take a kubeconfig. */
  async listen(directory: string) {
    const { cert, key } = await createCertificate("ec");
    this.listener = createServer({ cert, key }, ({ url }, response) => {
      // The model has no discovery.
      const { status, body } = url === "/apis" ? { status: 404, body: {} } : this.handle({ method: "GET", path: url });
      response.writeHead(status).end(JSON.stringify(body));
    });
    await once(this.listener.listen(0, "127.0.0.1"), "listening");
    const url = `https://127.0.0.1:${this.listener.address().port}`;
    this.kubeconfig = join(directory, "kubeconfig");
    await writeKubeconfig(this.kubeconfig, { url, certificateAuthority: cert, tokens: { admin: "admin" } }, "admin");
    return this;
  }

  async stop() {
    this.listener?.close().closeAllConnections();
  }

  /** The operator's requests since the last `clear`. */
  async requests() {
    return this.operatorRequests;
  }

  /** For the operator. */
  async send(request: KubeRequest) {
    if (request.path.includes("watch=true")) return { status: 200, body: this.watch(request) };
    const { status: code, body } = this.handle(request);
    const { collection: resource, name, status } = parseAddress(request.path);
    const [verb, subresource] = [request.method.toLowerCase(), status ? "status" : undefined];
    this.operatorRequests.push({ verb, resource, subresource, name, code, at: Date.now() });
    return { status: code, body: [JSON.stringify(body)] };
  }

  /** For a test, with the contract of `apiOf`. */
  async request(method: string, path: string, input?: object, contentType?: string) {
    if (method === "POST" && path.startsWith(CRDS)) return this.install(input);
    const { status, body } = this.handle({ method, path, body: input && JSON.stringify(input), contentType });
    if (status === 404 && (method === "GET" || method === "DELETE")) return undefined;
    if (status >= 300) throw new Error(`${status} ${body.message}`);
    return structuredClone(body);
  }

  nextCommit() {
    return once(this.commits, "commit");
  }

  /** Drops every object that was created in a namespace, whatever its finalizers. */
  clear() {
    for (const path of this.created) {
      this.model.handle({ method: "DELETE", path });
      this.model.handle({ method: "PATCH", path, body: '{"metadata":{"finalizers":null}}', contentType: MERGE_PATCH });
    }
    this.created.clear();
    this.operatorRequests = [];
  }

  private install(crd) {
    this.schemas.set(crd.metadata.name, crd.spec.versions[0].schema.openAPIV3Schema);
    return this.handle({ method: "POST", path: CRDS, body: JSON.stringify({ ...crd, status: ESTABLISHED }) }).body;
  }

  private handle(request: ModelRequest) {
    const [location, search] = qualified(request.path).split("?");
    if (request.method === "POST") return this.create(location, JSON.parse(request.body));
    const [, subject] = /fieldSelector=involvedObject\.name=(.+)/.exec(search) ?? [];
    if (!subject) return this.model.handle({ ...request, path: qualified(request.path) });
    const items = this.model.all("events").filter(({ involvedObject }) => involvedObject.name === subject);
    return { status: 200, body: { items } };
  }

  private create(path: string, object) {
    // Only the creator is recorded as a field manager. A plan needs it, to know which fields an apply would remove.
    const managedFields = [
      {
        manager: "test",
        operation: "Update",
        apiVersion: object.apiVersion,
        fieldsV1: fieldSetOf({ spec: object.spec }),
      },
    ];
    const metadata = { ...object.metadata, creationTimestamp: timestamp(systemClock.now()), managedFields };
    const reply = this.model.handle({ method: "POST", path, body: JSON.stringify({ ...object, metadata }) });
    if (reply.body.metadata?.namespace) this.created.add(`${path}/${reply.body.metadata.name}`);
    return reply;
  }

  private async *watch({ path, signal }: KubeRequest) {
    const stream = new EventEmitter();
    const events = on(stream, "event", { signal });
    const event = (content: object) => stream.emit("event", content);
    const unsubscribe = this.model.watch(qualified(path), { event });
    // Whole minutes, so that the clock skips once for the bookmarks of all watches.
    const bookmarkLater = () =>
      systemClock.after(MINUTE - (systemClock.now() % MINUTE), () => {
        event(this.model.bookmark());
        cancel = bookmarkLater();
      });
    let cancel = bookmarkLater();
    try {
      for await (const [content] of events) yield `${JSON.stringify(content)}\n`;
    } finally {
      unsubscribe();
      cancel();
    }
  }
}
