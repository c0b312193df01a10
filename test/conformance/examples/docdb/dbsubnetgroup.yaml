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
kind: Subnet
metadata: { name: third-subnet }
spec: { vpcRef: { from: { name: vpc } }, cidrBlock: 10.0.2.0/24, availabilityZone: us-west-2c }
---
apiVersion: documentdb.services.k8s.aws/v1alpha1
kind: DBSubnetGroup
metadata: { name: plain }
spec:
  name: $(name)
  description: First
  subnetRefs: [{ from: { name: second-subnet } }, { from: { name: subnet } }]
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits: { subnetIDs: { to: [$(subnet.status.subnetID), $(third-subnet.status.subnetID)], removed: $(required) } }
---
withoutUid: No read shows an id or a creation time
harmlessResets: [subnetIDs]
