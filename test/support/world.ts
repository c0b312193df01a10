import { randomBytes } from "node:crypto";
import { afterAll, beforeAll, expect } from "vitest";
import { type AwsClients, awsClients } from "../../dev/lab/aws.ts";
import { type Lab, type LabOptions, startLab } from "../../dev/lab/lab.ts";
import { type OperatorOptions, type RunningOperator, SHORT_LIVED, startOperator } from "../../dev/lab/operator.ts";
import { isAddedKind } from "../../src/registry/added-kinds.ts";
import { listKinds } from "../../src/registry/registry.ts";
import { mapValues } from "../../src/util/json.ts";
import { UNLIMITED } from "../conformance/rate-limits.ts";
import { type Api, apiOf } from "./api.ts";
import { serveCrds } from "./crds.ts";
import { Handle } from "./handle.ts";

export interface WorldOptions extends LabOptions {
  /** The operator's flags, or `false` to start none. */
  flags?: string[] | false;
  definitions?: boolean;
  /** Whose CRDs are installed and served, as for `--services` or as `SERVICE/Kind`. Each one costs time, so name only what the file needs. */
  services?: string[];
  /** The CRDs also get the versions of these. */
  manifests?: { apiVersion: string; kind: string }[];
}

const USUAL_SERVICES = ["applicationautoscaling", "iam", "kms", "secretsmanager", "sqs"];

export function uniqueName(prefix: string) {
  return `${prefix}-${randomBytes(4).toString("hex")}`;
}

/** `Queue` or `sqs/Queue`. Where services share a name, the bare one means the kind that was served first: AWS's, or that of the usual services. */
function typeOf(name: string) {
  const named = listKinds().filter(({ service, kind }) => [kind, `${service}/${kind}`].includes(name));
  const first = named.filter((info) => !isAddedKind(info));
  const narrowed = [named, first, first.filter(({ cloud }) => cloud === "aws")];
  const usual = named.filter(({ service }) => [...USUAL_SERVICES, "servicebus"].includes(service));
  const meant = [...narrowed, usual].find(({ length }) => length === 1) ?? named;
  if (meant.length !== 1) throw new Error(`${named.length} kinds are called ${name}. Name one as SERVICE/KIND.`);
  return meant[0];
}

export function manifest(kindName: string, name: string, spec?: object, metadata: object = {}) {
  const { group, version, kind } = typeOf(kindName);
  return { apiVersion: `${group}/${version}`, kind, metadata: { name, namespace: "default", ...metadata }, spec };
}

/** A real API server, the emulator behind its proxy, and the built operator, for the tests of one file. */
export class World {
  lab!: Lab;
  api!: Api;
  /** Straight to the emulator: the proxy sees only the operator's calls. */
  aws!: AwsClients;
  /** The one that was started last. */
  operator!: RunningOperator;
  private readonly operators: RunningOperator[] = [];

  constructor(protected readonly options: WorldOptions) {}

  async open() {
    this.lab = await startLab(this.options);
    this.api = apiOf(this.lab.cluster);
    this.aws = awsClients(this.lab.emulator.url);
    if (this.options.definitions !== false) await serveCrds(this.api, this.services, this.options.manifests);
    if (this.options.flags !== false) await this.start();
  }

  async close() {
    await Promise.all(this.operators.map((operator) => operator.stop("SIGKILL")));
    await this.lab?.stop();
  }

  /** The cluster is called `lab`, the world's services are served and no quota applies, unless the flags say otherwise. */
  async start({ flags = this.options.flags || [], ...rest }: OperatorOptions = {}) {
    const services = flags.some((flag) => flag.startsWith("--services")) ? [] : this.servicesFlag();
    const all = ["--cluster-name", "lab", ...services, ...UNLIMITED, ...flags];
    this.operator = await startOperator(this.lab, { flags: all, nodeFlags: SHORT_LIVED, ...rest });
    this.operators.push(this.operator);
    return this.operator;
  }

  protected get services() {
    return this.options.services ?? USUAL_SERVICES;
  }

  servicesFlag() {
    return ["--services", [...new Set(this.services.map((name) => name.split("/")[0]))].join(",")];
  }

  async restart(options?: OperatorOptions) {
    await this.operator.stop();
    return this.start(options);
  }

  handle(kind: string, name: string, namespace = "default") {
    const { group, version, plural } = typeOf(kind);
    return new Handle(this.api, `/apis/${group}/${version}/namespaces/${namespace}/${plural}/${name}`, namespace, name);
  }

  /** A Secret or a ConfigMap, in the namespace `default`. */
  createInput({ stringData = {}, ...input }) {
    const data = { ...input.data, ...mapValues(stringData, (text) => Buffer.from(text).toString("base64")) };
    return this.api("POST", `/api/v1/namespaces/default/${input.kind.toLowerCase()}s`, { ...input, data });
  }

  /** `metadata` may give annotations, labels, finalizers and a namespace. Only the in-process cluster takes an `apiVersion`. */
  async create(kind: string, name: string, spec?: object, metadata: object = {}, apiVersion?: string) {
    const object = { ...manifest(kind, name, spec, metadata), ...(apiVersion && { apiVersion }) };
    const handle = this.handle(kind, name, object.metadata.namespace);
    await this.api("POST", `${handle.path.replace(/\/[^/]+$/, "")}?fieldValidation=Strict`, object);
    return handle;
  }

  async namespace(annotations: Record<string, string> = {}, name = uniqueName("team")) {
    await this.api("POST", "/api/v1/namespaces", { metadata: { name, annotations } });
    return new Handle(this.api, `/api/v1/namespaces/${name}`, "", name);
  }

  /** Returns a function that lists the operator's AWS calls from now on whose body has the text. */
  watchCalls(text = "") {
    const { calls } = this.lab.proxy;
    const from = calls.length;
    return () => calls.slice(from).filter(({ body }) => body.includes(text));
  }

  /** The same for writes, by their actions. */
  watchWrites(text = "") {
    const calls = this.watchCalls(text);
    return () =>
      calls()
        .filter(({ write }) => write)
        .map(({ action }) => action);
  }

  /** Three forced resyncs write nothing that has the text to the cloud, and leave the spec alone. */
  async expectQuiet(handle: Handle, text = "") {
    const { spec, metadata } = await handle.get();
    const writes = this.watchWrites(text);
    for (let count = 0; count < 3; count++) await handle.resync();
    const after = await handle.get();
    expect({ writes: writes(), spec: after.spec, generation: after.metadata.generation }).toEqual({
      writes: [],
      spec,
      generation: metadata.generation,
    });
  }
}

/** Opens a world before the file's tests, and closes it after them. */
export function useWorld(options: WorldOptions = {}) {
  const world = new World(options);
  beforeAll(() => world.open());
  afterAll(() => world.close());
  return world;
}
