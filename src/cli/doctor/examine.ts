import { serviceOf } from "../../dialects/ack/names.ts";
import type { Kind } from "../../engine/kind.ts";
import type { KubeClient } from "../../kube/client.ts";
import { systemClock } from "../../support/clock.ts";
import { ensure } from "../../support/memo.ts";
import { messageOf } from "../../support/text.ts";
import type { DoctorFlags } from "../doctor.ts";
import { servedEntries } from "../kind-flags.ts";
import { type ClusterConnection, connectToCluster } from "../setup.ts";
import { checkAccess } from "./access.ts";
import { checkAck, type Served } from "./ack.ts";
import { checkCredentials } from "./credentials.ts";
import { checkDefinition } from "./definitions.ts";
import { type Duties, dutiesOf } from "./duties.ts";
import { type Finding, lineOf } from "./finding.ts";
import { purposesOf } from "./needs.ts";
import { checkUnquoted } from "./unquoted.ts";

/** Prints each finding as it is made. */
export async function examine(flags: DoctorFlags): Promise<void> {
  const passing = flags.strict ? ["ok"] : ["ok", "warn"];
  for await (const finding of findingsOf(flags)) {
    process.stdout.write(`${lineOf(finding)}\n`);
    if (!passing.includes(finding.result)) process.exitCode = 1;
  }
}

async function* findingsOf(flags: DoctorFlags): AsyncGenerator<Finding> {
  const kinds = servedEntries(flags).flatMap(({ kind, cloud }) => (cloud === "aws" ? [kind] : []));
  yield* await checkCredentials(flags);
  let cluster: ClusterConnection;
  try {
    cluster = await connectToCluster(flags);
  } catch (error) {
    yield { result: "fail", check: "cluster", text: messageOf(error) };
    yield { result: "unknown", check: "access, crd, quoting, ack", text: "Cannot check without the cluster" };
    return;
  }
  yield { result: "ok", check: "cluster", text: `The API server answers; the cluster's name is ${cluster.name}` };
  const duties = dutiesOf(flags, kinds, cluster.namespace);
  for (const purpose of purposesOf(duties)) yield* await checkAccess(cluster.client, purpose, flags.serviceAccount);
  yield* checkKinds(cluster.client, duties);
}

/** ACK is a rival only for kinds that are served, or may be. */
async function* checkKinds(client: KubeClient, { kinds, namespaces }: Duties): AsyncGenerator<Finding> {
  const served = new Map<string, Served>();
  const named = namespaces.filter((namespace) => namespace !== undefined);
  const servedOf = (kind: Kind): Served =>
    ensure(served, kind.group, () => ({ service: serviceOf(kind), kinds: [], namespaces: named }));
  for (const kind of kinds) {
    const { state, findings } = await checkDefinition(client, kind);
    yield* findings;
    yield* await checkUnquoted(client, kind, state, namespaces);
    if (state !== "foreign" && state !== "missing") servedOf(kind).kinds.push(kind.kind);
  }
  yield* await checkAck(client, [...served.values()], systemClock.now());
}
