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
kind: SecurityGroup
metadata: { name: group }
spec: { name: first, description: $(name), vpcRef: { from: { name: vpc } } }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata: { name: subnet }
spec: { vpcRef: { from: { name: vpc } }, cidrBlock: 10.0.0.0/24, availabilityZone: us-west-2a }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: SecurityGroup
metadata: { name: second-group }
spec: { name: second, description: $(name), vpcRef: { from: { name: vpc } } }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata: { name: second-subnet }
spec: { vpcRef: { from: { name: vpc } }, cidrBlock: 10.0.1.0/24, availabilityZone: us-west-2a }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPCEndpoint
metadata: { name: gateway }
spec:
  policyDocument: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":"*","Action":"s3:GetObject","Resource":"*"}]}'
  routeTableRefs: [{ from: { name: table } }]
  serviceName: com.amazonaws.us-west-2.s3
  tags: [{ key: Name, value: $(name) }, { key: stage, value: test }, { key: team, value: blue }]
  vpcRef: { from: { name: vpc } }
test:
  edits:
    policyDocument:
      to: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":"*","Action":"s3:PutObject","Resource":"*"}]}'
    routeTableIDs: { to: [$(second-table.status.routeTableID)] }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPCEndpoint
metadata: { name: interface }
spec:
  dnsOptions: { dnsRecordIPType: ipv4 }
  ipAddressType: ipv4
  privateDNSEnabled: true
  securityGroupRefs: [{ from: { name: group } }]
  serviceName: com.amazonaws.eu-west-1.kms
  serviceRegion: eu-west-1
  subnetRefs: [{ from: { name: subnet } }]
  vpcEndpointType: Interface
  vpcRef: { from: { name: vpc } }
test:
  edits:
    securityGroupIDs:
      to: [$(second-group.status.id)]
      also: { dnsOptions.dnsRecordIPType: dualstack, ipAddressType: dualstack, privateDNSEnabled: false }
      removed: $(left)
    subnetIDs: { to: [$(second-subnet.status.subnetID)] }
---
excused:
  Only an endpoint of VPC Lattice has it, and the emulator makes none:
    - spec.dnsOptions.privateDNSPreference
    - spec.dnsOptions.privateDNSSpecifiedDomains
    - spec.serviceNetworkARN
  No endpoint fails in the emulator: [status.lastError]
harmlessResets: [routeTableIDs, securityGroupIDs, subnetIDs]
