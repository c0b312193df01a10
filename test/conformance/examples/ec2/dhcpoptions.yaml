apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata: { name: vpc }
spec: { cidrBlocks: [10.0.0.0/16] }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata: { name: second-vpc }
spec: { cidrBlocks: [10.0.0.0/16] }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: DHCPOptions
metadata: { name: associated }
spec:
  dhcpConfigurations:
    - { key: domain-name, values: [example.internal] }
    - { key: domain-name-servers, values: [10.0.0.3, 10.0.0.2] }
  tags: [{ key: Name, value: $(name) }, { key: stage, value: test }, { key: team, value: blue }]
  vpcRefs: [{ from: { name: vpc } }]
test:
  edits: { vpc: { to: [$(second-vpc.status.vpcID)] } }
---
harmlessResets: [vpc]
