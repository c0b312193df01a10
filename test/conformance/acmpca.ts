import { ACMPCA } from "@aws-sdk/client-acm-pca";
import { clientOf } from "../../dev/lab/aws.ts";
import type { World } from "../support/world.ts";

export const pcaOf = (world: World): ACMPCA => clientOf(ACMPCA, world.lab);

export const ROOT_REQUEST = {
  signingAlgorithm: "SHA256WITHRSA",
  templateARN: "arn:aws:acm-pca:::template/RootCACertificate/V1",
  validity: { type: "YEARS", value: 10 },
};

/** A root that awaits its certificate. */
export async function createRoot(world: World, CommonName: string) {
  const { CertificateAuthorityArn } = await pcaOf(world).createCertificateAuthority({
    CertificateAuthorityType: "ROOT",
    CertificateAuthorityConfiguration: {
      KeyAlgorithm: "RSA_2048",
      SigningAlgorithm: "SHA256WITHRSA",
      Subject: { CommonName },
    },
  });
  const { Csr } = await pcaOf(world).getCertificateAuthorityCsr({ CertificateAuthorityArn });
  return { CertificateAuthorityArn, Csr };
}

/** Returns the ARN of the root's own certificate. */
export async function issueRoot(
  world: World,
  { CertificateAuthorityArn, Csr }: Awaited<ReturnType<typeof createRoot>>,
) {
  const { CertificateArn } = await pcaOf(world).issueCertificate({
    CertificateAuthorityArn,
    Csr: Buffer.from(Csr),
    SigningAlgorithm: "SHA256WITHRSA",
    TemplateArn: ROOT_REQUEST.templateARN,
    Validity: { Type: "YEARS", Value: 10 },
  });
  return CertificateArn;
}
