import type { EC2, NetworkInterface } from "@aws-sdk/client-ec2";
import { CloudError } from "../../../../engine/errors.ts";
import { listSome } from "../../../../support/text.ts";
import { collect, eachItem } from "../../paging.ts";
import { filtersOf } from "./common.ts";

/** An address that a NAT gateway or a load balancer has is refused as if it were somebody else's. */
const IN_USE = ["DependencyViolation", "InvalidIPAddress.InUse", "AuthFailure"];

/** EC2 says that a resource has dependencies, but not which. This adds them to its refusal, if they can be read. */
export async function namingBlockers(call: Promise<unknown>, findBlockers: () => Promise<string[]>): Promise<void> {
  try {
    await call;
  } catch (error) {
    if (!(error instanceof CloudError && IN_USE.includes(error.facts.code))) throw error;
    const blockers = await findBlockers().catch(() => []);
    throw blockers.length > 0 ? new CloudError({ ...error.facts, remedy: removeFirst(blockers) }) : error;
  }
}

export function removeFirst(blockers: string[]): string {
  return `First delete or detach ${listSome(blockers.toSorted())}`;
}

export function interfacesWhere(client: EC2, filters: Record<string, string>): Promise<NetworkInterface[]> {
  return collect(
    eachItem(
      (NextToken) => client.describeNetworkInterfaces({ Filters: filtersOf(filters), NextToken }),
      (page) => [page.NetworkInterfaces, page.NextToken],
    ),
  );
}

/** A service says in the description what it made the interface for. */
export function nameOfInterface({ NetworkInterfaceId = "", Description }: NetworkInterface): string {
  return Description ? `${NetworkInterfaceId} (${Description})` : NetworkInterfaceId;
}
