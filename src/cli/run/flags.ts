import { Option } from "commander";
import type { ListenAddress } from "../../controller/endpoints.ts";
import type { KindInfo } from "../../registry/kind-info.ts";
import { oneOf, parseNamespace, wholeNumber } from "../../util/parse.ts";
import {
  type AwsFlags,
  awsOptions,
  type ClusterFlags,
  clusterOptions,
  type PolicyFlags,
  pluginOption,
  policyOptions,
} from "../flags/common.ts";
import { type KindFlags, type KindSetting, kindOptions, parseKindSetting, parseKinds } from "../flags/kinds.ts";
import { booleanOption, listOption, orAbsent, parseAddress, parseLeaseName } from "../flags/values.ts";

/** ACK's levels. The last three all mean fatal. */
const LOG_LEVELS = ["debug", "info", "warn", "error", "dpanic", "panic", "fatal"] as const;

export const DEFAULT_RESYNC_SECONDS = 3600;
export const DEFAULT_WORKERS = 16;
/** The default for services with a high rate limit, where fewer workers would idle on replies. */
export const BUSY_SERVICE_WORKERS = 64;
/** A batch holds no more objects than there are workers, each of which only waits for it. */
export const BATCHED_KIND_WORKERS = 500;

export interface RunFlags extends KindFlags, ClusterFlags, AwsFlags, PolicyFlags {
  watchNamespace: string[];
  watchSelectors?: string;
  reconcileResources: KindInfo[][];
  reconcileResourceResyncSeconds: KindSetting[];
  reconcileResourceMaxConcurrentSyncs: KindSetting[];
  enableFieldExportReconciler: boolean;
  leaderElectionNamespace?: string;
  leaderElectionId: string;
  enableDevelopmentLogging: boolean;
  enableWebhookServer: boolean;
  webhookServerAddr?: string;
  reconcileDefaultResyncSeconds?: number;
  reconcileDefaultMaxConcurrentSyncs?: number;
  enableLeaderElection: boolean;
  healthzAddr: ListenAddress | false;
  metricsAddr: ListenAddress | false;
  logLevel: (typeof LOG_LEVELS)[number];
}

export function runOptions(): Option[] {
  return [...workOptions(), ...clusterOptions(), ...awsOptions(), ...policyOptions(), ...processOptions()];
}

function workOptions(): Option[] {
  return [
    ...kindOptions(),
    pluginOption(),
    listOption("--watch-namespace <names>", "serve only these namespaces", parseNamespace, [], "every namespace"),
    new Option("--watch-selectors <selector>", "serve only objects with these labels, written as for kubectl -l"),
    listOption(
      "--reconcile-resources <kinds>",
      "serve only these kinds, each as Queue or sqs/Queue",
      parseKinds,
      [],
      "every kind",
    ),
    booleanOption("--enable-field-export-reconciler", "serve FieldExports", true),
    new Option(
      "--reconcile-default-resync-seconds <seconds>",
      `how often each object is read again; by default, or with 0, ${DEFAULT_RESYNC_SECONDS}`,
    ).argParser(wholeNumber(0)),
    new Option(
      "--reconcile-default-max-concurrent-syncs <count>",
      `workers for each kind, account and region; by default ${BATCHED_KIND_WORKERS} for a kind that batches its calls, ${BUSY_SERVICE_WORKERS} for an AWS kind with unique names and no known low rate limit, otherwise ${DEFAULT_WORKERS}`,
    ).argParser(wholeNumber(1)),
    listOption("--reconcile-resource-resync-seconds <kind=seconds>", "the resync period of one kind", parseKindSetting),
    listOption("--reconcile-resource-max-concurrent-syncs <kind=count>", "the workers of one kind", parseKindSetting),
  ].map((option) => option.helpGroup("Work:"));
}

function processOptions(): Option[] {
  const address = (flag: string, paths: string, fallback: string): Option =>
    new Option(`${flag} <host:port>`, `serves ${paths}; 0 for none`)
      .argParser(parseAddress)
      .default(parseAddress(fallback), fallback);
  return [
    booleanOption("--enable-leader-election", "work only while holding the Lease", true),
    new Option(
      "--leader-election-namespace <name>",
      "where the Lease is; by default the pod's or the context's namespace",
    ).argParser(orAbsent(parseNamespace)),
    new Option("--leader-election-id <name>", "the Lease's name; each shard needs its own")
      .argParser(parseLeaseName)
      .default("moorline"),
    address("--healthz-addr", "/healthz and /readyz", "0.0.0.0:8081"),
    address("--metrics-addr", "/metrics", "0.0.0.0:8080"),
    new Option("--log-level <level>", "debug, info, warn or error").argParser(oneOf(LOG_LEVELS)).default("info"),
    booleanOption("--enable-development-logging", "log plain lines in place of JSON", false),
    booleanOption("--enable-webhook-server", "accepted for ACK's sake; no webhook is needed", false),
    new Option("--webhook-server-addr <host:port>", "likewise"),
  ].map((option) => option.helpGroup("Process:"));
}
