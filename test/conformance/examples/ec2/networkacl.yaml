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
spec: { vpcRef: { from: { name: vpc } }, cidrBlock: 10.0.1.0/24, availabilityZone: us-west-2a }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: NetworkACL
metadata: { name: with-entries-and-a-subnet }
spec:
  vpcRef: { from: { name: vpc } }
  entries:
    - ruleNumber: 100
      egress: true
      protocol: "58"
      ruleAction: allow
      ipv6CIDRBlock: 2001:db8::/32
      icmpTypeCode: { type_: 128, code: 0 }
    - ruleNumber: 100
      egress: false
      protocol: "6"
      ruleAction: allow
      cidrBlock: 10.1.0.0/16
      portRange: { from: 0, to: 443 }
    - ruleNumber: 110
      egress: false
      protocol: "6"
      ruleAction: allow
      cidrBlock: 10.1.0.0/16
      portRange: { from: 0, to: 443 }
  associations: [{ subnetID: $(subnet.status.subnetID) }]
  tags: [{ key: Name, value: $(name) }, { key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    entries:
      to:
        - ruleNumber: 100
          egress: true
          protocol: "58"
          ruleAction: allow
          ipv6CIDRBlock: 2001:db8::/32
          icmpTypeCode: { type_: 128, code: 0 }
        - ruleNumber: 100
          egress: false
          protocol: "6"
          ruleAction: deny
          cidrBlock: 10.1.0.0/16
          portRange: { from: 0, to: 443 }
        - ruleNumber: 120
          egress: false
          protocol: "6"
          ruleAction: allow
          cidrBlock: 10.1.0.0/16
          portRange: { from: 0, to: 443 }
    associations: { to: [{ subnetID: $(second-subnet.status.subnetID) }] }
---
excused:
  EC2 assigns it, so a manifest cannot know it:
    - spec.associations.networkACLAssociationID
    - spec.associations.networkACLID
harmlessResets: [entries]
