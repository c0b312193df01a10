import type { CreateDomainRequest, DomainDescription } from "@aws-sdk/client-codeartifact";
import { aliasResolved, keyMeaning, paginate } from "moorline";
import { codeartifact } from "./service.ts";

export default codeartifact.resource<CreateDomainRequest, DomainDescription, "domain">("Domain", {
  description: "An AWS CodeArtifact domain, which stores the packages of its repositories.",
  id: "domain",
  arn: "domain/{domain}",
  lasting: true,
  fields: {
    encryptionKey: {
      normalize: keyMeaning,
      ignoreWhen: (desired, observed) => aliasResolved(desired.encryptionKey, observed.encryptionKey),
    },
  },

  create: { op: "createDomain", at: "domain", uid: "createdTime" },
  read: {
    op: "describeDomain",
    at: "domain",
    uid: "createdTime",
    state: { at: "status", ready: ["Active"], gone: ["Deleted"] },
  },
  delete: "deleteDomain",
  async *list({ client, account }) {
    for await (const { name = "", owner, status } of paginate(client, "listDomains", {}, "domains"))
      if (owner === account && status !== "Deleted") yield { fields: { name } };
  },
});
