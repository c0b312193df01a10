import type { PutMetricStreamInput } from "@aws-sdk/client-cloudwatch";
import { Refusal, type ServiceDescription } from "../description.ts";

export default {
  arnService: "cloudwatch",
  resources: {
    MetricStream: {
      key: ["Name"],
      generated: { Arn: "arn:metric-stream/{Name}", CreationDate: "{now}" },
      defaults: { State: "running", IncludeLinkedAccountsMetrics: false },
      operations: { PutMetricStream: { verb: "put", replaces: true } },
      store({ IncludeFilters, ExcludeFilters }: PutMetricStreamInput) {
        if (IncludeFilters && ExcludeFilters)
          throw new Refusal(
            "InvalidParameterCombinationException",
            "IncludeFilters and ExcludeFilters cannot both be present",
          );
        return undefined;
      },
    },
  },
} satisfies ServiceDescription;
