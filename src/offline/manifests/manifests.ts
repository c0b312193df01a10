import { CONFIG_MAP, NAMESPACE, SECRET } from "../../kube/types.ts";
import type { KindInfo } from "../../registry/kind-info.ts";
import { cloudOfGroup, findKind, listKinds, loadKind } from "../../registry/registry.ts";
import { CLUSTER_SCOPED_RUNTIME_KINDS, PLANNED_RUNTIME_KINDS } from "../../registry/runtime-kinds.ts";
import { asJsonObject, isJsonObject, type Json, type JsonObject, nonEmptyString } from "../../util/json.ts";
import { type GroupKind, kindKey, type ObjectName, objectKey } from "../../util/object.ts";
import { suggestion } from "../../util/suggestion.ts";
import { quote } from "../../util/text.ts";
import { UserError } from "../../util/user-error.ts";
import { checkAdmission } from "./admission.ts";
import { MAX_INPUT_BYTES, MAX_INPUT_DEPTH, TOO_DEEP, TOO_LARGE } from "./limits.ts";
import { describePath } from "./schema.ts";
import type { Source } from "./sources.ts";
import { type Path, readYaml, type YamlDocument } from "./yaml.ts";

/** An object as a file declares it. */
export interface Manifest extends ObjectName {
  /** Absent for an object that stands for no cloud resource, such as a Namespace or a Secret. */
  info?: KindInfo;
  object: JsonObject;
  /** As `FILE:LINE`. */
  place: string;
}

export interface Manifests {
  /** By `objectKey`, in the order of the input. */
  byKey: Map<string, Manifest>;
  /** Cloud kinds in the input that Moorline does not have. */
  unserved: Set<string>;
}

const CLUSTER_WIDE = [NAMESPACE, ...CLUSTER_SCOPED_RUNTIME_KINDS].map(kindKey);
const SUPPORTING = [NAMESPACE, SECRET, CONFIG_MAP, ...PLANNED_RUNTIME_KINDS].map(kindKey);
const KUSTOMIZE_GROUP = "kustomize.config.k8s.io";
const UNRENDERED = "This is input for Kustomize. Run: kubectl kustomize FOLDER | moorline plan -f -";
const MAX_FAULTS = 20;

/** Throws a `UserError` that names the file, the line and the cause of each fault. */
export async function readManifests(sources: AsyncIterable<Source>, namespace: string): Promise<Manifests> {
  const reader = new ManifestReader(namespace);
  for await (const source of sources) {
    for (const document of readYaml(source.name, source.text)) await reader.take(document, source);
  }
  return reader.finish();
}

class ManifestReader {
  private readonly manifests: Manifests = { byKey: new Map(), unserved: new Set() };
  private readonly faults: string[] = [];
  private room = MAX_INPUT_BYTES;
  private sawObject = false;

  constructor(private readonly namespace: string) {}

  async take({ value, locate }: YamlDocument, { found }: Source): Promise<void> {
    this.measure(value, 0, () => locate([]));
    const { apiVersion, kind } = asJsonObject(value);
    if (value !== null && !(found && apiVersion === undefined && kind === undefined))
      await this.takeObject(value, locate);
  }

  /** Empty input is most often a failed command before a pipe. With --prune it would mean deleting everything. */
  finish(): Manifests {
    if (this.faults.length > 0) throw new UserError(this.faults.join("\n"));
    if (!this.sawObject) throw new UserError("The input has no Kubernetes object.");
    return this.manifests;
  }

  /**
   * Enforces the limits on size and depth. Aliases share their anchor's value, so only a walk finds the expanded size,
   * or a cycle.
   */
  private measure(value: Json | undefined, depth: number, place: () => string): void {
    this.room -= typeof value === "string" ? value.length + 2 : 2;
    if (depth > MAX_INPUT_DEPTH) throw new UserError(`${place()}: ${TOO_DEEP}`);
    if (this.room < 0) throw new UserError(`${place()}: ${TOO_LARGE}, once its aliases are written out`);
    if (typeof value !== "object" || value === null) return;
    if (!Array.isArray(value)) this.room -= Object.keys(value).join("").length;
    for (const member of Object.values(value)) this.measure(member, depth + 1, place);
  }

