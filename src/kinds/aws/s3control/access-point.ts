import type { CreateAccessPointRequest, GetAccessPointResult } from "@aws-sdk/client-s3-control";
import { needed, paginate, resourcePolicy, Terminal } from "moorline";
import { s3control } from "./service.ts";

interface Spec extends Omit<CreateAccessPointRequest, "Tags"> {
  /** The access point's policy, as JSON. */
  Policy?: string;
}

export default s3control.resource<Spec, GetAccessPointResult, "Name">("AccessPoint", {
  description: "An Amazon S3 access point: a name for a bucket, with a policy and a network origin of its own.",
  id: {
    key: "Name",
    fromAdoption({ account }, { accountID, name }) {
      assertOwn(account, accountID);
      return { Name: needed(name, "name") };
    },
  },
  arn: "accesspoint/{Name}",
  address: ({ account }) => ({ AccountId: account }),
  fields: { Policy: { ...resourcePolicy, namesPrincipal: true } },

  create: {
    op: "createAccessPoint",
    input({ AccountId }, { account }) {
      assertOwn(account, AccountId);
      return {};
    },
  },
  read: {
    op: "getAccessPoint",
    uid: "CreationDate",
    map: (_point, { account }) => ({ spec: { AccountId: account } }),
  },
  update: [
    {
      setting: "Policy",
      get: { op: "getAccessPointPolicy", at: "Policy" },
      put: "putAccessPointPolicy",
      delete: "deleteAccessPointPolicy",
      unset: ["NoSuchAccessPointPolicy"],
    },
  ],
  delete: "deleteAccessPoint",
  async *list({ client, account }) {
    for await (const { Name = "" } of paginate(client, "listAccessPoints", { AccountId: account }, "AccessPointList"))
      yield { fields: { accountID: account, name: Name } };
  },
});

/** Every later call names the caller's account, and would miss an access point of another. */
function assertOwn(account: string, declared = account): void {
  if (declared !== account)
    throw new Terminal(`accountID is ${declared}, but the object's credentials are for ${account}. Make them agree`);
}
