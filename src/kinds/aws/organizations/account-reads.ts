import type { Account, CreateAccountRequest, CreateAccountStatus, Organizations } from "@aws-sdk/client-organizations";
import type { Aws, AwsObservedState, OwnerQuery, Scanner } from "moorline";
import { findByOwner, fromTagList, listAll, parseArn, Unavailable, unless } from "moorline";

type Id = { AccountId: string };
type Observed = AwsObservedState<CreateAccountRequest, CreateAccountStatus, Id>;

const STATES = { ACTIVE: "ready", SUSPENDED: "failed", PENDING_CLOSURE: "deleting" } as const;

/** The older member `Status` calls a closed account suspended. */
function stateOf({ State, Status }: Account): string | undefined {
  return State ?? (Status === "SUSPENDED" ? "CLOSED" : Status);
}

export function isOpen(account: Account): boolean {
  return stateOf(account) !== "CLOSED" && stateOf(account) !== "PENDING_CLOSURE";
}

export function isRequest(id: string): boolean {
  return id.startsWith("car-");
}

/** The id may be that of the request which creates the account. */
export async function readAccount(aws: Aws<Organizations>, { AccountId }: Id): Promise<Observed | undefined> {
  if (isRequest(AccountId)) return readRequest(aws, AccountId);
  const { Account: account = {} } = await aws.client.describeAccount({ AccountId });
  const { Arn, Email, Name, JoinedMethod, JoinedTimestamp } = account;
  const State = stateOf(account);
  if (State === "CLOSED") return undefined;
  return {
    id: { AccountId },
    arn: Arn,
    spec: { AccountName: Name, Email },
    status: {
      AccountId,
      State: State as CreateAccountStatus["State"],
      CompletedTimestamp: JoinedMethod === "CREATED" ? JoinedTimestamp : undefined,
    },
    state: STATES[State as keyof typeof STATES] ?? "busy",
    note: State === "ACTIVE" ? undefined : `The account is ${State}`,
    undeletable:
      parseArn(Arn ?? "")?.account === AccountId ? "Organizations cannot close its management account" : undefined,
  };
}

async function readRequest(aws: Aws<Organizations>, CreateAccountRequestId: string): Promise<Observed | undefined> {
  const { CreateAccountStatus: status = {} } = await aws.client.describeCreateAccountStatus({ CreateAccountRequestId });
  const { State, AccountId, FailureReason } = status;
  const created = State === "SUCCEEDED" && AccountId;
  if (created) return readAccount(aws, { AccountId: created });
  const cause = `AWS has not created the account (${FailureReason})`;
  const why = "the account does not exist yet";
  const observed = { arn: undefined, spec: {}, status, tags: {}, ignored: { AccountName: why, Email: why } };
  if (State !== "FAILED") return { ...observed, state: "busy", note: "AWS is creating the account" };
  const note = `${cause}, and is not asked again. Delete this object with the deletion policy retain, and create it anew`;
  return { ...observed, state: "failed", note, undeletable: cause };
}

/** An account has no tags and is not listed while it is being created, so finding none would prove nothing then. */
export async function findAccounts(
  { client }: Aws<Organizations>,
  query: OwnerQuery,
): Promise<{ ids: Id[]; unreadable: string[] }> {
  const scanner: Scanner = {
    kind: "Account",
    async list() {
      const requests = await listAll(
        client,
        "listCreateAccountStatus",
        { States: ["IN_PROGRESS"] },
        "CreateAccountStatuses",
      );
      if (requests.length > 0)
        throw new Unavailable("Waiting for an account that AWS is creating, which may be this one", "AwaitingResource");
      return (await listAll(client, "listAccounts", {}, "Accounts")).filter(isOpen).map(({ Id = "" }) => Id);
    },
    readTags: async (ResourceId) =>
      fromTagList(
        await unless(["TargetNotFoundException"], listAll(client, "listTagsForResource", { ResourceId }, "Tags")),
      ),
    isCandidate: async (AccountId) => isOpen((await client.describeAccount({ AccountId })).Account ?? {}),
  };
  const { ids, unreadable } = await findByOwner(client, scanner, query);
  return { ids: ids.map((AccountId) => ({ AccountId })), unreadable };
}