  private async takeObject(value: Json, locate: YamlDocument["locate"]): Promise<void> {
    const [apiVersion, kind] = [
      nonEmptyString(asJsonObject(value).apiVersion),
      nonEmptyString(asJsonObject(value).kind),
    ];
    if (!isJsonObject(value) || !apiVersion || !kind) {
      this.fault(`${locate([])}: This is no Kubernetes object: it needs apiVersion and kind`);
      return;
    }
    const [, group = "", version = ""] = /^(?:(.*)\/)?(.*)$/s.exec(apiVersion) ?? [];
    const items = kind.endsWith("List") && Array.isArray(value.items) ? value.items : undefined;
    this.sawObject ||= items === undefined;
    if (items) {
      // In a typed list from the API server, items have no apiVersion or kind of their own.
      const type = kind === "List" ? {} : { apiVersion, kind: kind.slice(0, -"List".length) };
      for (const [index, item] of items.entries())
        await this.takeObject({ ...type, ...asJsonObject(item) }, (path: Path) => locate(["items", index, ...path]));
    } else if (findKind({ group, kind }) || SUPPORTING.includes(kindKey({ group, kind })))
      await this.admit({ group, kind }, version, value, locate);
    else if (group === KUSTOMIZE_GROUP) this.fault(`${locate([])}: ${UNRENDERED}`);
    else this.passOver({ group, kind }, apiVersion, locate);
  }

  private async admit(
    type: GroupKind,
    version: string,
    object: JsonObject,
    locate: YamlDocument["locate"],
  ): Promise<void> {
    const info = findKind(type);
    const faults = checkAdmission(object, version, info && (await loadKind(info)));
    for (const { path, cause } of faults) this.fault(`${locate(path)}: ${type.kind}: ${describePath(path)} ${cause}`);
    const metadata = asJsonObject(object.metadata);
    const namespace = CLUSTER_WIDE.includes(kindKey(type))
      ? ""
      : (nonEmptyString(metadata.namespace) ?? this.namespace);
    const manifest = { ...type, namespace, name: String(metadata.name), info, object, place: locate([]) };
    const earlier = this.manifests.byKey.get(objectKey(manifest));
    if (earlier && info && faults.length === 0)
      this.fault(`${manifest.place}: ${type.kind} ${namespace}/${manifest.name} is also at ${earlier.place}`);
    this.manifests.byKey.set(objectKey(manifest), manifest);
  }

  private passOver({ group, kind }: GroupKind, apiVersion: string, locate: YamlDocument["locate"]): void {
    const kinds = listKinds();
    const nearKind = suggestion(
      kind,
      kinds.flatMap((each) => (each.group === group ? [each.kind] : [])),
    );
    // Suggest no other group for a cloud's group: real services can differ by one letter, as ecs and eks do.
    const groups = cloudOfGroup(group) ? [] : kinds.flatMap((each) => (each.kind === kind ? [each.group] : []));
    const nearGroup = suggestion(group || apiVersion, groups);
    if (nearKind) this.fault(`${locate(["kind"])}: ${group} has no kind ${quote(kind)}${nearKind}`);
    else if (nearGroup)
      this.fault(`${locate(["apiVersion"])}: ${kind} has no apiVersion ${quote(apiVersion)}${nearGroup}`);
    else if (/[^!-~]/.test(apiVersion + kind))
      this.fault(
        `${locate([])}: ${quote(`${apiVersion} ${kind}`)} is no type. Write apiVersion and kind in ASCII, without spaces`,
      );
    else if (cloudOfGroup(group)) this.manifests.unserved.add(kindKey({ group, kind }));
  }

  private fault(text: string): void {
    if (this.faults.push(text) === MAX_FAULTS) throw new UserError([...this.faults, "There may be more."].join("\n"));
  }
}
