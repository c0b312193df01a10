apiVersion: route53resolver.services.k8s.aws/v1alpha1
kind: ResolverEndpoint
metadata: { name: outbound }
spec:
  name: $(name)
  direction: OUTBOUND
  resolverEndpointType: DUALSTACK
  securityGroupIDs: [sg-0123456789abcdef0]
  ipAddresses:
    - { subnetID: subnet-a, ip: 10.0.1.10, ipv6: "2001:db8:1::10" }
    - { subnetID: subnet-b, ip: 10.0.2.10, ipv6: "2001:db8:2::10" }
test:
  fill: {}
  edits:
    ipAddresses:
      to:
        - { subnetID: subnet-a, ip: 10.0.1.10, ipv6: "2001:db8:1::10" }
        - { subnetID: subnet-c, ip: 10.0.3.10, ipv6: "2001:db8:3::10" }
---
harmlessResets: [ipAddresses]
