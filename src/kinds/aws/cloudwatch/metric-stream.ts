import type { GetMetricStreamOutput, PutMetricStreamInput } from "@aws-sdk/client-cloudwatch";
import { type AwsChange, isEmpty, unlessEmpty } from "moorline";
import { cloudwatch } from "./service.ts";

const LISTS = ["ExcludeFilters", "IncludeFilters", "StatisticsConfigurations"] as const;

export default cloudwatch.resource<PutMetricStreamInput, GetMetricStreamOutput, "Name">("MetricStream", {
  description: "A stream that sends CloudWatch metrics to a Firehose delivery stream.",
  id: { key: "Name", aroundNameInArn: /^metric-stream\// },
  arn: "metric-stream/{Name}",
  createIsUpsert: true,
  modelOnly: true,
  partialItems: true,
  fields: {
    // With no filter, a stream exports every metric of the account.
    IncludeFilters: { protects: (_live, { excludeFilters }) => isEmpty(excludeFilters) },
    ExcludeFilters: { protects: (_live, { includeFilters }) => isEmpty(includeFilters) },
    IncludeLinkedAccountsMetrics: { default: false },
    RoleArn: { namesPrincipal: true },
  },

  create: { op: "putMetricStream", omitEmpty: [...LISTS] },
  read: { op: "getMetricStream", uid: "CreationDate", state: { at: "State", ready: ["running", "stopped"] } },
  update: [
    {
      op: "putMetricStream",
      fields: [...LISTS, "FirehoseArn", "IncludeLinkedAccountsMetrics", "OutputFormat", "RoleArn"],
      send: "all",
      omitEmpty: [...LISTS],
      input: filtersInput,
    },
  ],
  delete: "deleteMetricStream",
  list: { op: "listMetricStreams", at: "Entries" },
});

/** A stream has one sort of filter, so a declared list replaces a live one of the other sort. */
function filtersInput({ declared }: AwsChange<PutMetricStreamInput>): object {
  const [IncludeFilters, ExcludeFilters] = [declared.IncludeFilters, declared.ExcludeFilters].map(unlessEmpty);
  return IncludeFilters || ExcludeFilters ? { IncludeFilters, ExcludeFilters } : {};
}
