import { Command, Option } from "commander";
import { DEFAULT_RESOURCE_TAGS } from "../../dialects/ack/system-tags.ts";
import { IF_EXISTS, type IfExists, POLICIES, type Policy } from "../../engine/policy.ts";
import { listKinds, serviceNames } from "../../registry/registry.ts";
import { MINUTE } from "../../util/clock.ts";
import type { StringMap } from "../../util/json.ts";
import { oneOf, parseDuration, wholeNumber } from "../../util/parse.ts";
import { splitList } from "../../util/text.ts";
import { type FeatureGates, GATE_NAMES, parseGate } from "./feature-gates.ts";
import {
  booleanOption,
  listOption,
  orAbsent,
  parseClusterName,
  parseEndpoint,
  parsePair,
  parseRegion,
  parseTagTemplate,
  parseTakeOver,
} from "./values.ts";

/** Declared only so that Commander accepts it: `loadPlugins` has already read it. */
export function pluginOption(): Option {
  return new Option("--plugin <file>", "also serve the kinds that this module exports; may be repeated");
}

export function withOptions(command: Command, options: Option[]): Command {
  for (const option of options) command.addOption(option);
  return command;
}

export interface ClusterFlags {
  kubeconfig?: string;
  context?: string;
  clusterName?: string;
}

export function clusterOptions(): Option[] {
  return [
    new Option("--kubeconfig <file>", "by default KUBECONFIG, the pod's service account, or ~/.kube/config"),
    new Option("--context <name>", "the kubeconfig's context; by default its current one"),
    new Option(
      "--cluster-name <name>",
      "names this cluster in claims and owner tags; by default the UID of kube-system",
    ).argParser(parseClusterName),
  ].map((option) => option.helpGroup("Cluster:"));
}

export interface AwsFlags {
  awsRegion?: string;
  awsEndpointUrl?: string;
  awsIdentityEndpointUrl?: string;
  allowUnsafeAwsEndpointUrls: boolean;
  awsEndpointUsePathStyle: boolean;
  /** In milliseconds. */
  httpClientTimeout: number;
  awsRateLimit: number;
  awsServiceRateLimit: [service: string, calls: number][];
  enableCarm: boolean;
  featureGates: Partial<FeatureGates>[];
}

export function awsOptions(): Option[] {
  return [
    new Option("--aws-region <region>", "for objects that name none")
      .env("AWS_REGION")
      .argParser(orAbsent(parseRegion)),
    new Option("--aws-endpoint-url <url>", "send AWS calls here").argParser(orAbsent(parseEndpoint)),
    new Option("--aws-identity-endpoint-url <url>", "send STS calls here; by default --aws-endpoint-url").argParser(
      orAbsent(parseEndpoint),
    ),
    booleanOption("--allow-unsafe-aws-endpoint-urls", "allow endpoints without TLS", false),
    booleanOption("--aws-endpoint-use-path-style", "put an S3 bucket's name in the path, not in the host", false),
    new Option(
      "--http-client-timeout <duration>",
      "how long an AWS request may take, such as 90s or 2m; 0 for no limit",
    )
      .argParser(parseDuration)
      .default(MINUTE, "60s"),
    new Option(
      "--aws-rate-limit <calls>",
      "the most calls a second to one service in one account and region; less where AWS has a quota, and after throttling",
    )
      .argParser(wholeNumber(1))
      .default(1000),
    listOption(
      "--aws-service-rate-limit <service=calls,...>",
      "the limit of one service, in place of that and of AWS's usual quotas",
      parseRateLimit,
    ),
    booleanOption("--enable-carm", "assume the role that the account map has for a Namespace's owner-account-id", true),
    listOption(
      "--feature-gates <name=boolean,...>",
      `any of ${GATE_NAMES.join(", ")}`,
      parseGate,
      [],
      "the first two on",
    ),
  ].map((option) => option.helpGroup("AWS:"));
}

function parseRateLimit(text: string): [service: string, calls: number] {
  const [service, calls] = parsePair(text);
  return [oneOf(serviceNames(listKinds(["aws"])))(service), wholeNumber(1)(calls)];
}

export interface PolicyFlags {
  reconcilePolicy: Policy;
  reconcilePolicyIfExists?: IfExists;
  deletionPolicy: "delete" | "retain";
  paused: boolean;
  lateInitialize: boolean;
  takeOverFrom?: string;
  enableCrossNamespace: boolean;
  resourceTags: StringMap[];
  ignoreTagPrefixes: string[];
}

export function policyOptions(): Option[] {
  const defaultTags = splitList(DEFAULT_RESOURCE_TAGS).map(parseTagTemplate);
  return [
    new Option("--reconcile-policy <policy>", "manage, detach-on-delete (never delete) or skip (only read)")
      .argParser(oneOf(POLICIES))
      .default("manage"),
    new Option(
      "--reconcile-policy-if-exists <policy>",
      `for a resource that is already there: ${IF_EXISTS.join(", ")}; by default refuse on AWS and manage on Azure`,
    ).argParser(oneOf(IF_EXISTS)),
    new Option("--deletion-policy <policy>", "delete or retain")
      .argParser(oneOf(["delete", "retain"]))
      .default("delete"),
    booleanOption("--paused", "make no cloud call at all", false),
    booleanOption("--late-initialize", "write values that the cloud generates to the spec", true),
    new Option(
      "--take-over-from <cluster>",
      "take resources that this other cluster owns, once each; CLUSTER#2 takes them again",
    ).argParser(orAbsent(parseTakeOver)),
    booleanOption("--enable-cross-namespace", "treat every Namespace as shared with all others", false),
    listOption(
      "--resource-tags <key=value,...>",
      "tags for every resource; values may hold placeholders",
      parseTagTemplate,
      defaultTags,
      DEFAULT_RESOURCE_TAGS,
    ),
    listOption("--ignore-tag-prefixes <prefixes>", "never remove tags whose keys start with one of these", String),
  ].map((option) => option.helpGroup("Policy:"));
}

/** The defaults, for a command that lacks some of these flags. */
export function defaultFlags(): AwsFlags & PolicyFlags {
  return withOptions(new Command(), [...awsOptions(), ...policyOptions()]).opts();
}
