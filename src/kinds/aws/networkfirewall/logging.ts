/* A firewall's logging. One call may add, remove or change only one destination, and none may change its type. */
import type { LogDestinationConfig, NetworkFirewall } from "@aws-sdk/client-network-firewall";
import { differenceOf } from "moorline";

type Id = Record<"FirewallName", string>;

export async function readLogging(client: NetworkFirewall, id: Id): Promise<LogDestinationConfig[]> {
  return (await client.describeLoggingConfiguration(id)).LoggingConfiguration?.LogDestinationConfigs ?? [];
}

export async function writeLogging(
  client: NetworkFirewall,
  id: Id,
  wanted: LogDestinationConfig[] = [],
): Promise<void> {
  for (const LogDestinationConfigs of stepsBetween(await readLogging(client, id), wanted))
    await client.updateLoggingConfiguration({ ...id, LoggingConfiguration: { LogDestinationConfigs } });
}

function* stepsBetween(live: LogDestinationConfig[], wanted: LogDestinationConfig[]): Iterable<LogDestinationConfig[]> {
  let present = live;
  for (const gone of differenceOf(wanted, live, (each) => [each.LogType, each.LogDestinationType]).removed) {
    present = present.filter((each) => each !== gone);
    yield present;
  }
  for (const next of differenceOf(wanted, live).added) {
    const index = present.findIndex(({ LogType }) => LogType === next.LogType);
    present = index < 0 ? [...present, next] : present.with(index, next);
    yield present;
  }
}

/** AWS deletes only a firewall that does not log. One that it refuses to delete for another reason gets its logging back. */
export async function withoutLogging(
  client: NetworkFirewall,
  id: Id,
  remove: () => Promise<unknown>,
): Promise<unknown> {
  const before = await readLogging(client, id);
  try {
    await writeLogging(client, id, []);
    return await remove();
  } catch (error) {
    await writeLogging(client, id, before);
    throw error;
  }
}
