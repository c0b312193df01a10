import type { CreateStateMachineAliasInput, DescribeStateMachineAliasOutput, SFN } from "@aws-sdk/client-sfn";
import { type Aws, arnIn, goesWith, nameMatching, needed, parseArn, quote, resourceIn, Terminal } from "moorline";
import { sfn } from "./service.ts";

type Id = Record<"stateMachineName" | "name", string>;

/** A number in the place of the name is a version. */
const ALIAS = /^stateMachine:(?<stateMachineName>[^:/]+):(?<name>(?!\d+$)[^:/]+)$/;
const VERSION = /^stateMachine:([^:/]+):\d+$/;

export default sfn.resource<CreateStateMachineAliasInput, DescribeStateMachineAliasOutput, keyof Id>(
  "StateMachineAlias",
  {
    description: "A name that routes executions to one or two versions of an AWS Step Functions state machine.",
    id: {
      fromSpec(aws, { name, routingConfiguration: [route] = [] }) {
        if (!name || !route?.stateMachineVersionArn) return undefined;
        return { stateMachineName: machineOf(aws, route.stateMachineVersionArn), name };
      },
      fromStatus: ({ arn = "" }) => idIn(parseArn(arn)?.resource ?? ""),
      fromAdoption: (aws, { arn }) => idOf(aws, needed(arn, "arn")),
    },
    arn: "stateMachine:{stateMachineName}:{name}",
    address: (_aws, _id, stateMachineAliasArn) => ({ stateMachineAliasArn }),
    createIsUpsert: true,
    modelOnly: true,
    fields: {
      description: { default: "" },
      routingConfiguration: {
        unordered: true,
        members: { stateMachineVersionArn: { dependsOn: goesWith("sfn", "StateMachine", nameMatching(VERSION)) } },
      },
    },

    create: { op: "createStateMachineAlias", uid: "creationDate" },
    read: { op: "describeStateMachineAlias", uid: "creationDate" },
    update: [{ op: "updateStateMachineAlias", fields: ["description", "routingConfiguration"] }],
    delete: "deleteStateMachineAlias",
    list: {
      op: "listStateMachineAliases",
      at: "stateMachineAliases",
      id: "stateMachineAliasArn",
      within: { op: "listStateMachines", at: "stateMachines", name: "stateMachineArn", as: "stateMachineArn" },
    },
    parent: { nameOf: (aws, { stateMachineName }) => arnIn(aws, "states", `stateMachine:${stateMachineName}`) },
  },
);

function machineOf(aws: Aws<SFN>, versionArn: string): string {
  const name = VERSION.exec(resourceIn(aws, "states", versionArn))?.[1];
  if (name) return name;
  throw new Terminal(`${quote(versionArn)} is not the ARN of a version. End it in :stateMachine:NAME:NUMBER`);
}

function idIn(resource: string): Id | undefined {
  const { stateMachineName, name } = ALIAS.exec(resource)?.groups ?? {};
  return stateMachineName && name ? { stateMachineName, name } : undefined;
}

function idOf(aws: Aws<SFN>, arn: string): Id {
  const id = idIn(resourceIn(aws, "states", arn));
  if (id) return id;
  throw new Terminal(`${quote(arn)} is not the ARN of an alias. End it in :stateMachine:NAME:ALIAS`);
}
