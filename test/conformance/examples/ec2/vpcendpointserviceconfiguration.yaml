apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPCEndpointServiceConfiguration
metadata: { name: interface }
spec:
  acceptanceRequired: true
  allowedPrincipals: ["arn:aws:iam::111111111111:root", "arn:aws:iam::222222222222:root"]
  networkLoadBalancerARNs: ["arn:aws:elasticloadbalancing:us-west-2:123456789012:loadbalancer/net/shop/1"]
  privateDNSName: shop.example.com
  supportedIPAddressTypes: [ipv4, ipv6]
  supportedRegions: [eu-west-1, us-east-1]
  tags: [{ key: Name, value: $(name) }, { key: stage, value: test }, { key: team, value: blue }]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPCEndpointServiceConfiguration
metadata: { name: gateway }
spec:
  gatewayLoadBalancerARNs: ["arn:aws:elasticloadbalancing:us-west-2:123456789012:loadbalancer/gwy/$(name)/1"]
---
excused:
  Only a service whose owner pays for its endpoints has it: [status.payerResponsibility]
harmlessResets:
  - allowedPrincipals
  - gatewayLoadBalancerARNs
  - networkLoadBalancerARNs
  - privateDNSName
  - supportedIPAddressTypes
  - supportedRegions
