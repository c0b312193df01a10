/*
 * Reads examples/SERVICE/KIND.yaml, which is all that the conformance test needs of a simple kind.
 *
 * The file has manifests. One that another names, by a reference or as `$(NAME.PATH)`, is a dependency, and is created
 * first; Azure has `test.existing` for that. A Secret is created as it is. Each other manifest is a variant, and goes through the steps. `$(name)` is unique
 * to a step, and must be part of what the create sends. A last document without a `kind` may have the members of `ABOUT`.
 */
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseAllDocuments } from "yaml";
import { z } from "zod";
import { sitesIn } from "../../src/engine/resolve/references.ts";
import type { Kind } from "../../src/kind/kind.ts";
import { getPath, isJsonObject, type JsonObject, type StringMap } from "../../src/util/json.ts";
import { fill } from "./fill.ts";
import { CLEARED, LEFT, REQUIRED } from "./fixture.ts";

const VALUES = z.record(z.string(), z.json());

/** The members are those of `Edit` in fixture.ts and azure/fixture.ts. `to` and `removed` are generated if left out. */
const EDIT = z
  .strictObject({
    to: z.json(),
    removed: z.json(),
    also: VALUES,
    removedWith: z.array(z.string()),
    oneWay: z.boolean(),
    at: z.string(),
    as: z.json(),
  })
  .partial();

/** What a manifest's `test` may have. Most members are those of `Variant`, and the last four are for Azure. */
const TEST = z
  .strictObject({
    edits: z.record(z.string(), EDIT),
    immutable: VALUES,
    mark: z.string(),
    /** Generates a value for each field that the manifest lacks, but for these paths. */
    fill: z.strictObject({ except: z.array(z.string()).default([]) }),
    /** ARM resources to put in place first, in order. `$(NAME.id)` stands for one. The default body has only a location. */
    existing: z.record(z.string(), z.strictObject({ id: z.string(), body: VALUES.optional() })),
    id: z.string(),
    body: VALUES,
    answers: VALUES,
  })
  .partial();

const MANIFEST = z.strictObject({
  apiVersion: z.string(),
  kind: z.string(),
  metadata: z.strictObject({ name: z.string(), annotations: z.record(z.string(), z.string()).optional() }),
  spec: VALUES.default({}),
  stringData: z.record(z.string(), z.string()).optional(),
  test: TEST.default({}),
});

/** Lists under the reason that they share. It is read as the reason for each item. */
const REASONS = z
  .record(z.string(), z.array(z.string()))
  .transform(
    (lists): StringMap =>
      Object.fromEntries(Object.entries(lists).flatMap(([reason, items]) => items.map((item) => [item, reason]))),
  );

/** The members are those of `Fixture`. */
const ABOUT = z
  .strictObject({
    excused: REASONS,
    notCalled: REASONS,
    writeOnly: z.array(z.string()),
    withoutUid: z.string(),
    withoutParent: z.string(),
    undeletable: z.string(),
    givenWholeSpec: z.array(z.string()),
    extended: z.array(z.string()),
    harmlessResets: z.array(z.string()),
    armApiVersion: z.string(),
  })
  .partial();

export type Manifest = z.infer<typeof MANIFEST>;

export interface Example {
  /** Each has `$(NAME.PATH)` in the place of its references. */
  variants: Manifest[];
  dependencies: Manifest[];
  secrets: Manifest[];
  about: z.infer<typeof ABOUT>;
}

/** `$(absent)` removes a path in `also` or `body`. The others are for `removed`. */
const KEYWORDS = { absent: undefined, cleared: CLEARED, left: LEFT, required: REQUIRED };

const PLACEHOLDER = /\$\(([\w.-]+)\)/g;

export function exampleFile(service: string, kind: string) {
  return fileURLToPath(new URL(`examples/${service}/${kind.toLowerCase()}.yaml`, import.meta.url));
}

export function readExample(service: string, kind: Kind): Example | undefined {
  const file = exampleFile(service, kind.kind);
  if (!existsSync(file)) return undefined;
  try {
    return parseExample(kind, readFileSync(file, "utf8"));
  } catch (error) {
    throw new Error(`${file}: ${error instanceof z.ZodError ? z.prettifyError(error) : error.message}`);
  }
}

export function parseExample(kind: Kind, text: string): Example {
  const documents = parseAllDocuments(text).map((document) => {
    if (document.errors.length > 0) throw document.errors[0];
    return document.toJS();
  });
  const manifests = documents.filter((each) => each.kind).map((each) => MANIFEST.parse(each));
  const secrets = manifests.filter(({ apiVersion }) => apiVersion === "v1");
  const objects = manifests.filter((each) => !secrets.includes(each));
  const isOfKind = (each: Manifest) => each.kind === kind.kind && each.apiVersion.startsWith(`${kind.group}/`);
  for (const { spec } of objects.filter(isOfKind)) replaceReferences(kind, spec);
  for (const { spec, test } of objects.filter(isOfKind)) if (test.fill) fill(kind, spec, test.fill.except);
  const named = objects.flatMap(namesIn);
  const variants = objects.filter(({ metadata }) => !named.includes(metadata.name));
  const stray = variants.find((each) => !isOfKind(each));
  if (stray) throw new Error(`${stray.metadata.name} is no ${kind.kind}, and no other manifest names it`);
  const dependencies = objects.filter((each) => !variants.includes(each));
  return { variants, dependencies, secrets, about: ABOUT.parse(documents.find((each) => !each.kind) ?? {}) };
}

/** Steps work with plain ids, and one of them puts references back. */
function replaceReferences({ fields }: Kind, spec: JsonObject) {
  for (const { parent, name, field } of sitesIn(fields, spec)) {
    const { field: referring = name, path } = field.reference ?? {};
    if (referring === name || parent[referring] === undefined) continue;
    const [declared, placeholderOf] = [parent[referring], ({ from }) => `$(${from.name}.${path})`];
    parent[name] = Array.isArray(declared) ? declared.map(placeholderOf) : placeholderOf(declared);
    delete parent[referring];
  }
}

/** The manifests that this one names. */
function namesIn({ spec, test }: Manifest): string[] {
  const matches = JSON.stringify([spec, test]).matchAll(/\$\(([\w-]+)\.|"from":\{"name":"([\w-]+)"/g);
  return [...matches].map(([, inPlaceholder, inReference]) => inPlaceholder ?? inReference);
}

/** What a manifest depends on, directly or not, each after its own dependencies. */
export function dependenciesOf(example: Example, manifest: Manifest): Manifest[] {
  const direct = example.dependencies.filter(({ metadata }) => namesIn(manifest).includes(metadata.name));
  return [...new Set(direct.flatMap((each) => [...dependenciesOf(example, each), each]))];
}

/** Fills in the placeholders, also in keys. One that is a whole string takes its value's type. */
export function expand<Value>(value: Value, variables: object): Value {
  if (Array.isArray(value)) return value.map((item) => expand(item, variables));
  if (isJsonObject(value)) return Object.fromEntries(Object.entries(value).map((entry) => expand(entry, variables)));
  if (typeof value !== "string") return value;
  const lookUp = (path: string) => {
    if (Object.hasOwn(KEYWORDS, path)) return KEYWORDS[path];
    const found = getPath(variables, path);
    if (found === undefined) throw new Error(`The example's $(${path}) has no value`);
    return found;
  };
  const [[whole, path] = []] = value.matchAll(PLACEHOLDER);
  return whole === value ? lookUp(path) : value.replace(PLACEHOLDER, (_match, each) => lookUp(each));
}
