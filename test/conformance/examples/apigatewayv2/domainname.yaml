apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: DomainName
metadata: { name: shop }
spec:
  domainName: $(name).example.com
  domainNameConfigurations:
    - certificateARN: arn:aws:acm:us-west-2:123456789012:certificate/shop
      certificateName: shop
      endpointType: REGIONAL
      securityPolicy: TLS_1_2
      ownershipVerificationCertificateARN: arn:aws:acm:us-west-2:123456789012:certificate/proof
  mutualTLSAuthentication: { truststoreURI: s3://trust/clients.pem, truststoreVersion: one }
  tags: { stage: test, team: blue }
test:
  edits:
    domainNameConfigurations: { removed: $(required) }
    mutualTLSAuthentication.truststoreURI: { removedWith: [mutualTLSAuthentication.truststoreVersion] }
---
withoutUid: AWS gives a domain name neither an id nor a creation time
harmlessResets: [domainNameConfigurations]
