import { Command, Option } from "commander";
import { type ClusterFlags, clusterOptions, pluginOption, servicesOption, withOptions } from "./flags.ts";
import { parseNamespace } from "./values.ts";

export interface StatusFlags extends ClusterFlags {
  services: string[];
  namespace?: string;
  selector?: string;
}

export function statusCommand(): Command {
  const command = new Command("status").description(
    "Show the cluster's objects as a tree of their references, and the root causes of what is not ready",
  );
  return withOptions(command, [
    new Option("-n, --namespace <name>", "only this namespace, and what its objects refer to").argParser(
      parseNamespace,
    ),
    new Option("-l, --selector <selector>", "only objects with these labels, and what they refer to"),
    ...[servicesOption(), pluginOption(), ...clusterOptions()],
  ]).action(async (flags: StatusFlags) => (await import("./run-status.ts")).runStatus(flags));
}
