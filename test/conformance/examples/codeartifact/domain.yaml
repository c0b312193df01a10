apiVersion: codeartifact.services.k8s.aws/v1alpha1
kind: Domain
metadata: { name: packages }
spec:
  name: $(name)
  encryptionKey: arn:aws:kms:us-east-1:123456789012:key/1234abcd-12ab-34cd-56ef-1234567890ab
test:
  fill: {}
