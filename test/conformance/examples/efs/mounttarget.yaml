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
kind: SecurityGroup
metadata: { name: web }
spec: { name: web-$(name), description: Clients, vpcRef: { from: { name: vpc } } }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: SecurityGroup
metadata: { name: office }
spec: { name: office-$(name), description: Clients, vpcRef: { from: { name: vpc } } }
---
apiVersion: efs.services.k8s.aws/v1alpha1
kind: FileSystem
metadata: { name: files }
spec: { encrypted: true }
---
apiVersion: efs.services.k8s.aws/v1alpha1
kind: MountTarget
metadata: { name: zone-a }
spec:
  fileSystemRef: { from: { name: files } }
  subnetRef: { from: { name: a } }
  ipAddress: 10.0.1.20
  securityGroupRefs: [{ from: { name: web } }]
test:
  mark: $(files.status.fileSystemID)
  edits: { securityGroups: { to: [$(office.status.id)], removed: $(left) } }
---
withoutUid: Once it is read, the claim has the mount target's own id, which is never reused
harmlessResets: [securityGroups]
