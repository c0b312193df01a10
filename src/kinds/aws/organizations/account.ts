import type { CreateAccountRequest, CreateAccountStatus } from "@aws-sdk/client-organizations";
import { flagOption, ignoreCase, isSet, paginate, toTagList, writeResult } from "moorline";
import { findAccounts, isOpen, isRequest, readAccount } from "./account-reads.ts";
import { organizations } from "./service.ts";

const CLOSE = "close-account";

export default organizations.resource<CreateAccountRequest, CreateAccountStatus, "AccountId">("Account", {
  description: "A member account of an organization.",
  id: {
    assigned: "AccountId",
    fromStatus: ({ status: { Id, AccountId = Id } }) => (AccountId ? { AccountId } : undefined),
    find: findAccounts,
  },
  lasting: true,
  fields: {
    AccountName: { name: "name" },
    Email: { normalize: ignoreCase },
    IamUserAccessToBilling: { writeOnly: "request-only" },
    RoleName: { writeOnly: "request-only" },
  },
  status: { Id: { name: "createAccountRequestID", issuedWith: true }, RequestedTimestamp: { issuedWith: true } },
  options: {
    [CLOSE]: flagOption("Whether deleting the object closes the account. Without it, the deletion is blocked."),
  },

  async create({ client }, spec, { tags }) {
    const { Id, RequestedTimestamp } =
      (await client.createAccount({ ...spec, Tags: toTagList(tags) })).CreateAccountStatus ?? {};
    // The request's id stands for the account's until a read has learnt that.
    return writeResult({ id: { AccountId: Id }, status: { Id, RequestedTimestamp } });
  },
  read: readAccount,
  withoutConsent: (options) =>
    isSet(options[CLOSE])
      ? undefined
      : {
          cause: "deleting an Account closes it, and so ends all that is in it",
          remedy: `To close it, set organizations.services.k8s.aws/${CLOSE}: "true"`,
        },
  delete: "closeAccount",
  tags: {
    // A request that has failed has nothing to tag.
    add: async ({ client }, { AccountId }, tags) =>
      isRequest(AccountId) ? undefined : client.tagResource({ ResourceId: AccountId, Tags: toTagList(tags) }),
  },
  async *list({ client }) {
    for await (const account of paginate(client, "listAccounts", {}, "Accounts"))
      if (isOpen(account)) yield { fields: { accountID: account.Id ?? "" } };
  },
});
