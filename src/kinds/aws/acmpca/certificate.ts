import { X509Certificate } from "node:crypto";
import type { ACMPCA, IssueCertificateRequest, IssueCertificateResponse } from "@aws-sdk/client-acm-pca";
import { type Aws, hasMessage, type Listed, paginate, SECRET_OUTPUT, type SecretKey, Terminal } from "moorline";
import { acmpca } from "./service.ts";

interface Spec extends IssueCertificateRequest {
  /** The Secret's key that gets the certificate, as PEM. */
  CertificateOutput?: SecretKey;
  /** The request to sign, as PEM. */
  CertificateSigningRequest?: string;
}

/** No read shows the request, and the CRD refuses to edit it. */
const REQUEST = { writeOnly: "request-only", immutable: false } as const;
/** The CRD cannot require it, since a certificate is imported and adopted without it. */
const ONLY_TO_ISSUE = { ...REQUEST, required: false };

export default acmpca.resource<Spec, IssueCertificateResponse, "CertificateArn">("Certificate", {
  description: "A certificate that a private certificate authority has issued.",
  // No call can search for a certificate, so the user must name one whose reply was lost.
  id: { assigned: "CertificateArn", recovery: "manual" },
  lasting: true,
  fields: {
    ApiPassthrough: REQUEST,
    CertificateOutput: SECRET_OUTPUT,
    CertificateSigningRequest: { ...REQUEST, reference: { copies: true } },
    SigningAlgorithm: ONLY_TO_ISSUE,
    TemplateArn: REQUEST,
    Validity: ONLY_TO_ISSUE,
    ValidityNotBefore: REQUEST,
  },

  create: { op: "issueCertificate", token: "IdempotencyToken", input: csrOf },
  async read({ client }, { CertificateArn }) {
    const request = addressOf(CertificateArn);
    const undeletable = "A certificate cannot be deleted, and is not revoked";
    const observed = { arn: CertificateArn, spec: request, status: {}, undeletable };
    try {
      await client.getCertificate(request);
      return observed;
    } catch (error) {
      if (hasMessage(error, /^RequestInProgress/)) return { ...observed, state: "busy", note: "It is being issued" };
      if (hasMessage(error, /^(RequestFailed|InvalidState)/))
        return { ...observed, state: "failed", note: error.message };
      throw error;
    }
  },
  delete: async () => undefined,
  list: listRoots,
  secretOutput: {
    field: "certificateOutput",
    read: async ({ client }, { CertificateArn }) => [
      (await client.getCertificate(addressOf(CertificateArn))).Certificate ?? "",
    ],
  },
});

function csrOf({ CertificateSigningRequest }: Spec): object {
  if (!CertificateSigningRequest) throw new Terminal("Set spec.certificateSigningRequest, or its reference");
  return { Csr: Buffer.from(CertificateSigningRequest) };
}

/** A certificate's ARN is its authority's, followed by its serial number. */
function addressOf(CertificateArn: string): { CertificateArn: string; CertificateAuthorityArn: string } {
  return { CertificateArn, CertificateAuthorityArn: CertificateArn.replace(/\/certificate\/[^/]*$/, "") };
}

/** No call lists what an authority has issued. Only a root's own certificate can be found. */
async function* listRoots({ client }: Aws<ACMPCA>): AsyncIterable<Listed> {
  for await (const { Arn, Type, Status } of paginate(
    client,
    "listCertificateAuthorities",
    {},
    "CertificateAuthorities",
  )) {
    if (Type !== "ROOT" || Status !== "ACTIVE") continue;
    const { Certificate = "" } = await client.getCertificateAuthorityCertificate({ CertificateAuthorityArn: Arn });
    const serial = new X509Certificate(Certificate).serialNumber.toLowerCase().padStart(32, "0");
    yield { fields: { arn: `${Arn}/certificate/${serial}` } };
  }
}
