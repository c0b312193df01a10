import { Option } from "commander";
import { parseNamespace } from "../../util/parse.ts";
import { type ClusterFlags, clusterOptions, pluginOption } from "../flags/common.ts";
import { type KindFlags, kindOptions } from "../flags/kinds.ts";

export interface StatusFlags extends KindFlags, ClusterFlags {
  namespace?: string;
  selector?: string;
}

export function statusOptions(): Option[] {
  return [
    new Option("-n, --namespace <name>", "only this namespace, and what its objects refer to").argParser(
      parseNamespace,
    ),
    new Option("-l, --selector <selector>", "only objects with these labels, and what they refer to"),
    ...kindOptions(),
    pluginOption(),
    ...clusterOptions(),
  ];
}
