apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata: { name: dual-stack }
spec:
  amazonProvidedIPv6CIDRBlock: true
  cidrBlocks: [10.0.0.0/16, 10.1.0.0/16]
  disallowSecurityGroupDefaultRules: false
  enableDNSHostnames: true
  enableDNSSupport: true
  enableNetworkAddressUsageMetrics: true
  instanceTenancy: dedicated
  tags: [{ key: Name, value: $(name) }, { key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    cidrBlocks: { to: [10.0.0.0/16, 10.2.0.0/16] }
    enableDNSHostnames: { also: { enableDNSSupport: false, enableNetworkAddressUsageMetrics: false } }
    disallowSecurityGroupDefaultRules: { removed: $(left), oneWay: true }
    instanceTenancy: { oneWay: true }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata: { name: in-a-border-group }
spec:
  amazonProvidedIPv6CIDRBlock: true
  cidrBlocks: [10.0.0.0/16]
  ipv6CIDRBlockNetworkBorderGroup: us-west-2
  tags: [{ key: Name, value: $(name) }, { key: stage, value: test }, { key: team, value: blue }]
test:
  immutable: { ipv6CIDRBlockNetworkBorderGroup: us-west-2-lax-1 }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata: { name: with-addresses-of-its-own }
spec:
  cidrBlocks: [10.0.0.0/16]
  ipv4IPAMPoolID: ipam-pool-04
  ipv6CIDRBlock: 2001:db8::/56
  ipv6Pool: ipv6pool-ec2-01
  tags: [{ key: Name, value: $(name) }, { key: stage, value: test }, { key: team, value: blue }]
test:
  immutable: { ipv6CIDRBlock: 2001:db8:1::/56 }
---
excused:
  The emulator has no IPAM to choose a block: [spec.ipv4NetmaskLength, spec.ipv6IPAMPoolID, spec.ipv6NetmaskLength]
  Only a block that failed has it:
    - status.cidrBlockAssociationSet.cidrBlockState.statusMessage
    - status.ipv6CIDRBlockAssociationSet.ipv6CIDRBlockState.statusMessage
writeOnly: [ipv4IPAMPoolID]
harmlessResets:
  [
    amazonProvidedIPv6CIDRBlock,
    cidrBlocks,
    disallowSecurityGroupDefaultRules,
    enableDNSHostnames,
    enableDNSSupport,
    enableNetworkAddressUsageMetrics,
  ]
