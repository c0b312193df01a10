import { Command, Option } from "commander";
import {
  type AwsFlags,
  awsOptions,
  type ClusterFlags,
  clusterOptions,
  type PolicyFlags,
  pluginOption,
  policyOptions,
  servicesOption,
  withOptions,
} from "./flags.ts";
import { processTerminal, type Terminal } from "./terminal.ts";
import { booleanOption, oneOf, parseNamespace, repeatedOption } from "./values.ts";

const FORMATS = ["text", "markdown", "json"] as const;

export interface PlanFlags extends ClusterFlags, AwsFlags, PolicyFlags {
  filename: string[];
  output: (typeof FORMATS)[number];
  namespace?: string;
  prune: boolean;
  selector?: string;
  cluster: boolean;
  services: string[];
}

export function planCommand(terminal: Terminal = processTerminal()): Command {
  const command = new Command("plan").description(
    "Show what applying manifests would do in the cloud, and write nothing. Exits 0 for no changes, 2 for changes, 1 for an error or anything blocked",
  );
  return withOptions(command, [
    repeatedOption(
      "-f, --filename <path>",
      "a file, a folder with all below it, or - for standard input",
      String,
      "the cluster's objects",
    ),
    new Option("-o, --output <format>", FORMATS.join(", ")).argParser(oneOf(FORMATS)).default("text"),
    new Option(
      "-n, --namespace <name>",
      "for objects that name none, and the only one to prune or to plan without -f",
    ).argParser(parseNamespace),
    booleanOption("--prune", "also plan to delete the objects of --selector that the files lack", false),
    new Option("-l, --selector <selector>", "the labels of the objects to prune, or to plan without -f"),
    new Option("--no-cluster", "read no cluster, though a kubeconfig names one"),
    ...[servicesOption(), pluginOption(), ...clusterOptions(), ...awsOptions(), ...policyOptions()],
  ]).action(async (flags: PlanFlags) => {
    process.exitCode = await (await import("./plan/run.ts")).runPlan(flags, terminal);
  });
}
