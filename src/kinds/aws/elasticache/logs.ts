import type { LogDeliveryConfigurationRequest as Log, LogDeliveryConfiguration } from "@aws-sdk/client-elasticache";
import { canonical, differenceOf, type MemberRules } from "moorline";

export const logRules: MemberRules<Log[], object> = {
  matches: (declared, observed) => logChanges(declared, observed).length === 0,
};

export function logsOf(deliveries: LogDeliveryConfiguration[] = []): Log[] {
  return deliveries.filter(({ Status }) => Status !== "disabling").map((each) => ({ ...each, Enabled: true }));
}

/** A modify call leaves each log that it does not name, and takes nothing but the type of one that it turns off. */
export function logChanges(declared: Log[], observed: Log[] = []): Log[] {
  const wanted = enabledLogs(declared);
  const { added } = differenceOf(wanted, observed, (log) =>
    canonical([log.LogType, log.LogFormat, log.DestinationType, destinationOf(log)]),
  );
  const { removed } = differenceOf(wanted, observed, ({ LogType }) => LogType);
  return [...added, ...removed.map(({ LogType }) => ({ LogType, Enabled: false }))];
}

export function enabledLogs(logs: Log[] = []): Log[] {
  return logs.filter(({ Enabled }) => Enabled !== false);
}

function destinationOf({ DestinationType, DestinationDetails: details }: Log): string | undefined {
  return DestinationType === "kinesis-firehose"
    ? details?.KinesisFirehoseDetails?.DeliveryStream
    : details?.CloudWatchLogsDetails?.LogGroup;
}
