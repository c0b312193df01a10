import pLimit from "p-limit";
import type { RegisteredKind } from "../../controller/provider.ts";
import { minimalSpec, readForImport } from "../../engine/observe/import.ts";
import { leavesWithSecrets } from "../../engine/observe/sensitive.ts";
import type { Kind, ObservedState, Tags } from "../../kind/kind.ts";
import { parseOwner } from "../../kind/owner-tag.ts";
import { asJsonObject, filterEntries, type JsonObject, type StringMap, withPath } from "../../util/json.ts";
import { describeKindName } from "../../util/kind-name.ts";
import { listSome, messageOf } from "../../util/text.ts";
import { type Candidate, type ImportSource, labelOf, type Reading } from "./candidates.ts";

/** A resource to import. */
export interface Imported {
  registered: RegisteredKind;
  label: string;
  fields: StringMap;
  region?: string;
  /** The fields that the manifest must declare. */
  spec: JsonObject;
  /** The observed spec and status, in which references to this resource find their values. */
  live: JsonObject;
}

export interface ImporterOptions {
  names: RegExp[];
  tags: [key: string, value: string][];
  /** The key prefixes of tags that the operator neither writes nor removes. */
  ignoredTagPrefixes: string[];
  /** What the operator puts on each resource that has an owner tag. Values may hold placeholders. */
  systemTags: StringMap;
  /** Says which other tool manages a resource with these tags, if any does. Such a resource is left out. */
  otherManagerOf(tags: Tags, hasOwnerTag: boolean): string | undefined;
  /** Resources with this cluster's owner tag are imported all the same. */
  takeOverFrom?: string;
  note(text: string): void;
  onProgress(read: number): void;
}

const AT_ONCE = 16;

/** Reads the resources that are wanted, and says which it leaves out and why. */
export class Importer {
  readonly resources: Imported[] = [];
  /** Whether some resource that was asked for could not be read. */
  incomplete = false;
  private readonly limit = pLimit(AT_ONCE);
  private read = 0;

  constructor(private readonly options: ImporterOptions) {}

  /** Reads the wanted resources of one source. A failure is noted, and does not stop the others. */
  async take({ name, candidates }: ImportSource): Promise<void> {
    const named: Candidate[] = [];
    try {
      for await (const candidate of candidates)
        if (candidate.failure || this.hasWantedName(candidate)) named.push(candidate);
    } catch (error) {
      this.fail(`Cannot list ${name}`, error);
    }
    const results = await this.limit.map(named, (candidate) =>
      this.readCandidate(candidate).catch((error: unknown) => this.fail(`Cannot read ${describe(candidate)}`, error)),
    );
    for (const result of results) if (result) this.resources.push(result);
  }

  private hasWantedName(candidate: Candidate): boolean {
    const { names } = this.options;
    const texts = [labelOf(candidate), ...Object.values(candidate.fields)];
    return names.length === 0 || names.some((name) => texts.some((text) => name.test(text)));
  }

  private async readCandidate(candidate: Candidate): Promise<Imported | undefined> {
    const { registered, connection, fields, managedBy } = candidate;
    if (candidate.failure) return this.fail(`Cannot list ${candidate.id?.id}`, candidate.failure);
    if (registered === undefined) return this.skip(candidate, candidate.remark ?? "Moorline has no kind for it");
    if (managedBy) return this.skip(candidate, `${managedBy} manages it`);
    const reading: Reading | undefined = candidate.prepare ? await candidate.prepare() : registered;
    if (reading === undefined) return undefined;
    const { kind, declared, secretPaths = [] } = reading;
    const id = candidate.id ?? (await kind.idFromAdoptionFields(connection.api, fields, {}));
    const captured =
      id &&
      (await readForImport(kind, connection.api, id, (observedState) => this.isWanted(candidate, kind, observedState)));
    this.options.onProgress(++this.read);
    if (captured === undefined) return undefined;
    for (const { fieldNames, error } of captured.unread)
      this.fail(`Cannot read ${listSome(fieldNames)} of ${describe(candidate)}`, error);
    const { observedState } = captured;
    for (const path of new Set([
      ...secretPaths,
      ...leavesWithSecrets(kind.fields, observedState.spec).map(({ path }) => path),
    ]))
      this.options.note(`Left out spec.${path} of ${describe(candidate)}: it may hold secrets`);
    const whole = this.specOf(kind, { ...observedState, spec: { ...observedState.spec, ...declared } });
    const spec = declared ? whole : minimalSpec(kind.fields, whole, kind.defaultsIn?.(connection.api));
    const label = observedState.tags?.Name || labelOf(candidate);
    return {
      registered,
      label,
      fields,
      region: connection.scope.region,
      spec,
      live: { spec: observedState.spec, status: observedState.status },
    };
  }

  private specOf({ tagging }: Kind, { spec, tags = {} }: ObservedState): JsonObject {
    const { ignoredTagPrefixes, systemTags } = this.options;
    const isIgnored = (key: string): boolean => ignoredTagPrefixes.some((prefix) => key.startsWith(prefix));
    // Keep a user's own value under a system tag's key: if the manifest omitted it, the operator would overwrite it.
    const isSystem = (key: string, value: string): boolean =>
      systemTags[key] === value || /%\w+%/.test(systemTags[key] ?? "");
    if (tagging === undefined)
      return spec.tags ? { ...spec, tags: filterEntries(asJsonObject(spec.tags), (key) => !isIgnored(key)) } : spec;
    const own = filterEntries(tags, (key, value) => !isIgnored(key) && !isSystem(key, value));
    return withPath(spec, tagging.field, Object.keys(own).length > 0 ? tagging.fromTags(own) : undefined);
  }

  private isWanted(candidate: Candidate, kind: Kind, observedState: ObservedState): boolean {
    const tags: JsonObject = observedState.tags ?? asJsonObject(observedState.spec.tags);
    if (!this.options.tags.every(([key, value]) => tags[key] === value)) return false;
    const reason = this.whyLeftOut(kind, observedState);
    if (reason) this.skip(candidate, reason);
    return reason === undefined;
  }

  private whyLeftOut({ tagging }: Kind, { state, tags = {} }: ObservedState): string | undefined {
    if (state === "scheduled" || state === "deleting") return "it is being deleted";
    const ownerTag = tagging && tags[tagging.ownerKey];
    const owner = ownerTag ? parseOwner(ownerTag) : undefined;
    const otherManager = this.options.otherManagerOf(tags, owner !== undefined);
    if (otherManager) return otherManager;
    if (!owner || owner.state === "released" || owner.cluster === this.options.takeOverFrom) return undefined;
    return `the cluster ${owner.cluster} manages it${owner.name && `, as ${owner.namespace}/${owner.name}`}`;
  }

  private skip(candidate: Candidate, reason: string): undefined {
    this.options.note(`Left out ${describe(candidate)}: ${reason}`);
    return undefined;
  }

  private fail(what: string, error: unknown): undefined {
    this.incomplete = true;
    this.options.note(`${what}: ${messageOf(error)}`);
    return undefined;
  }
}

function describe(candidate: Candidate): string {
  return candidate.registered
    ? `${describeKindName(candidate.registered.kind)} ${labelOf(candidate)}`
    : String(candidate.id?.id);
}
