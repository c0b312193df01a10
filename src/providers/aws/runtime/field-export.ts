import type { RegisteredKind } from "../../../controller/provider.ts";
import type { ManagerHandle } from "../../../controller/runnable.ts";
import {
  type Destination,
  destinationProblem,
  type FieldExport,
  type MayCross,
  readFieldExport,
} from "../../../dialects/ack/field-export.ts";
import { FIELD_EXPORT } from "../../../dialects/ack/runtime-types.ts";
import { findCondition } from "../../../dialects/common/conditions.ts";
import { blocked, type Result, retryable, terminal, working } from "../../../engine/result.ts";
import type { PoolChoice } from "../../../kube/queue.ts";
import { sleep } from "../../../util/clock.ts";
import { describeObject, type KubeObject, nameOf, type ObjectName, objectKey } from "../../../util/object.ts";
import { quote } from "../../../util/text.ts";
import { type Report, RuntimeController, type RuntimeReconciler } from "./controller.ts";
import { ageKeyOf, Destinations, REST_AFTER_REPAIR } from "./destinations.ts";
import { type Evaluation, evaluate, isPlain } from "./evaluate.ts";

/** The result of a path for one version of its source. */
interface CachedEvaluation {
  version: string;
  evaluation: Evaluation;
  written?: boolean;
}

const TOO_COSTLY = "PathTooCostly";

const PATH_PROBLEMS = {
  invalid: terminal("PathInvalid", "spec.from.path is not a jq expression", "Fix it"),
  failed: terminal(
    "PathFailed",
    "spec.from.path fails on the source, and jq's message is withheld since it may quote a value",
    "Try it with kubectl get -o json and jq",
  ),
  // Not terminal, since a busy machine can also make jq miss its deadline.
  costly: blocked(TOO_COSTLY, "spec.from.path takes too much time or memory", "Simplify it"),
  composite: terminal("ValueNotScalar", "spec.from.path gives a list or an object", "Pick one member, or add | tojson"),
  absent: retryable("ValueMissing", "spec.from.path gives no value", "Check it against the source"),
};

/** Reconciles FieldExports. An exported value never appears in a result or a log. */
export class FieldExportReconciler implements RuntimeReconciler {
  readonly type = FIELD_EXPORT;
  readonly controller: RuntimeController;
  private readonly destinations: Destinations;
  private readonly evaluations = new Map<string, CachedEvaluation>();

  constructor(
    private readonly handle: ManagerHandle,
    private readonly mayCross: MayCross,
  ) {
    this.controller = new RuntimeController(handle, this);
    this.destinations = new Destinations(handle, (name) => this.controller.enqueue(objectKey(name)));
  }

  principalOf(object: KubeObject): ObjectName {
    return readFieldExport(object).source;
  }

  namespaceWrittenBy(object: KubeObject): string {
    return readFieldExport(object).destination.namespace;
  }

  termsOf(object: KubeObject): string[] {
    const { destination } = readFieldExport(object);
    return [objectKey(destination), slotOf(destination)];
  }

  /**
   * Separate pools, so that plain paths never wait for jq, and ordinary expressions never wait for one known to time
   * out.
   */
  poolOf(object: KubeObject): PoolChoice {
    if (isPlain(readFieldExport(object).path)) return { name: "plain", workers: 4 };
    const costly = findCondition(object.status, "Ready")?.reason === TOO_COSTLY;
    return costly ? { name: "costly", workers: 1 } : { name: "jq", workers: 2 };
  }

  forget({ metadata }: KubeObject): void {
    this.evaluations.delete(metadata.uid);
  }

