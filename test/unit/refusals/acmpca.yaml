CertificateAuthority:
  retry:
    - "InvalidStateException: The certificate authority is not in a valid state for this update."
  ambiguous:
    - "ValidationException: The ACM Private CA Service Principal requires 's3:GetBucketLocation' permissions for your S3 bucket."
  terminal:
    - "InvalidArgsException: A disabled configuration can have no other parameter."
