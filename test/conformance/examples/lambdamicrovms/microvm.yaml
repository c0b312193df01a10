apiVersion: v1
kind: Secret
metadata: { name: $(name)-payload }
stringData: { first: some-text, second: other-text }
---
apiVersion: lambdamicrovms.services.k8s.aws/v1alpha1
kind: MicrovmImage
metadata: { name: image }
spec:
  name: $(name)
  baseImageARN: "arn:aws:lambda:us-east-1:aws:microvm-image:al2023-1"
  buildRoleARN: "arn:aws:iam::123456789012:role/agent"
  codeArtifact: { uri: "s3://code/app.zip" }
---
apiVersion: lambdamicrovms.services.k8s.aws/v1alpha1
kind: Microvm
metadata: { name: sandbox }
spec:
  imageIdentifierRef: { from: { name: image } }
  logging: { cloudWatch: {} }
  runHookPayload: { name: $(name)-payload, key: first }
test:
  fill: {}
  immutable: { runHookPayload: { name: $(name)-payload, key: second } }
---
apiVersion: lambdamicrovms.services.k8s.aws/v1alpha1
kind: Microvm
metadata: { name: quiet }
spec:
  imageIdentifierRef: { from: { name: image } }
  logging: { disabled: {} }
---
writeOnly: [logging, runHookPayload]
withoutParent: A MicroVM is not part of its image, which other owners may share
