import type { ACMPCA, CertificateAuthority, CreateCertificateAuthorityRequest } from "@aws-sdk/client-acm-pca";
import { DAY, deleteConflict, fromTagList, listAll, MINUTE, unless } from "moorline";
import { revocationRules, updateRevocation } from "./revocation.ts";
import { acmpca, INVALID_STATE, ownArn } from "./service.ts";

interface Status extends CertificateAuthority {
  CertificateAuthorityArn?: string;
  /** The request for the authority's own certificate, as PEM. */
  CertificateSigningRequest?: string;
}

/** The longest that AWS offers. */
const RESTORATION_DAYS = 30;

export default acmpca.resource<CreateCertificateAuthorityRequest, Status, "CertificateAuthorityArn">(
  "CertificateAuthority",
  {
    description: "A private certificate authority.",
    id: {
      assigned: "CertificateAuthorityArn",
      parse: ownArn,
      scan: { isCandidate: ({ Status }, { scheduled = false }) => (Status === "DELETED") === scheduled },
    },
    lasting: true,
    tokenLifetime: 5 * MINUTE,
    fields: { ...revocationRules, CertificateAuthorityType: { name: "type", from: "Type" } },
    status: { CertificateSigningRequest: { neverAbridged: true } },

    create: { op: "createCertificateAuthority", token: "IdempotencyToken" },
    read: {
      op: "describeCertificateAuthority",
      at: "CertificateAuthority",
      arn: "Arn",
      // An authority must be ready before it has a certificate, since that is made from its status.
      state: {
        at: "Status",
        reason: "FailureReason",
        ready: ["ACTIVE", "PENDING_CERTIFICATE", "DISABLED"],
        failed: ["FAILED", "EXPIRED"],
        scheduled: ["DELETED"],
      },
      map: async ({ Status }, { client }, id) => ({
        status: { CertificateSigningRequest: Status === "CREATING" ? undefined : await csrOf(client, id) },
      }),
    },
    update: [{ fields: ["RevocationConfiguration"], write: updateRevocation }],
    delete({ client }, id, { status }: { status: Status }) {
      if (status.Status === "ACTIVE")
        throw deleteConflict(
          "The authority is active",
          "Disable it first, by the status DISABLED in its CertificateAuthorityActivation",
        );
      return client.deleteCertificateAuthority({ ...id, PermanentDeletionTimeInDays: RESTORATION_DAYS });
    },
    recoveryWindow: () => RESTORATION_DAYS * DAY,
    restore: ({ client }, id) => client.restoreCertificateAuthority(id),
    list: {
      op: "listCertificateAuthorities",
      at: "CertificateAuthorities",
      fields: ({ Arn = "" }) => ({ arn: Arn }),
    },
    tags: {
      list: async ({ client }, id) => fromTagList(await unless(INVALID_STATE, listAll(client, "listTags", id, "Tags"))),
      add: "tagCertificateAuthority",
      remove: ({ client }, id, keys) => client.untagCertificateAuthority({ ...id, Tags: keys.map((Key) => ({ Key })) }),
    },
  },
);

/** An authority that has failed or is deleted has none. */
async function csrOf(client: ACMPCA, id: { CertificateAuthorityArn: string }): Promise<string | undefined> {
  return (await unless([...INVALID_STATE, "RequestFailedException"], client.getCertificateAuthorityCsr(id)))?.Csr;
}
