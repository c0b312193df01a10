/* All EC2 resources are named, described, found and tagged alike. A `ResourceType` has what differs between them. */
import type { EC2, Filter, Tag, ResourceType as TaggedType } from "@aws-sdk/client-ec2";
import type { Aws, AwsObservedState, IdData, Listed, OperationName, ResourceData } from "moorline";
import { ackName, arnIn, collect, firstWhere, fromTagList, OWNER_TAG, paginate, quote, Terminal } from "moorline";
import { hasOwner, taggingOf } from "./tags.ts";

/** Every EC2 resource is named by the one id that AWS assigns. */
export type Id = { id: string };

export type Described = { Tags?: Tag[]; OwnerId?: string };
export type Filters = Record<string, string | string[]>;
type Mapped<Spec, Status> = Partial<AwsObservedState<NoInfer<Spec>, NoInfer<Status>>>;

interface Facts<Item> {
  /** The type's name in tag specifications and ARNs. */
  type: TaggedType;
  /** What ids start with, before the hyphen. */
  prefix: string;
  /** The member that holds the id. */
  id: keyof Item & string;
  /** By default ACK's spelling of `id`. */
  adoptionKey?: string;
  /** As with `describeVpcs`, the request takes ids in the plural of `id`, and the reply's list is named like the call. */
  describe: OperationName<EC2> & `describe${string}`;
  /** The reply's list, if it is not named like the call. */
  at?: string;
  /** The member that holds the resources, where the reply lists them in groups. */
  groupedAs?: string;
  /** The request's member for filters, if not `Filters`. */
  filtersAs?: "Filter";
  /** Some types are still described for a while after their deletion. */
  isGone?(item: Item): boolean;
  /** Names who made and manages the resource, if that is AWS. */
  managedBy?(item: Item, aws: Aws<EC2>): Promise<string | undefined> | string | undefined;
}

export class ResourceType<Item extends Described> {
  constructor(private readonly facts: Facts<Item>) {}

  /** The members of a kind's data that identify, find, list and tag its resources. */
  get data(): Pick<ResourceData<EC2, object, Item, Id>, "list" | "tags"> & { id: IdData<EC2, object, Item, Id> } {
    return { id: this.identity, list: (aws) => this.list(aws), tags: taggingOf(this.facts.type) };
  }

  get identity(): IdData<EC2, object, Item, Id> {
    const { id: assigned, prefix } = this.facts;
    return {
      assigned,
      storedAs: "id",
      parse(id) {
        if (new RegExp(`^${prefix}-[0-9a-f]+$`).test(id)) return id;
        throw new Terminal(`${quote(id)} is not an id of this kind. Write it as ${prefix}-0123456789abcdef0`);
      },
      find: async ({ client }, { owners }) => {
        // In a filter `*` matches any text, but in an owner it stands only for a cluster's name.
        const matches = await this.all(client, { [`tag:${OWNER_TAG}`]: owners });
        return { ids: matches.filter((item) => hasOwner(item, owners)).map((item) => this.idOf(item)), unreadable: [] };
      },
    };
  }

  /** A kind's `read`. Status takes its members from the item by name. `map` gives the spec, and whatever else differs. */
  reader<Spec, Status>(
    map: (item: Item, aws: Aws<EC2>, id: Id) => Mapped<Spec, Status> | Promise<Mapped<Spec, Status>>,
  ): (aws: Aws<EC2>, id: Id) => Promise<AwsObservedState<Spec, Status> | undefined> {
    return async (aws, id) => {
      const item = await this.one(aws.client, id);
      if (item === undefined) return undefined;
      const { spec = {}, status = {}, ...rest } = await map(item, aws, id);
      return {
        ...rest,
        arn: this.arnOf(aws, item),
        tags: fromTagList(item.Tags),
        spec,
        status: { ...item, ...status },
      };
    };
  }

  /** An id that names nothing gives `undefined` or the type's not-found error, depending on the type. */
  one(client: EC2, { id }: Id): Promise<Item | undefined> {
    return firstWhere(this.describe(client, [id]), (item) => item[this.facts.id] === id && !this.facts.isGone?.(item));
  }

  /** All resources that pass the filters, and are not gone. */
  async all(client: EC2, filters?: Filters): Promise<Item[]> {
    const items = await collect(this.describe(client, undefined, filters && filtersOf(filters)));
    return items.filter((item) => !this.facts.isGone?.(item));
  }

  idOf(item: Item): Id {
    if (!item[this.facts.id]) throw new Error("EC2's reply has no id");
    return { id: String(item[this.facts.id]) };
  }

  arnOf(aws: Aws<EC2>, item: Item): string {
    return arnIn({ ...aws, account: item.OwnerId ?? aws.account }, "ec2", `${this.facts.type}/${item[this.facts.id]}`);
  }

  /** The operations differ only in names, so all are typed as that for VPCs. */
  private async *describe(client: EC2, ids?: string[], filters?: Filter[]): AsyncIterable<Item> {
    const { id, describe, filtersAs = "Filters", at = describe.replace("describe", ""), groupedAs } = this.facts;
    const request = { [`${id}s`]: ids, [filtersAs]: filters };
    for await (const entry of paginate(client, describe as "describeVpcs", request, at as "Vpcs"))
      yield* groupedAs ? ((entry as Record<string, Item[]>)[groupedAs] ?? []) : [entry as Item];
  }

  private async *list(aws: Aws<EC2>): AsyncIterable<Listed> {
    const { id, adoptionKey = ackName(id), managedBy } = this.facts;
    for (const item of await this.all(aws.client)) {
      const sharer = item.OwnerId && item.OwnerId !== aws.account ? `Account ${item.OwnerId}` : undefined;
      yield { fields: { [adoptionKey]: String(item[id] ?? "") }, managedBy: sharer ?? (await managedBy?.(item, aws)) };
    }
  }
}

export function filtersOf(filters: Filters): Filter[] {
  return Object.entries(filters).map(([Name, values]) => ({ Name, Values: [values].flat() }));
}
