BackupVault:
  retry:
    - "InvalidRequestException: Backup vault cannot be deleted because it contains recovery points"
BackupSelection:
  ambiguous:
    - "InvalidParameterValueException: IAM Role arn:aws:iam::123456789012:role/backup cannot be assumed by AWS Backup"
