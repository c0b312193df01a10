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
apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBProxy
metadata: { name: postgres }
spec:
  name: $(name)
  engineFamily: POSTGRESQL
  roleARN: arn:aws:iam::123456789012:role/proxy
  auth:
    - authScheme: SECRETS
      clientPasswordAuthType: POSTGRES_MD5
      description: The shop
      iamAuth: REQUIRED
      secretARN: arn:aws:secretsmanager:us-west-2:123456789012:secret:shop-AbCdEf
      userName: shop
  debugLogging: true
  idleClientTimeout: 600
  requireTLS: true
  vpcSecurityGroupIDs: [sg-11111111]
  vpcSubnetIDs: [$(subnet.status.subnetID), $(second-subnet.status.subnetID)]
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    auth: { to: [{ secretARN: "arn:aws:secretsmanager:us-west-2:123456789012:secret:till-AbCdEf" }] }
    vpcSecurityGroupIDs: { to: [sg-22222222], removed: $(left) }
---
extended: [auth]
harmlessResets: [auth, debugLogging, idleClientTimeout, vpcSecurityGroupIDs]
