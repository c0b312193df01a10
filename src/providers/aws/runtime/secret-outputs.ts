import type { AwsApi, ServiceKind } from "../../../clouds/aws/definition.ts";
import type { SecretOutput } from "../../../clouds/aws/secret-output.ts";
import type { ReconcileEnd } from "../../../controller/provider.ts";
import type { ManagerHandle } from "../../../controller/runnable.ts";
import { type Destination, isKeyName, type MayCross, namespaceProblem } from "../../../dialects/ack/field-export.ts";
import { blocked, type Result, retryable, terminal } from "../../../engine/result.ts";
import { sleep } from "../../../util/clock.ts";
import { getPath, isJsonObject, nonEmptyString, type StringMap } from "../../../util/json.ts";
import { describeObject, type KubeObject, nameOf, type ObjectName, objectKey } from "../../../util/object.ts";
import { quote } from "../../../util/text.ts";
import { ageKeyOf, Destinations, REST_AFTER_REPAIR } from "./destinations.ts";

/** An object that writes to a Secret. */
interface Writer {
  name: ObjectName;
  age: string;
  destination: Destination;
  keys: string[];
  written?: boolean;
}

/** Writes each kind's `secretOutput` to a Secret that exists. A value never appears in a result or a log. */
export class SecretOutputs {
  private readonly destinations: Destinations;
  private readonly writers = new Map<string, Writer>();

  constructor(
    private readonly handle: ManagerHandle,
    private readonly mayCross: MayCross,
  ) {
    this.destinations = new Destinations(handle, (secret) => {
      for (const { name } of this.writersTo(secret)) handle.enqueue(objectKey(name));
    });
  }

  forget(name: ObjectName): void {
    this.writers.delete(objectKey(name));
  }

  /** Resolves to a result only if the output could not be written. */
  async publish({ store: { registered, object }, outcome, connect }: ReconcileEnd): Promise<Result | undefined> {
    const output = (registered.kind as ServiceKind).secretOutput;
    if (output === undefined) return undefined;
    const name = nameOf(registered.kind, object);
    const writer = writerOf(name, object, output);
    const { id, movedTo, state } = outcome.claim ?? {};
    // After a move, the successor writes.
    if (writer === undefined || movedTo) return void this.forget(name);
    if (outcome.result.state !== "synced") return undefined;
    const problem = id && state !== "watched" ? await this.problemOf(writer, output) : onlyWatches(output);
    if (problem || !id) {
      this.forget(name);
      return problem;
    }
    writer.written = this.writers.get(objectKey(name))?.written;
    this.writers.set(objectKey(name), writer);
    const read = async (held: string[]): Promise<string[]> => output.read((await connect()).api as AwsApi, id, held);
    return this.findConflict(writer) ?? this.write(writer, read);
  }

  private async problemOf({ name, destination, keys }: Writer, { field }: SecretOutput): Promise<Result | undefined> {
    const { key, namespace } = destination;
    if (!/^[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?$/.test(destination.name))
      return terminal("NameInvalid", `${quote(destination.name)} is not a Secret's name`, `Fix spec.${field}.name`);
    if (!isKeyName(key) || keys.lastIndexOf(key) > 0)
      return terminal("KeyInvalid", `${quote(key)} cannot be the key`, `Fix spec.${field}.key`);
    return namespaceProblem(`spec.${field}.namespace`, namespace, name.namespace, this.mayCross);
  }

  private writersTo(secret: ObjectName): Writer[] {
    return [...this.writers.values()].filter(({ destination }) => objectKey(destination) === objectKey(secret));
  }

  /** Two objects would overwrite each other forever, so a key belongs to the older. */
  private findConflict({ destination, keys, age }: Writer): Result | undefined {
    const older = this.writersTo(destination).find(
      (other) => other.age < age && other.keys.some((key) => keys.includes(key)),
    );
    const cause = older && `${describeObject(older.name)} writes the same key of ${describeObject(destination)}`;
    return cause ? blocked("KeyTaken", cause, "Name another Secret, or delete one of the two") : undefined;
  }

  /** All keys go in one patch, so that no reader sees a certificate with another's private key. */
  private async write(writer: Writer, read: (held: string[]) => Promise<string[]>): Promise<Result | undefined> {
    const { destination, keys, name } = writer;
    const target = await this.destinations.read(destination);
    if (target === undefined)
      return retryable("TargetMissing", `${describeObject(destination)} does not exist`, "Create it. It may be empty");
    const held = keys.map((key) => Buffer.from(String(target.data?.[key] ?? ""), "base64").toString());
    const texts = await read(held);
    if (texts.every((text, index) => text === held[index])) return undefined;
    const values: StringMap = Object.fromEntries(keys.map((key, index) => [key, texts[index] ?? ""]));
    const refusal = await this.destinations.write(destination, target, values);
    if (refusal) return refusal;
    const { clock, log, signal } = this.handle.context;
    log.info({ object: objectKey(name), keys }, `Wrote to ${describeObject(destination)}`);
    if (writer.written) await sleep(clock, REST_AFTER_REPAIR, signal);
    writer.written = true;
    return undefined;
  }
}

function writerOf(name: ObjectName, object: KubeObject, { field, otherKeys = [] }: SecretOutput): Writer | undefined {
  const named = getPath(object.spec ?? {}, field);
  if (!isJsonObject(named)) return undefined;
  const [namespace = name.namespace, secret = "", key = ""] = [named.namespace, named.name, named.key].map(
    nonEmptyString,
  );
  const destination: Destination = { group: "", kind: "Secret", namespace, name: secret, key };
  return { name, age: ageKeyOf(object), destination, keys: [key, ...otherKeys] };
}

/** Any object may watch a resource that another owns, which must not give it that one's private key. */
function onlyWatches({ field }: SecretOutput): Result {
  const cause = "An object that only watches its resource writes no Secret";
  return terminal("NotOwner", cause, `Remove spec.${field}, or let the object manage the resource`);
}
