import { InvalidArgumentError, Option } from "commander";
import type { ServiceAccount } from "../../offline/doctor/access.ts";
import { isNamespaceName } from "../../util/object.ts";
import {
  type AwsFlags,
  awsOptions,
  type ClusterFlags,
  clusterOptions,
  type PolicyFlags,
  pluginOption,
  policyOptions,
} from "../flags/common.ts";
import { booleanOption } from "../flags/values.ts";
import { type RunFlags, runOptions } from "../run/flags.ts";

/** The other flags of `run` that change what the operator needs. */
const SCOPE_FLAGS = [
  "services",
  "crdPattern",
  "watchNamespace",
  "reconcileResources",
  "enableFieldExportReconciler",
  "enableLeaderElection",
  "leaderElectionNamespace",
  "leaderElectionId",
] as const;

export interface DoctorFlags extends ClusterFlags, AwsFlags, PolicyFlags, Pick<RunFlags, (typeof SCOPE_FLAGS)[number]> {
  serviceAccount?: ServiceAccount;
  strict: boolean;
}

export function doctorOptions(): Option[] {
  return [
    new Option(
      "--service-account <namespace/name>",
      "review the access of this account; by default that of the current user",
    ).argParser(parseServiceAccount),
    booleanOption("--strict", "fail on warnings too, as before a move back to ACK or ASO", false),
    ...runOptions().filter((option) => SCOPE_FLAGS.some((name) => name === option.attributeName())),
    pluginOption(),
    ...clusterOptions(),
    ...awsOptions(),
    ...policyOptions(),
  ];
}

function parseServiceAccount(text: string): ServiceAccount {
  const [, namespace = "", name = ""] = /^(.+)\/([a-z0-9.-]+)$/.exec(text) ?? [];
  if (!isNamespaceName(namespace))
    throw new InvalidArgumentError("It must be NAMESPACE/NAME, such as ack-system/moorline.");
  return { namespace, name };
}
