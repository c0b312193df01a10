import type { ACMPCA, CertificateAuthority } from "@aws-sdk/client-acm-pca";
import { type Aws, goesWith, oneOf, paginate, SECRET_OUTPUT, type SecretKey, Terminal } from "moorline";
import { acmpca, ownArn } from "./service.ts";

interface Spec {
  /** The Secret's key that holds the authority's own certificate, as PEM. */
  Certificate?: string;
  /** The ARN of the authority. */
  CertificateAuthorityArn?: string;
  /** The Secret's key that holds the certificates above a subordinate authority, as PEM. */
  CertificateChain?: string;
  /** The Secret's key that gets the authority's certificate, followed by its chain. */
  CompleteCertificateChainOutput?: SecretKey;
  /** ACTIVE or DISABLED. */
  Status?: "ACTIVE" | "DISABLED";
}

type Id = { CertificateAuthorityArn: string };

/** The CRD fixes which Secret is named, but a renewed certificate in that Secret is imported. */
const FROM_SECRET = { immutable: false };
const WITH_CERTIFICATE = ["ACTIVE", "DISABLED", "EXPIRED"];

export default acmpca.resource<Spec, CertificateAuthority, Id>("CertificateAuthorityActivation", {
  description: "The certificate of a private certificate authority, and whether the authority is active.",
  id: {
    key: "CertificateAuthorityArn",
    parse: ownArn,
    adoptionKeys: ["certificateAuthorityARN"],
    fromStatus: ({ arn, spec }) => idOf(arn ?? spec.CertificateAuthorityArn),
  },
  createIsUpsert: true,
  fields: {
    // The CRD cannot require it, since an activation is imported and adopted without it.
    Certificate: { ...FROM_SECRET, required: false },
    CertificateAuthorityArn: { dependsOn: goesWith("acmpca", "CertificateAuthority") },
    CertificateChain: FROM_SECRET,
    CompleteCertificateChainOutput: SECRET_OUTPUT,
    Status: { default: "ACTIVE", protects: true, validate: oneOf("ACTIVE", "DISABLED") },
  },

  create: (aws, spec) => importCertificate(aws, { CertificateAuthorityArn: spec.CertificateAuthorityArn ?? "" }, spec),
  async read({ client }, id) {
    const { Status = "" } = (await client.describeCertificateAuthority(id)).CertificateAuthority ?? {};
    if (!WITH_CERTIFICATE.includes(Status)) return undefined;
    return {
      arn: id.CertificateAuthorityArn,
      spec: { ...id, Status: Status as Spec["Status"] },
      status: {},
      ...(Status === "EXPIRED" && { state: "failed", note: "The authority's certificate has expired" }),
      undeletable: Status === "ACTIVE" ? undefined : "The authority is not active, and keeps its certificate",
    };
  },
  update: [
    {
      fields: ["Certificate", "CertificateChain"],
      write: (aws, id, { declared }) => importCertificate(aws, id, declared),
    },
    { op: "updateCertificateAuthority", fields: ["Status"] },
  ],
  delete: { op: "updateCertificateAuthority", with: { Status: "DISABLED" } },
  async *list({ client }) {
    for await (const { Arn = "", Status = "" } of paginate(
      client,
      "listCertificateAuthorities",
      {},
      "CertificateAuthorities",
    ))
      if (WITH_CERTIFICATE.includes(Status)) yield { fields: { certificateAuthorityARN: Arn } };
  },
  parent: { nameOf: (_aws, id) => id.CertificateAuthorityArn },
  secretOutput: {
    field: "completeCertificateChainOutput",
    async read({ client }, id) {
      const { Certificate, CertificateChain } = await client.getCertificateAuthorityCertificate(id);
      return [[Certificate, CertificateChain].filter(Boolean).join("\n")];
    },
  },
});

function idOf(CertificateAuthorityArn: string | undefined): Id | undefined {
  return CertificateAuthorityArn ? { CertificateAuthorityArn } : undefined;
}

function importCertificate({ client }: Aws<ACMPCA>, id: Id, { Certificate, CertificateChain }: Spec): Promise<unknown> {
  if (!Certificate) throw new Terminal("Set spec.certificate to a Secret's key that holds the authority's certificate");
  const chain = CertificateChain ? Buffer.from(CertificateChain) : undefined;
  return client.importCertificateAuthorityCertificate({
    ...id,
    Certificate: Buffer.from(Certificate),
    CertificateChain: chain,
  });
}
