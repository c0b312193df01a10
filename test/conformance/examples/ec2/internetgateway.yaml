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
kind: VPC
metadata: { name: second-vpc }
spec: { cidrBlocks: [10.0.0.0/16] }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: RouteTable
metadata: { name: second-table }
spec: { vpcRef: { from: { name: second-vpc } } }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: RouteTable
metadata: { name: third-table }
spec: { vpcRef: { from: { name: vpc } } }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: InternetGateway
metadata: { name: attached }
spec:
  vpcRef: { from: { name: vpc } }
  routeTableRefs: [{ from: { name: table } }]
  tags: [{ key: Name, value: $(name) }, { key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    routeTables: { to: [$(third-table.status.routeTableID)] }
    vpc: { to: $(second-vpc.status.vpcID), also: { routeTables: [$(second-table.status.routeTableID)] } }
---
harmlessResets: [routeTables, vpc]
