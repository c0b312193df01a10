import type { ACMPCA, CreateCertificateAuthorityRequest as Spec } from "@aws-sdk/client-acm-pca";
import type { Aws, AwsChange, RulesOf } from "moorline";

const CRL = "RevocationConfiguration.CrlConfiguration";
const OCSP = "RevocationConfiguration.OcspConfiguration";
const STAYS_ON = { default: false, protects: true };
const OFF = { Enabled: false };

function whileOn(member: "CrlConfiguration" | "OcspConfiguration"): {
  ignoreWhen(desired: Partial<Spec>): string | undefined;
} {
  return {
    ignoreWhen: ({ RevocationConfiguration: all }) =>
      all?.[member]?.Enabled === false ? "it is not enabled" : undefined,
  };
}

export const revocationRules: RulesOf<Spec> = {
  [`${CRL}.Enabled`]: STAYS_ON,
  [`${CRL}.CustomCname`]: whileOn("CrlConfiguration"),
  [`${CRL}.ExpirationInDays`]: whileOn("CrlConfiguration"),
  [`${CRL}.S3BucketName`]: whileOn("CrlConfiguration"),
  [`${CRL}.S3ObjectAcl`]: whileOn("CrlConfiguration"),
  [`${OCSP}.Enabled`]: STAYS_ON,
  [`${OCSP}.OcspCustomCname`]: whileOn("OcspConfiguration"),
};

/** The list's type and path, which the spec lacks, are kept. What is turned off may have no other member. */
export async function updateRevocation(
  { client }: Aws<ACMPCA>,
  id: { CertificateAuthorityArn: string },
  { whole }: AwsChange<Spec>,
): Promise<unknown> {
  const live = (await client.describeCertificateAuthority(id)).CertificateAuthority?.RevocationConfiguration;
  const { CrlConfiguration: crl, OcspConfiguration: ocsp } = whole.RevocationConfiguration ?? {};
  const RevocationConfiguration = {
    CrlConfiguration: crl?.Enabled ? { ...live?.CrlConfiguration, ...crl } : OFF,
    OcspConfiguration: ocsp?.Enabled ? ocsp : OFF,
  };
  return client.updateCertificateAuthority({ ...id, RevocationConfiguration });
}
