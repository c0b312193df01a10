import type { RequestCertificateRequest } from "@aws-sdk/client-acm";
import { asSetOf, ignoreCase, type Json, type RulesOf, SECRET_OUTPUT, type SecretKey } from "moorline";

export interface Spec extends Omit<RequestCertificateRequest, "DomainName" | "KeyAlgorithm"> {
  /** The Secret's key that holds the certificate to import, as PEM. */
  Certificate?: string;
  /** The ARN of an imported certificate that is already there, to adopt and import into. */
  CertificateArn?: string;
  /** The ARN of the private authority that issues the certificate, which is otherwise public. */
  CertificateAuthorityArn?: string;
  /** The Secret's key that holds the chain of the certificate to import, as PEM. */
  CertificateChain?: string;
  /** The domain to request a certificate for, such as www.example.com or *.example.com. */
  DomainName?: string;
  /** The Secret's key that gets the certificate and its chain. The private key goes to tls.key. */
  ExportTo?: SecretKey;
  /** The algorithm of a requested certificate's key, such as RSA_2048 or EC_prime256v1. */
  KeyAlgorithm?: string;
  /** The Secret's key that holds the private key of the certificate to import, as unencrypted PEM. */
  PrivateKey?: string;
  /** Further domains that a requested certificate covers. */
  SubjectAlternativeNames?: string[];
}

/** The CRD fixes which Secret is named, but a new value in that Secret is imported again. */
const FROM_SECRET = { immutable: false };

export const fields: RulesOf<Spec> = {
  Certificate: FROM_SECRET,
  CertificateChain: FROM_SECRET,
  DomainName: { normalize: ignoreCase },
  DomainValidationOptions: { writeOnly: "request-only", immutable: false },
  ExportTo: SECRET_OUTPUT,
  KeyAlgorithm: { default: "RSA_2048", normalize: algorithmName },
  Options: { description: "The options of a requested certificate.", immutable: false },
  "Options.CertificateTransparencyLoggingPreference": {
    description: "Whether the certificate is recorded in a transparency log, which ACM now decides.",
    ignoreWhen: () => "ACM logs public certificates and no others, and no longer offers a choice",
  },
  PrivateKey: FROM_SECRET,
  SubjectAlternativeNames: { normalize: asSetOf(ignoreCase) },
};

/** ACM takes RSA_2048, and shows it as RSA-2048. */
export function algorithmName(name: Json): string {
  return String(name).replace("-", "_");
}

/** ACM counts the main domain among the alternative names, whether or not the request does. */
export function furtherNames({
  DomainName = "",
  SubjectAlternativeNames,
}: Pick<Spec, "DomainName" | "SubjectAlternativeNames">): string[] | undefined {
  return SubjectAlternativeNames?.filter((name) => ignoreCase(name) !== ignoreCase(DomainName));
}
