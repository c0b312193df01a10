apiVersion: bedrock.services.k8s.aws/v1alpha1
kind: InferenceProfile
metadata: { name: shop }
spec:
  inferenceProfileName: $(name)
  modelSource: { copyFrom: "arn:aws:bedrock:us-east-1::foundation-model/amazon.nova-pro-v1:0" }
test:
  fill: {}
---
writeOnly: [modelSource]
