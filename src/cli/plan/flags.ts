import { Option } from "commander";
import { oneOf, parseNamespace } from "../../util/parse.ts";
import {
  type AwsFlags,
  awsOptions,
  type ClusterFlags,
  clusterOptions,
  type PolicyFlags,
  pluginOption,
  policyOptions,
} from "../flags/common.ts";
import { type KindFlags, kindOptions } from "../flags/kinds.ts";
import { booleanOption, repeatedOption } from "../flags/values.ts";

const FORMATS = ["text", "markdown", "json"] as const;

export interface PlanFlags extends KindFlags, ClusterFlags, AwsFlags, PolicyFlags {
  filename: string[];
  output: (typeof FORMATS)[number];
  namespace?: string;
  prune: boolean;
  selector?: string;
  cluster: boolean;
}

export function planOptions(): Option[] {
  return [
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
    ...kindOptions(),
    pluginOption(),
    ...clusterOptions(),
    ...awsOptions(),
    ...policyOptions(),
  ];
}
