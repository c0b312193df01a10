import type { AddPrefixListEntry, CreateManagedPrefixListRequest, EC2, ManagedPrefixList } from "@aws-sdk/client-ec2";
import type { Aws, AwsChange, ObservedState } from "moorline";
import { canonicalCidr, differenceOf, listAll, SECOND, Terminal, Unavailable, unlessEmpty } from "moorline";
import { type Id, ResourceType } from "./resource-type.ts";
import { ec2 } from "./service.ts";

type Spec = CreateManagedPrefixListRequest;

const ENTRIES_PER_CALL = 100;

const LISTS = new ResourceType<ManagedPrefixList>({
  type: "prefix-list",
  prefix: "pl",
  id: "PrefixListId",
  adoptionKey: "id",
  describe: "describeManagedPrefixLists",
  at: "PrefixLists",
  isGone: ({ State }) => State === "delete-complete",
  managedBy: ({ IpamPrefixListResolverSyncEnabled }) => (IpamPrefixListResolverSyncEnabled ? "IPAM" : undefined),
});

export default ec2.resource<Spec, ManagedPrefixList, "id">("ManagedPrefixList", {
  description: "A set of CIDR blocks that security groups and route tables can refer to.",
  ...LISTS.data,
  // The list's state shows a change in progress, and each step of an edit waits this long for the one before.
  lag: 10 * SECOND,
  errors: { absent: ["InvalidPrefixListID.NotFound"], terminal: ["PrefixListMaxEntriesExceeded"] },
  fields: {
    Entries: { unordered: true, members: { Cidr: { normalize: canonicalCidr } } },
    PrefixListName: { name: "name" },
  },

  create: {
    op: "createManagedPrefixList",
    at: "PrefixList",
    token: "ClientToken",
    input: ({ Entries }) => ({ Entries: firstBatch(Entries) }),
  },
  read: LISTS.reader(async (list, { client }, { id }) => ({
    spec: {
      ...list,
      Entries: (await listAll(
        client,
        "getManagedPrefixListEntries",
        { PrefixListId: id },
        "Entries",
      )) as Spec["Entries"],
    },
    ...stateOf(list),
  })),
  update: [
    { op: "modifyManagedPrefixList", fields: ["PrefixListName"], blocks: true },
    { fields: ["Entries"], blocks: true, write: writeEntries },
    { op: "modifyManagedPrefixList", fields: ["MaxEntries"], blocks: true },
  ],
  delete: "deleteManagedPrefixList",
});

/** A list whose change has failed works as before, and takes another change. */
function stateOf({
  State = "create-complete",
  StateMessage,
}: ManagedPrefixList): Pick<ObservedState, "state" | "note"> {
  if (State.endsWith("-complete")) return { state: "ready" };
  const note = [`The prefix list is ${State}`, StateMessage].filter(Boolean).join(": ");
  if (State.endsWith("-failed")) return { state: State === "create-failed" ? "failed" : "ready", note };
  return { state: State === "delete-in-progress" ? "deleting" : "busy", note };
}

/** One call changes the size or a batch of entries, and the list then takes no other for a while. */
async function writeEntries({ client }: Aws<EC2>, id: Id, { whole, observed }: AwsChange<Spec>): Promise<void> {
  const { MaxEntries = 0, Entries = [] } = whole;
  if (Entries.length > MaxEntries) throw new Terminal("spec.entries has more items than spec.maxEntries allows");
  if (Entries.length > (observed.MaxEntries ?? 0)) {
    await client.modifyManagedPrefixList({ PrefixListId: id.id, MaxEntries });
    throw new Unavailable("The prefix list is growing, and its entries follow", "ChangeInSteps");
  }
  const { added } = differenceOf(Entries, observed.Entries, (entry) => [cidrOf(entry), entry.Description ?? ""]);
  const { removed } = differenceOf(Entries, observed.Entries, cidrOf);
  await client.modifyManagedPrefixList({
    PrefixListId: id.id,
    CurrentVersion: (await LISTS.one(client, id))?.Version,
    AddEntries: firstBatch(added),
    RemoveEntries: firstBatch(removed.map(({ Cidr }) => ({ Cidr }))),
  });
  if (Math.max(added.length, removed.length) > ENTRIES_PER_CALL)
    throw new Unavailable(
      `The prefix list takes ${ENTRIES_PER_CALL} entries at a time, and more follow`,
      "ChangeInSteps",
    );
}

function cidrOf({ Cidr = "" }: AddPrefixListEntry): string {
  return canonicalCidr(Cidr);
}

function firstBatch<Entry>(entries: Entry[] = []): Entry[] | undefined {
  return unlessEmpty(entries.slice(0, ENTRIES_PER_CALL));
}
