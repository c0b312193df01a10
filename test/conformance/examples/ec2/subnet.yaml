apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata: { name: vpc }
spec: { cidrBlocks: [10.0.0.0/16] }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: RouteTable
metadata: { name: table }
spec: { vpcRef: { from: { name: vpc } } }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: RouteTable
metadata: { name: second-table }
spec: { vpcRef: { from: { name: vpc } } }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata: { name: dual-stack-on-an-outpost }
spec:
  assignIPv6AddressOnCreation: true
  availabilityZone: us-west-2a
  availabilityZoneID: usw2-az2
  cidrBlock: 10.0.1.0/24
  customerOwnedIPv4Pool: ipv4pool-coip-01
  enableDNS64: true
  enableResourceNameDNSAAAARecord: true
  enableResourceNameDNSARecord: true
  hostnameType: resource-name
  ipv6CIDRBlock: 2001:db8::/64
  ipv6Native: false
  mapPublicIPOnLaunch: true
  outpostARN: arn:aws:outposts:us-west-2:123456789012:outpost/op-01
  routeTableRefs: [{ from: { name: table } }]
  tags: [{ key: Name, value: $(name) }, { key: stage, value: test }, { key: team, value: blue }]
  vpcRef: { from: { name: vpc } }
test:
  edits:
    mapPublicIPOnLaunch:
      also:
        assignIPv6AddressOnCreation: false
        enableDNS64: false
        enableResourceNameDNSAAAARecord: false
        enableResourceNameDNSARecord: false
    customerOwnedIPv4Pool: { to: ipv4pool-coip-02 }
    routeTables: { to: [$(second-table.status.routeTableID)] }
  immutable: { cidrBlock: 10.0.2.0/24, ipv6CIDRBlock: 2001:db8:0:1::/64 }
---
excused:
  Only a subnet on an Outposts server has it, and no field sets it: [status.enableLniAtDeviceIndex]
  Only a block that failed has it: [status.ipv6CIDRBlockAssociationSet.ipv6CIDRBlockState.statusMessage]
harmlessResets:
  [
    assignIPv6AddressOnCreation,
    customerOwnedIPv4Pool,
    enableDNS64,
    enableResourceNameDNSAAAARecord,
    enableResourceNameDNSARecord,
    hostnameType,
    mapPublicIPOnLaunch,
  ]
