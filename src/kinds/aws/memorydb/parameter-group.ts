import type {
  CreateParameterGroupRequest,
  MemoryDB,
  Parameter,
  ParameterGroup,
  ParameterNameValue,
} from "@aws-sdk/client-memorydb";
import { type Aws, type AwsChange, differenceOf, ignoreCase, inBatches, listAll, unless } from "moorline";
import { lowerCase } from "./rules.ts";
import { memorydb } from "./service.ts";

interface Spec extends CreateParameterGroupRequest {
  /** The parameters that differ from the family's defaults. One without a value has its default. */
  ParameterNameValues?: ParameterNameValue[];
}

interface Status extends ParameterGroup {
  /** All parameters of the group, with their values. */
  Parameters?: Parameter[];
}

type Id = { ParameterGroupName: string };

const NOT_FOUND = ["ParameterGroupNotFoundFault"];
const MAX_IN_A_CALL = 20;

export default memorydb.resource<Spec, Status, "ParameterGroupName">("ParameterGroup", {
  description: "Settings of the engine, for the MemoryDB clusters that name the group.",
  id: { key: "ParameterGroupName", parse: ignoreCase },
  arn: "parametergroup/{ParameterGroupName}",
  errors: { absent: NOT_FOUND },
  fields: { Family: lowerCase, ParameterGroupName: lowerCase, ParameterNameValues: { unordered: true } },

  create: "createParameterGroup",
  read: {
    op: "describeParameterGroups",
    at: "ParameterGroups",
    async map({ Family }, { client }, id) {
      const Parameters = await listAll(client, "describeParameters", id, "Parameters");
      const overrides = await withoutDefaults(client, Family, Parameters.map(toNameValue));
      return { spec: { ParameterNameValues: overrides }, status: { Parameters } };
    },
  },
  resolveNames: async ({ client }, { Family, ParameterNameValues: declared }) =>
    declared?.length ? { ParameterNameValues: await withoutDefaults(client, Family, declared) } : {},
  update: [{ fields: ["ParameterNameValues"], write: writeParameters }],
  delete: "deleteParameterGroup",
  list: { op: "describeParameterGroups", at: "ParameterGroups", id: "Name", managedBy: { AWS: /^default\./ } },
});

function toNameValue({ Name, Value }: Parameter): ParameterNameValue {
  return { ParameterName: Name, ParameterValue: Value };
}

/** No read says which values are the user's, so they are those that differ from the family's default group. */
async function withoutDefaults(
  client: MemoryDB,
  family = "",
  values: ParameterNameValue[],
): Promise<ParameterNameValue[]> {
  const id = { ParameterGroupName: `default.${family.toLowerCase().replaceAll("_", "-")}` };
  const defaults = (await unless(NOT_FOUND, listAll(client, "describeParameters", id, "Parameters"))) ?? [];
  const valued = values.filter(({ ParameterValue }) => ParameterValue);
  return differenceOf(valued, defaults.map(toNameValue)).added;
}

async function writeParameters({ client }: Aws<MemoryDB>, id: Id, change: AwsChange<Spec>): Promise<void> {
  const [wanted, present] = [change.whole.ParameterNameValues, change.observed.ParameterNameValues];
  for (const ParameterNameValues of inBatches(differenceOf(wanted, present).added, MAX_IN_A_CALL))
    await client.updateParameterGroup({ ...id, ParameterNameValues });
  const { removed } = differenceOf(wanted, present, ({ ParameterName }) => ParameterName);
  const names = removed.flatMap(({ ParameterName }) => ParameterName ?? []);
  for (const ParameterNames of inBatches(names, MAX_IN_A_CALL))
    await client.resetParameterGroup({ ...id, AllParameters: false, ParameterNames });
}
