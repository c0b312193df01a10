import { InvalidArgumentError, Option } from "commander";
import { isSegment, parseId } from "../../clouds/azure/id.ts";
import type { KindInfo } from "../../registry/kind-info.ts";
import { oneOf, parseNamespace } from "../../util/parse.ts";
import { type AwsFlags, awsOptions, type PolicyFlags, pluginOption, policyOptions } from "../flags/common.ts";
import { type KindFlags, kindOptions, parseKinds } from "../flags/kinds.ts";
import { booleanOption, listOption, parsePair, repeatedOption } from "../flags/values.ts";

/** The policy flags of `run` that decide which tags and resources belong in an imported manifest. */
const POLICY_FLAGS = ["resourceTags", "ignoreTagPrefixes", "takeOverFrom"] as const;

export interface ImportFlags
  extends KindFlags,
    AwsFlags,
    Pick<PolicyFlags, (typeof POLICY_FLAGS)[number] | "deletionPolicy"> {
  kinds: KindInfo[][];
  name: string[];
  tag: [string, string][];
  awsTypes: string[];
  resourceGroup: string[];
  id: string[];
  includeAck: boolean;
  namespace?: string;
  outputDir?: string;
}

export function importOptions(): Option[] {
  const policy = policyOptions().filter((option) => POLICY_FLAGS.some((name) => name === option.attributeName()));
  return [
    ...kindOptions(),
    listOption("--kinds <kinds>", "only these kinds, each as Queue or sqs/Queue", parseKinds, [], "every kind"),
    listOption(
      "--aws-types <types>",
      "CloudFormation types, such as AWS::Logs::LogGroup, each as an AwsResource",
      String,
    ),
    repeatedOption(
      "--name <pattern>",
      "only resources with one of these names or ids, in any case; * and ? are wildcards",
      String,
    ),
    repeatedOption("--tag <key=value>", "only resources that have all of these tags", parsePair),
    repeatedOption("--resource-group <name>", "an Azure resource group, with all that it holds", parseGroup),
    repeatedOption("--id <arm-id>", "an Azure resource, with all that it holds", parseArmId),
    booleanOption("--include-ack", "also resources that have ACK's tags", false),
    new Option("-n, --namespace <name>", "the objects' namespace; by default none is written").argParser(
      parseNamespace,
    ),
    new Option("--deletion-policy <policy>", "retain, or delete a resource with its object")
      .argParser(oneOf(["retain", "delete"]))
      .default("retain"),
    new Option("-o, --output-dir <folder>", "write one file an object there, and overwrite none"),
    pluginOption(),
    ...awsOptions(),
    ...policy,
  ];
}

function parseGroup(text: string): string {
  if (!isSegment(text)) throw new InvalidArgumentError("It must be a name. For an id, give --id.");
  return text;
}

function parseArmId(text: string): string {
  const id = text.replace(/\/$/, "");
  if (!parseId(id))
    throw new InvalidArgumentError("It must be an ARM id, such as /subscriptions/ID/resourceGroups/NAME.");
  return id;
}
