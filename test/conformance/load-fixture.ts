import type { ServiceKind } from "../../src/clouds/aws/definition.ts";
import { listKinds, loadKind } from "../../src/registry/registry.ts";
import { mapValues } from "../../src/util/json.ts";
import { createInput } from "../support/secret.ts";
import type { World } from "../support/world.ts";
import { dependenciesOf, type Example, exampleFile, expand, type Manifest, readExample } from "./example.ts";
import type { Fixture, LoadedFixture, Variant } from "./fixture.ts";
import { changesOf, leavesToChange } from "./generate.ts";
import { identify, read, search, setOwner, unreadablePaths } from "./kind-calls.ts";

const modules = import.meta.glob<Fixture>("./fixtures/*.ts", { import: "fixture" });

export async function loadFixture(kind: ServiceKind) {
  return fixtureOf(kind, await modules[`./fixtures/${kind.service.name}-${kind.kind.toLowerCase()}.ts`]?.());
}

/** Joins a kind's example, its module's fixture, and the defaults for what neither gives. */
export function fixtureOf(kind: ServiceKind, own: Fixture = {}): LoadedFixture {
  const service = kind.service.name;
  const example = readExample(service, kind);
  if (!example && !own.variants) throw new Error(`${kind.kind} needs an example: ${exampleFile(service, kind.kind)}`);
  const variants = example?.variants.map((manifest) => [
    manifest.metadata.name,
    (name: string, world: World) => variantOf(kind, example, manifest, name, world),
  ]);
  return {
    identify: (spec, status) => identify(kind, spec, status),
    ...(!own.read && callsOfKind(kind)),
    // The default search returns what the default `identify` takes, which a fixture's own may not.
    ...(!(own.read && own.identify) && { search: searchOf(kind) }),
    ...example?.about,
    ...own,
    variants: own.variants ? mapValues(own.variants, withSecrets) : Object.fromEntries(variants ?? []),
    readBy: own.read ? "sdk" : "kind",
    services: example?.dependencies.map((manifest) => kindOf(manifest).service) ?? [],
  };
}

/** A variant in code gives its Secrets as data. An example's are created earlier, since its dependencies may need them. */
function withSecrets(make: Fixture["variants"][string]) {
  return async (name: string, world: World) => {
    const variant = await make(name, world);
    for (const [input, texts] of Object.entries(variant.secrets ?? {})) await createInput(world, input, texts);
    return variant;
  };
}

function callsOfKind(kind: ServiceKind): Fixture {
  return { read: (world, id) => read(kind, world, id), writeOnly: unreadablePaths(kind) };
}

/** A kind that its spec names needs no search. */
function searchOf(kind: ServiceKind): Fixture["search"] {
  if (kind.adoptionKeys.every((key) => key in kind.fields)) return undefined;
  return (world, _spec, name) => search(kind, world, name);
}

function kindOf({ apiVersion, kind }: Manifest) {
  const found = listKinds(["aws"]).find((each) => each.kind === kind && apiVersion === `${each.group}/${each.version}`);
  if (!found) throw new Error(`An example depends on ${kind} of ${apiVersion}, which Moorline does not serve`);
  return found;
}

async function variantOf(
  kind: ServiceKind,
  example: Example,
  manifest: Manifest,
  name: string,
  world: World,
): Promise<Variant> {
  const dependencies = dependenciesOf(example, manifest);
  const variables = { name };
  const secrets = expand(example.secrets, variables).map(({ metadata, stringData }) => [metadata.name, stringData]);
  for (const [input, texts] of secrets) await createInput(world, input, texts);
  for (const each of dependencies) variables[each.metadata.name] = await createDependency(world, each, variables);
  const expanded = expand(manifest, variables);
  const { edits, immutable } = changesOf(kind, expanded, leavesToChange(kind, example, manifest));
  return {
    spec: expanded.spec,
    mark: expanded.test.mark,
    annotations: expanded.metadata.annotations,
    secrets: Object.fromEntries(secrets),
    edits,
    immutable,
    setOwnerOfParents: (owner) =>
      Promise.all(
        dependencies.map(async (each) => {
          const { kind: parent } = await loadKind(kindOf(each));
          await setOwner(parent as ServiceKind, world, variables[each.metadata.name], owner);
        }),
      ),
  };
}

/** The operator creates it. Resolves to the object once it is ready. */
async function createDependency(world: World, manifest: Manifest, variables: { name: string }) {
  const { service, kind } = kindOf(manifest);
  const { name, annotations } = manifest.metadata;
  const prefix = `${variables.name}-`;
  const spec = JSON.parse(JSON.stringify(manifest.spec), (key, value) =>
    key === "from" && value.name ? { name: prefix + value.name } : value,
  );
  const handle = await world.create(`${service}/${kind}`, prefix + name, expand(spec, variables), { annotations });
  return handle.ready();
}
