import { hasGrown } from "../../src/registry/added-kinds.ts";
import { listKinds, serviceNames } from "../../src/registry/registry.ts";
import { messageOf } from "../../src/util/text.ts";
import { type Lab, type LabOptions, startLab } from "../lab/lab.ts";
import { installCrds, type RunningOperator, startOperator } from "../lab/operator.ts";
import { waitUntilReady } from "../lab/process.ts";
import { createTable } from "../lab/scalable-resources.ts";
import { fail } from "./output.ts";

/** The CRDs of some services, since all of them would take minutes. The operator serves any other that is added. */
const SERVICES = serviceNames(listKinds(["aws"])).filter(
  (name) => hasGrown(name) || ["ecs", "elasticache", "elbv2"].includes(name),
);
const PATTERN = "--crd-pattern=resources.azure.com/*;storage.azure.com/*;azure.moorline.dev/*";

/** Runs `use` in a lab that has the CRDs, the operator and the examples' table. Cleans up, and reports any failure. */
export async function withRunningLab(
  options: LabOptions,
  use: (lab: Lab, operator: RunningOperator) => Promise<void>,
): Promise<void> {
  console.log("Starting etcd, kube-apiserver, emulators of AWS and Azure, and Moorline, all on loopback…");
  let lab: Lab | undefined;
  let operator: RunningOperator | undefined;
  try {
    lab = await startLab(options);
    await Promise.all([
      installCrds(lab, [`--services=${SERVICES}`, PATTERN]),
      createTable(lab.emulator.url, "moorline-example-sessions"),
    ]);
    operator = await startOperator(lab, { flags: ["--cluster-name", "lab", "--services=aws", PATTERN] });
    await refreshDiscovery(lab, operator);
    await use(lab, operator);
  } catch (error) {
    fail(messageOf(error));
  }
  await operator?.stop();
  await lab?.stop().catch((error: unknown) => fail(messageOf(error)));
}

/** kubectl looks up the category `moorline` in its cache, which is older than the CRDs until this rewrites it. */
async function refreshDiscovery({ cluster }: Lab, operator: RunningOperator): Promise<void> {
  await waitUntilReady(operator, async () => {
    const names = await cluster.kubectl(["api-resources", "--categories=moorline", "--output=name"]);
    return listKinds(SERVICES).every(({ plural, group }) => names.includes(`${plural}.${group}`));
  });
}
