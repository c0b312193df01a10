apiVersion: acmpca.services.k8s.aws/v1alpha1
kind: CertificateAuthority
metadata: { name: root }
spec:
  type: ROOT
  certificateAuthorityConfiguration:
    keyAlgorithm: RSA_2048
    signingAlgorithm: SHA256WITHRSA
    subject: { commonName: $(name), country: US }
  revocationConfiguration:
    crlConfiguration: { enabled: true, s3BucketName: revocations, s3ObjectACL: BUCKET_OWNER_FULL_CONTROL }
test:
  fill: {}
  immutable: { certificateAuthorityConfiguration: { keyAlgorithm: RSA_4096 } }
---
excused:
  A case turns it off, which drops its siblings:
    [spec.revocationConfiguration.crlConfiguration.enabled, spec.revocationConfiguration.ocspConfiguration.enabled]
  Only an authority with a certificate has it: [status.notAfter, status.notBefore, status.serial]
  Only an authority that has failed or is deleted has it: [status.failureReason, status.restorableUntil]
