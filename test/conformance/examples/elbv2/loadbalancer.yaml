apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata: { name: vpc }
spec: { cidrBlocks: [10.0.0.0/16] }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata: { name: a }
spec: { vpcRef: { from: { name: vpc } }, cidrBlock: 10.0.1.0/24, availabilityZone: us-west-2a }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata: { name: b }
spec: { vpcRef: { from: { name: vpc } }, cidrBlock: 10.0.2.0/24, availabilityZone: us-west-2b }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata: { name: c }
spec: { vpcRef: { from: { name: vpc } }, cidrBlock: 10.0.3.0/24, availabilityZone: us-west-2c }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: SecurityGroup
metadata: { name: web }
spec: { name: web-$(name), description: Clients, vpcRef: { from: { name: vpc } } }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: SecurityGroup
metadata: { name: office }
spec: { name: office-$(name), description: Clients, vpcRef: { from: { name: vpc } } }
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: LoadBalancer
metadata: { name: application }
spec:
  name: $(name)
  type: application
  scheme: internal
  ipAddressType: ipv4
  subnetRefs: [{ from: { name: a } }, { from: { name: b } }]
  securityGroupRefs: [{ from: { name: web } }]
  attributes:
    - { key: access_logs.s3.bucket, value: logs }
    - { key: access_logs.s3.prefix, value: shop }
    - { key: deletion_protection.enabled, value: "false" }
    - { key: load_balancing.cross_zone.enabled, value: "true" }
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    subnets: { to: [$(a.status.subnetID), $(c.status.subnetID)], removed: $(left) }
    securityGroups: { to: [$(office.status.id)] }
    attributes:
      to:
        - { key: access_logs.s3.bucket, value: logs }
        - { key: access_logs.s3.prefix, value: till }
        - { key: deletion_protection.enabled, value: "false" }
        - { key: load_balancing.cross_zone.enabled, value: "true" }
      removed: $(left)
    ipAddressType: { to: dualstack }
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: LoadBalancer
metadata: { name: network }
spec:
  name: $(name)
  type: network
  ipAddressType: dualstack
  enablePrefixForIPv6SourceNAT: "on"
  customerOwnedIPv4Pool: ipv4pool-coip-01
  subnetMappings:
    - { subnetRef: { from: { name: a } }, allocationID: eipalloc-01, ipv6Address: "2001:db8::1" }
    - { subnetRef: { from: { name: b } }, privateIPv4Address: 10.0.2.10 }
test:
  edits:
    subnetMappings:
      to:
        - { subnetID: $(a.status.subnetID), allocationID: eipalloc-01, ipv6Address: "2001:db8::1" }
        - { subnetID: $(c.status.subnetID), privateIPv4Address: 10.0.3.10 }
      removed: $(left)
---
harmlessResets: [enablePrefixForIPv6SourceNAT, subnetMappings, subnets]
excused:
  The emulator has no Outposts, and allocates no address:
    [status.availabilityZones.outpostID, status.availabilityZones.loadBalancerAddresses.ipAddress]
  The emulator has no PrivateLink: [status.enforceSecurityGroupInboundRulesOnPrivateLinkTraffic]
  AWS gives a reason only for a failure: [status.state.reason]
