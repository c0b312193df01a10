import type { ImportCertificateRequest, KeyAlgorithm, RequestCertificateRequest } from "@aws-sdk/client-acm";
import { quote, Terminal, unlessEmpty } from "moorline";
import { splitChain } from "./chain.ts";
import { algorithmName, type Spec } from "./fields.ts";

export function isImport({ Certificate, CertificateChain, PrivateKey }: Spec): boolean {
  return (Certificate ?? CertificateChain ?? PrivateKey) !== undefined;
}

export function checkCreatable(spec: Spec): void {
  const { CertificateArn, CertificateAuthorityArn, DomainName, DomainValidationOptions, SubjectAlternativeNames } =
    spec;
  if (CertificateArn)
    throw new Terminal(`There is no certificate ${quote(CertificateArn)}. For a new one, remove spec.certificateARN`);
  if (!isImport(spec) && !DomainName)
    throw new Terminal("Set spec.domainName to request a certificate, or spec.certificate to import one");
  if (isImport(spec) && spec.ExportTo)
    throw new Terminal("ACM does not export an imported certificate. Remove spec.exportTo");
  const requests =
    DomainName || CertificateAuthorityArn || DomainValidationOptions?.length || SubjectAlternativeNames?.length;
  if (isImport(spec) && requests)
    throw new Terminal(
      "A certificate is either requested or imported. Remove its domains and authority, or its Secrets",
    );
}

export function materialOf({ Certificate, CertificateChain, PrivateKey }: Spec): ImportCertificateRequest {
  if (!Certificate || !PrivateKey)
    throw new Terminal("To import a certificate, set both spec.certificate and spec.privateKey");
  const { leaf, chain } = splitChain(Certificate, CertificateChain);
  return {
    Certificate: Buffer.from(leaf),
    CertificateChain: chain ? Buffer.from(chain) : undefined,
    PrivateKey: Buffer.from(PrivateKey),
  };
}

export function requestOf(spec: Spec, token: string): RequestCertificateRequest {
  const { CertificateAuthorityArn, DomainName, DomainValidationOptions, Options, SubjectAlternativeNames } = spec;
  return {
    CertificateAuthorityArn,
    DomainName,
    // A private certificate can always be exported, and ACM refuses the option for one.
    Options: spec.ExportTo && !CertificateAuthorityArn ? { ...Options, Export: "ENABLED" } : Options,
    DomainValidationOptions: unlessEmpty(DomainValidationOptions),
    SubjectAlternativeNames: unlessEmpty(SubjectAlternativeNames),
    KeyAlgorithm: spec.KeyAlgorithm ? (algorithmName(spec.KeyAlgorithm) as KeyAlgorithm) : undefined,
    // Validation by email would need a person at every renewal.
    ValidationMethod: CertificateAuthorityArn ? undefined : "DNS",
    IdempotencyToken: token.replace(/\W/g, "").slice(0, 32),
  };
}
