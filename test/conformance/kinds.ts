import type { ServiceKind } from "../../src/clouds/aws/definition.ts";
import { listKinds, loadKinds, serviceNames } from "../../src/registry/registry.ts";
import { isWanted } from "./backend.ts";
import { loadFixture } from "./load-fixture.ts";

/** `SHARD=0/2` takes every second service, from the first. */
const [shard, shards] = (process.env.SHARD ?? "0/1").split("/").map(Number);

/** AwsResource has tests of its own. */
export const ackKinds = listKinds(["aws"]).filter(({ service }) => service !== "cloudcontrol");

const wanted = ackKinds.filter(({ service, kind }) => isWanted(service, kind));
const inShard = wanted.filter(({ service }) => serviceNames(wanted).indexOf(service) % shards === shard);

/** The AWS kinds under test. No other is loaded, so that a run for one service starts quickly. */
export const kinds = (await loadKinds(inShard)).map(({ kind }) => kind as ServiceKind);

export const fixtures = new Map(await Promise.all(kinds.map(async (kind) => [kind, await loadFixture(kind)] as const)));

export const services = [...new Set(kinds.map(({ service }) => service))];

/** The operator also creates what the examples depend on. */
const served = [
  ...new Set([...services.map(({ name }) => name), ...[...fixtures.values()].flatMap((each) => each.services)]),
];

export const WORLD = { services: served };