  /**
   * Reads the source from the API server, since a path may name what the cache drops. A missing source is reported by
   * every shard.
   */
  async reconcile(object: KubeObject, registered: RegisteredKind): Promise<Report | undefined> {
    const wanted = readFieldExport(object);
    const { client, informers } = this.handle.manager;
    const source = await client.get({ type: registered.kind, ...wanted.source });
    if (source && !informers.inScope(registered).some((informer) => informer.get(wanted.source))) return undefined;
    const problem =
      (await destinationProblem(wanted, this.mayCross)) ?? (await this.findConflict(object, wanted.destination));
    if (problem) return { result: problem, conditions: [] };
    const result = source
      ? await this.export(object, wanted, source, registered.provider.dialect.summaryOf(source) === "synced")
      : retryable(
          "SourceMissing",
          `${describeObject(wanted.source)} does not exist`,
          "Create it, or fix spec.from.resource",
        );
    return { result, conditions: [] };
  }

  /**
   * Two exports to one key would overwrite each other forever, so the key belongs to the oldest export that may write
   * it.
   */
  private async findConflict(object: KubeObject, destination: Destination): Promise<Result | undefined> {
    const olderExports = this.controller
      .find(slotOf(destination))
      .filter((other) => !other.metadata.deletionTimestamp && ageKeyOf(other) < ageKeyOf(object))
      .sort((left, right) => (ageKeyOf(left) < ageKeyOf(right) ? -1 : 1));
    const problems = await Promise.all(
      olderExports.map((older) => destinationProblem(readFieldExport(older), this.mayCross)),
    );
    const conflict = olderExports.find((_older, index) => problems[index] === undefined);
    return (
      conflict &&
      terminal(
        "KeyTaken",
        `${describeObject(nameOf(this.type, conflict))} exports to the same key`,
        "Change spec.to.key, or delete one of the two",
      )
    );
  }

  private async export(object: KubeObject, wanted: FieldExport, source: KubeObject, synced: boolean): Promise<Result> {
    const { destination } = wanted;
    const notSynced = working("SourceNotSynced", `Waiting for ${describeObject(wanted.source)} to be synced`);
    const cached = await this.read(object, wanted.path, source);
    if ("problem" in cached.evaluation) {
      const { problem } = cached.evaluation;
      return synced || problem === "invalid" || problem === "costly" ? PATH_PROBLEMS[problem] : notSynced;
    }
    const { value } = cached.evaluation;
    const target = await this.destinations.read(destination);
    if (target === undefined)
      return retryable("TargetMissing", `${describeObject(destination)} does not exist`, "Create it, or fix spec.to");
    if (!this.destinations.holds(destination, target, value)) {
      if (!synced) return notSynced;
      const refusal = await this.destinations.write(destination, target, { [destination.key]: value });
      if (refusal) return refusal;
      await this.wrote(object, destination, cached);
    }
    return {
      state: "synced",
      reason: "Exported",
      cause: `The key ${quote(destination.key)} of ${describeObject(destination)} holds the value`,
    };
  }

  private async wrote(object: KubeObject, destination: Destination, cached: CachedEvaluation): Promise<void> {
    const { clock, log, signal } = this.handle.context;
    log.info(
      { object: objectKey(nameOf(this.type, object)), key: destination.key },
      `Exported to ${describeObject(destination)}`,
    );
    if (cached.written) await sleep(clock, REST_AFTER_REPAIR, signal);
    cached.written = true;
  }

  /**
   * Evaluates once for each version of the source. Otherwise a path such as `now` would be triggered again by its own
   * write.
   */
  private async read({ metadata }: KubeObject, path: string, source: KubeObject): Promise<CachedEvaluation> {
    const version = `${metadata.generation} ${source.metadata.uid} ${source.metadata.resourceVersion}`;
    const earlier = this.evaluations.get(metadata.uid);
    if (earlier?.version === version) return earlier;
    const evaluation = await evaluate(path, source);
    const cached = { version, evaluation };
    if (!("problem" in evaluation && evaluation.problem === "costly")) this.evaluations.set(metadata.uid, cached);
    return cached;
  }
}

function slotOf(destination: Destination): string {
  return `${objectKey(destination)} ${destination.key}`;
}
