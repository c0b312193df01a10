import { fileURLToPath } from "node:url";
import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** These take longest. Started late, one would run on alone. */
const LONG = /\/(faults|accounts|chart|conformance)[^/]*\.test\.ts$/;

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const isLong = ({ moduleId }: TestSpecification) => Number(LONG.test(moduleId));
    return (await super.sort(files)).sort((one, other) => isLong(other) - isLong(one));
  }
}

const DUMMY_AWS = {
  AWS_ACCESS_KEY_ID: "testing",
  AWS_SECRET_ACCESS_KEY: "testing",
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true",
};

const filesOf = (patterns: string[]): string[] => patterns.map((pattern) => `test/${pattern}.test.ts`);

function project(
  name: string,
  include: string[],
  env: Record<string, string> = {},
  exclude: string[] = [],
): TestProjectInlineConfiguration {
  return {
    // Built-in kinds import the package by its name, as a plugin does. In a test that must be the source.
    resolve: {
      alias: [{ find: /^moorline$/, replacement: fileURLToPath(new URL("src/sdk/index.ts", import.meta.url)) }],
    },
    test: {
      name,
      include: filesOf(include),
      exclude: filesOf(exclude),
      env: { ...DUMMY_AWS, ...env },
      // A worker keeps its modules from file to file: loading the SDKs and the kinds anew would cost seconds each time.
      isolate: false,
      // KINDS may leave a cloud or a shard with no kind. A name in it that matches nothing is an error.
      passWithNoTests: Boolean(process.env.KINDS),
      testTimeout: name === "release" ? 600_000 : 180_000,
      hookTimeout: 300_000,
    },
  };
}

/** The kinds that `make e2e` also takes through the API server and the built operator: one of each pattern. */
const SAMPLE = [
  "sqs/Queue", // a create that may return an existing resource, and attributes in a map
  "kms/Key", // no name, so found by its owner tag
  "kms/Alias", // no tags, so guarded by its parent
  "secretsmanager/Secret", // a value from a Secret, and a scheduled deletion
  "ec2/NATGateway", // an assigned id, an idempotency token, and a slow create
  "dynamodb/Backup", // no way to find a lost create
  "resources/ResourceGroup", // an ARM resource with no owner
  "storage/StorageAccountsBlobService", // one that comes and goes with its owner
  "network/VirtualNetworksSubnet", // a child with references and long operations
];

/** End-to-end tests of whole applications and of the tools around the operator. They take minutes, so CI leaves them out. */
const EXTENDED = [
  "e2e/{account-test,application,azure-aks,azure-move,doctor,examples,network,package,vpc}",
  "lab/example-alone",
  "conformance/**/*",
];

/** In process, one kind's steps run after another's. So the AWS services are divided among this many workers. */
const SHARDS = 2;

const inProcess = { BACKEND: "in-process" };

export default defineConfig({
  test: {
    // End-to-end tests mostly wait, so there are more workers than a small machine has cores.
    maxWorkers: 4,
    sequence: { sequencer: LongestFirst },
    projects: [
      // `make test` runs these.
      project("unit", ["{unit,golden,simulation}/**/*"]),
      ...Array.from({ length: SHARDS }, (_none, index) =>
        project(`lifecycle-aws-${index + 1}`, ["conformance/*"], { ...inProcess, SHARD: `${index}/${SHARDS}` }),
      ),
      project("lifecycle-azure", ["conformance/azure/*", "lifecycle/azure-*"], inProcess),
      project("lifecycle-aws-resource", ["lifecycle/aws-*"], inProcess),
      project("e2e", ["{e2e,lab}/**/*"], {}, EXTENDED),
      // Each of these has a target of its own.
      project("e2e-extended", EXTENDED, { KINDS: SAMPLE.join(","), STEPS: "all" }),
      project("conformance", ["conformance/**/*"]),
      project("upstream", ["upstream/*"]),
      project("fields", ["fields/*"], inProcess),
      project("schemas", ["schemas/*"], inProcess),
      project("release", ["release/*"]),
    ],
  },
});
