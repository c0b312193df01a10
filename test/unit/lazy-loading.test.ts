import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { MOORLINE } from "../../dev/lab/operator.ts";
import { canDependOn } from "../../src/engine/dependencies/dependencies.ts";
import { referencesIn } from "../../src/kind/field.ts";
import { allKinds } from "../../src/registry/all-kinds.ts";
import { externalTypes, findKind, listKinds, serviceNames } from "../../src/registry/registry.ts";
import { kindsNeededBy, lazyDependentsOf } from "../../src/registry/related-kinds.ts";
import { kindKey } from "../../src/util/object.ts";

const moduleOf = (source: string) => `data:text/javascript,${encodeURIComponent(source)}`;

const HOOKS = moduleOf(`
  import { writeSync } from "node:fs";
  export function load(url, context, next) {
    writeSync(2, "loaded " + url + "\\n");
    return next(url, context);
  }`);

const LOG_MODULES = moduleOf(`import { register } from "node:module"; register(${JSON.stringify(HOOKS)});`);

/** Runs the built command, and returns the URLs of the modules that it loaded. */
async function modulesLoadedBy(args: string[], input = "") {
  const running = promisify(execFile)(process.execPath, ["--import", LOG_MODULES, MOORLINE, ...args], { env: {} });
  running.child.stdin.end(input);
  const { stderr } = await running.catch((failure) => failure);
  expect(stderr).toContain("/dist/cli/main.js");
  return [...stderr.matchAll(/^loaded (.*)$/gm)].map(([, url]) => url);
}

/** The index entries whose modules were loaded, as `SERVICE/Kind`. */
function kindsAmong(urls: string[]) {
  const loaded = listKinds().filter(({ module }) => urls.some((url) => url.endsWith(`/dist/${module}.js`)));
  return loaded.map(({ service, kind }) => `${service}/${kind}`);
}

/** The services of which any file was loaded, such as a helper that several kinds share. */
function foldersAmong(urls: string[]) {
  return [...new Set(urls.flatMap((url) => /\/dist\/kinds\/\w+\/([^/]+)/.exec(url)?.[1] ?? []))];
}

describe("a command loads only the kinds that it uses", () => {
  test.each([
    ["--help", []],
    ["run --help", []],
    ["crds --services sqs", ["sqs"]],
    ["iam-policy --services sqs", ["sqs"]],
    ["crds --services keyvault", ["keyvault"]],
    ["crds --services storage", ["storage"]],
    ["crds --services dbforpostgresql", ["dbforpostgresql"]],
  ])("%s", async (command, services) => {
    const urls = await modulesLoadedBy(command.split(" "));
    const used = listKinds().filter(({ service }) => services.includes(service));
    expect(kindsAmong(urls)).toEqual(used.map(({ service, kind }) => `${service}/${kind}`));
    expect(foldersAmong(urls)).toEqual(services);
    expect(urls.filter((url) => /@aws-sdk\/client-|@azure\/|node_modules\/(pg|mysql2|tedious)\//.test(url))).toEqual(
      [],
    );
  });

  test("crds --services arm, though an ArmResource can be of any other kind's type", async () => {
    const urls = await modulesLoadedBy(["crds", "--services", "arm"]);
    expect([kindsAmong(urls), foldersAmong(urls)]).toEqual([["arm/ArmResource"], []]);
  });

  // With no region or credential, a plan stops once the objects are loaded, before any call to a cloud.
  test.each([
    ["sqs/Queue", "sqs.services.k8s.aws/v1alpha1", { queueName: "a" }],
    ["resources/ResourceGroup", "resources.azure.com/v1api20200601", { location: "westus2" }],
  ])("plan, for a manifest of %s", async (name, apiVersion, spec) => {
    const [service, kind] = name.split("/");
    const manifest = JSON.stringify({ apiVersion, kind, metadata: { name: "a" }, spec });
    expect(foldersAmong(await modulesLoadedBy(["plan", "--no-cluster", "-f", "-"], manifest))).toEqual([service]);
  });
});

describe("the kinds that an operator loads", () => {
  const canName = (from, to) =>
    canDependOn(from, to) || referencesIn(from.fields).some(({ target }) => target && kindKey(target) === kindKey(to));
  const neededFor = (service: string) => kindsNeededBy(listKinds([service]));

  test.each(serviceNames(listKinds(["aws"])))(
    "for %s include its targets, and its dependents at any distance",
    (service) => {
      const kinds = allKinds.map(({ kind }) => kind);
      const served = kinds.filter((kind) => findKind(kind).service === service);
      const dependents = new Set(served);
      for (const target of dependents) for (const kind of kinds) if (canName(kind, target)) dependents.add(kind);
      const targets = kinds.filter((kind) => served.some((source) => canName(source, kind)));
      const loaded = [...neededFor(service), ...lazyDependentsOf(listKinds([service]))];
      expect(loaded.map(kindKey)).toEqual(expect.arrayContaining([...dependents, ...targets].map(kindKey)));
    },
  );

  test("for KMS include a kind that names a key only by value", () => {
    expect(neededFor("kms").map(kindKey)).toContain("Backup.dynamodb.services.k8s.aws");
  });

  test("for SQS include no unrelated service", () => {
    expect(serviceNames(neededFor("sqs"))).not.toContain("ec2");
  });

  test("for one Azure service are its own and their owners, until another kind's CRD is found", () => {
    expect(neededFor("keyvault").map(({ kind }) => kind)).toEqual(["ResourceGroup", "Vault"]);
  });
});

test("every target of an AWS reference is a kind of Moorline's, or one of ACK's", () => {
  const known = [...listKinds(), ...externalTypes()].map(kindKey);
  expect(known).toEqual(expect.arrayContaining(listKinds(["aws"]).flatMap(({ references }) => references)));
});
