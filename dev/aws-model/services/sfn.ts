import type { CreateStateMachineAliasInput } from "@aws-sdk/client-sfn";
import type { ServiceDescription } from "../description.ts";

export default {
  errors: { absent: "ResourceNotFound" },
  resources: {
    StateMachineAlias: {
      key: ["stateMachineArn", "name"],
      generated: { stateMachineAliasArn: "arn:stateMachine:{id}", creationDate: "{now}" },
      // An alias belongs to the state machine of its versions.
      store({ name, routingConfiguration }: CreateStateMachineAliasInput) {
        const stateMachineArn = routingConfiguration?.[0]?.stateMachineVersionArn?.replace(/:\d+$/, "");
        return { stateMachineArn, stateMachineAliasArn: `${stateMachineArn}:${name}` };
      },
    },
  },
} satisfies ServiceDescription;
