apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata: { name: vpc }
spec: { cidrBlocks: [10.0.0.0/16] }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata: { name: subnet }
spec: { vpcRef: { from: { name: vpc } }, cidrBlock: 10.0.0.0/24, availabilityZone: us-west-2a }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata: { name: second-subnet }
spec: { vpcRef: { from: { name: vpc } }, cidrBlock: 10.0.1.0/24, availabilityZone: us-west-2b }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: TransitGateway
metadata: { name: hub }
spec: { description: $(name) }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: TransitGatewayVPCAttachment
metadata: { name: spoke }
spec:
  transitGatewayRef: { from: { name: hub } }
  vpcRef: { from: { name: vpc } }
  subnetRefs: [{ from: { name: subnet } }]
  options:
    { applianceModeSupport: enable, dnsSupport: disable, ipv6Support: enable, securityGroupReferencingSupport: disable }
  tags: [{ key: Name, value: $(name) }, { key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    subnetIDs: { to: [$(second-subnet.status.subnetID)], removed: $(left) }
---
harmlessResets: [options, subnetIDs]
