apiVersion: ec2.services.k8s.aws/v1alpha1
kind: TransitGateway
metadata: { name: hub }
spec:
  description: The hub
  options:
    amazonSideASN: 64600
    autoAcceptSharedAttachments: enable
    defaultRouteTableAssociation: disable
    defaultRouteTablePropagation: disable
    dnsSupport: disable
    multicastSupport: enable
    transitGatewayCIDRBlocks: [10.8.0.0/24, 10.9.0.0/24]
    vpnECMPSupport: disable
  tags: [{ key: Name, value: $(name) }, { key: stage, value: test }, { key: team, value: blue }]
---
harmlessResets:
  - description
  - options.autoAcceptSharedAttachments
  - options.dnsSupport
  - options.transitGatewayCIDRBlocks
  - options.vpnECMPSupport
