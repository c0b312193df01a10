import type { ACM, CertificateDetail } from "@aws-sdk/client-acm";
import { type Aws, arnIn, assertNoBlockers, resourceIn, toTagList, writeResult } from "moorline";
import { exported } from "./export.ts";
import { fields, furtherNames, type Spec } from "./fields.ts";
import { eachCertificate } from "./listing.ts";
import { specOf, stateOf } from "./observed.ts";
import { checkCreatable, isImport, materialOf, requestOf } from "./requests.ts";
import { acm } from "./service.ts";

export default acm.resource<Spec, CertificateDetail, "CertificateArn">("Certificate", {
  description: "A TLS certificate that ACM issues, or that is imported from a Secret.",
  id: {
    assigned: "CertificateArn",
    recovery: "tag",
    parse: ownArn,
    fromSpec: (aws, { CertificateArn }) =>
      CertificateArn ? { CertificateArn: ownArn(CertificateArn, aws) } : undefined,
    scan: { isCandidate: ({ ManagedBy }) => ManagedBy === undefined },
  },
  fields,
  status: { DomainValidationOptions: { name: "domainValidations" } },
  resolveNames: async (_aws, spec) => ({ SubjectAlternativeNames: furtherNames(spec) }),

  async create({ client }, spec, { tags, token }) {
    checkCreatable(spec);
    const Tags = toTagList(tags);
    const { CertificateArn } = await (isImport(spec)
      ? client.importCertificate({ ...materialOf(spec), Tags })
      : client.requestCertificate({ ...requestOf(spec, token), Tags }));
    if (CertificateArn === undefined) throw new Error("ACM returned no ARN for the new certificate");
    return writeResult({ id: { CertificateArn } });
  },
  read: { op: "describeCertificate", at: "Certificate", arn: "CertificateArn", state: stateOf, map: specOf },
  update: [
    {
      // Importing again keeps the ARN, so whatever uses the certificate gets the renewal.
      fields: ["Certificate", "CertificateChain", "PrivateKey"],
      write: ({ client }, id, { declared }) => client.importCertificate({ ...id, ...materialOf(declared) }),
    },
  ],
  async delete({ client }, id) {
    // ACM's own refusal does not say what uses the certificate.
    const users = (await client.describeCertificate(id)).Certificate?.InUseBy ?? [];
    assertNoBlockers(users, "The certificate is in use by", "Stop using it there");
    await client.deleteCertificate(id);
  },
  async *list({ client }) {
    for await (const { CertificateArn: arn, ManagedBy, CertificateKeyPairOrigin } of eachCertificate(client)) {
      if (arn) yield { fields: { arn }, managedBy: CertificateKeyPairOrigin === "ACME" ? "an ACME client" : ManagedBy };
    }
  },
  secretOutput: exported,
  tags: {
    list: { op: "listTagsForCertificate", at: "Tags" },
    add: "addTagsToCertificate",
    remove: ({ client }, id, keys) => client.removeTagsFromCertificate({ ...id, Tags: keys.map((Key) => ({ Key })) }),
  },
});

function ownArn(arn: string, aws: Aws<ACM>): string {
  return arnIn(aws, "acm", resourceIn(aws, "acm", arn));
}
