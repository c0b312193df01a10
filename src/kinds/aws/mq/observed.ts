import type { CreateBrokerRequest, DescribeBrokerResponse } from "@aws-sdk/client-mq";
import { type AwsObservedState, filterEntries } from "moorline";

/** A change that awaits a reboot counts as made, or it would be sent again at every resync. */
export function observedOf(
  broker: DescribeBrokerResponse,
): Partial<AwsObservedState<CreateBrokerRequest, DescribeBrokerResponse>> {
  const { ActionsRequired = [], Configurations, Logs, Users = [] } = broker;
  const changes = {
    AuthenticationStrategy: broker.PendingAuthenticationStrategy,
    Configuration: Configurations?.Pending,
    EngineVersion: broker.PendingEngineVersion,
    HostInstanceType: broker.PendingHostInstanceType,
    LdapServerMetadata: broker.PendingLdapServerMetadata,
    Logs: Logs?.Pending && { ...Logs, ...Logs.Pending },
    SecurityGroups: broker.PendingSecurityGroups?.length ? broker.PendingSecurityGroups : undefined,
  };
  const pending = filterEntries(changes, (_name, value) => value !== undefined);
  const waits = Object.keys(pending).length > 0 || Users.some(({ PendingChange }) => PendingChange);
  const actions = ActionsRequired.map((each) => `${each.ActionRequiredCode}: ${each.ActionRequiredInfo}`).join("; ");
  const reboot =
    waits &&
    broker.BrokerState === "RUNNING" &&
    "Some changes take effect only when the broker is rebooted, or in its maintenance window";
  const note = actions || reboot;
  return { spec: { Configuration: Configurations?.Current, ...pending, Users: [] }, ...(note && { note }) };
}
