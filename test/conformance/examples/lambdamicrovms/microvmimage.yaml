apiVersion: lambdamicrovms.services.k8s.aws/v1alpha1
kind: MicrovmImage
metadata: { name: app }
spec:
  name: $(name)
  baseImageARN: "arn:aws:lambda:us-east-1:aws:microvm-image:al2023-1"
  buildRoleARN: "arn:aws:iam::123456789012:role/agent"
  codeArtifact: { uri: "s3://code/app.zip" }
  baseImageVersion: "1"
  logging: { cloudWatch: {} }
test:
  fill: {}
  edits: { baseImageVersion: { to: "2" } }
---
apiVersion: lambdamicrovms.services.k8s.aws/v1alpha1
kind: MicrovmImage
metadata: { name: quiet }
spec:
  name: $(name)
  baseImageARN: "arn:aws:lambda:us-east-1:aws:microvm-image:al2023-1"
  buildRoleARN: "arn:aws:iam::123456789012:role/agent"
  codeArtifact: { uri: "s3://code/app.zip" }
  logging: { disabled: {} }
---
excused:
  The API has one value: [spec.cpuConfigurations, spec.additionalOsCapabilities]
harmlessResets: [additionalOsCapabilities, cpuConfigurations, description, environmentVariables, resources]
