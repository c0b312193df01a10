apiVersion: apigateway.services.k8s.aws/v1alpha1
kind: RestAPI
metadata: { name: private }
spec:
  name: $(name)
  binaryMediaTypes: [image/png, image/jpeg]
  endpointConfiguration: { types: [PRIVATE], ipAddressType: dualstack, vpcEndpointIDs: [vpce-0a1b2c3d] }
  policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":"*","Action":"execute-api:Invoke","Resource":"*"}]}'
test:
  fill: {}
  edits:
    endpointConfiguration.types: { removed: $(required) }
    policy:
      {
        to: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":"*","Action":"execute-api:Invoke","Resource":"arn:aws:execute-api:*:*:*/live/*"}]}',
      }
---
harmlessResets: [apiKeySource, binaryMediaTypes, description, endpointConfiguration, minimumCompressionSize]
