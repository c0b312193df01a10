import { type ExaminedOperator, examine } from "../../offline/doctor/examine.ts";
import { lineOf } from "../../offline/doctor/finding.ts";
import { cloudsOf, loadKinds } from "../../registry/registry.ts";
import { loadCloud } from "../clouds/load.ts";
import { connectToCluster } from "../cluster.ts";
import { servedKinds } from "../flags/kinds.ts";
import type { DoctorFlags } from "./flags.ts";

export async function runDoctor(flags: DoctorFlags): Promise<void> {
  const passing = flags.strict ? ["ok"] : ["ok", "warn"];
  for await (const finding of examine(await operatorOf(flags))) {
    process.stdout.write(`${lineOf(finding)}\n`);
    if (!passing.includes(finding.result)) process.exitCode = 1;
  }
}

async function operatorOf(flags: DoctorFlags): Promise<ExaminedOperator> {
  const { required, optional } = servedKinds(flags);
  const served = await loadKinds(required);
  const clouds = cloudsOf([...required, ...optional]);
  const examined = clouds.map(async (cloud) => ({
    kinds: served.filter((kind) => kind.cloud === cloud),
    checks: (await loadCloud(cloud)).doctorChecks(flags, clouds.length === 1),
  }));
  const lease = { namespace: flags.leaderElectionNamespace, name: flags.leaderElectionId };
  return {
    clouds: await Promise.all(examined),
    namespaces: flags.watchNamespace.length > 0 ? [...new Set(flags.watchNamespace)] : [undefined],
    serviceAccount: flags.serviceAccount,
    lease: flags.enableLeaderElection ? lease : undefined,
    connect: () => connectToCluster(flags),
  };
}
