# A network of three tiers in two zones, with a database. Apply it in any order. Each object comes before what it refers to.
# The zones and the endpoint's name are those of us-west-2. AWS charges for the database, the NAT gateways and their addresses.
# Deleting it leaves a final snapshot of the database.
apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBInstance
metadata:
  name: shop
spec:
  dbInstanceIdentifier: moorline-example-shop
  engine: postgres
  engineVersion: "17"
  dbInstanceClass: db.t4g.micro
  allocatedStorage: 20
  storageEncrypted: true
  masterUsername: shop
  masterUserPassword: { name: shop-database, key: password }
  dbSubnetGroupRef: { from: { name: shop } }
  dbParameterGroupRef: { from: { name: shop } }
  vpcSecurityGroupRefs: [{ from: { name: data } }]
---
# Make this Secret in another way for a real database.
apiVersion: v1
kind: Secret
metadata:
  name: shop-database
stringData:
  password: change-this-password
---
apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBParameterGroup
metadata:
  name: shop
spec:
  name: moorline-example-shop
  family: postgres17
  description: Logs slow statements
  parameterOverrides:
    log_min_duration_statement: "500"
---
apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBSubnetGroup
metadata:
  name: shop
spec:
  name: moorline-example-shop
  description: The data tier
  subnetRefs: [{ from: { name: data-a } }, { from: { name: data-b } }]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: SecurityGroup
metadata:
  name: data
spec:
  name: data
  description: The database
  vpcRef: { from: { name: shop } }
  ingressRules:
    - ipProtocol: tcp
      fromPort: 5432
      toPort: 5432
      userIDGroupPairs: [{ groupRef: { from: { name: application } } }]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: SecurityGroup
metadata:
  name: application
spec:
  name: application
  description: The application
  vpcRef: { from: { name: shop } }
  ingressRules:
    - ipProtocol: tcp
      fromPort: 8080
      toPort: 8080
      userIDGroupPairs: [{ groupRef: { from: { name: web } } }]
  egressRules:
    - ipProtocol: tcp
      fromPort: 5432
      toPort: 5432
      userIDGroupPairs: [{ groupRef: { from: { name: data } } }]
    - ipProtocol: tcp
      fromPort: 443
      toPort: 443
      ipRanges: [{ cidrIP: 0.0.0.0/0 }]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: SecurityGroup
metadata:
  name: web
spec:
  name: web
  description: The load balancer
  vpcRef: { from: { name: shop } }
  ingressRules:
    - ipProtocol: tcp
      fromPort: 443
      toPort: 443
      ipRanges: [{ cidrIP: 0.0.0.0/0 }]
  egressRules:
    - ipProtocol: tcp
      fromPort: 8080
      toPort: 8080
      userIDGroupPairs: [{ groupRef: { from: { name: application } } }]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: NetworkACL
metadata:
  name: data
spec:
  vpcRef: { from: { name: shop } }
  associations: [{ subnetRef: { from: { name: data-a } } }, { subnetRef: { from: { name: data-b } } }]
  entries:
    - { ruleNumber: 100, egress: false, ruleAction: allow, protocol: "-1", cidrBlock: 10.20.0.0/16 }
    - { ruleNumber: 100, egress: true, ruleAction: allow, protocol: "-1", cidrBlock: 10.20.0.0/16 }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPCEndpoint
metadata:
  name: s3
spec:
  vpcRef: { from: { name: shop } }
  serviceName: com.amazonaws.us-west-2.s3
  vpcEndpointType: Gateway
  routeTableRefs: [{ from: { name: application-a } }, { from: { name: application-b } }]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata:
  name: data-a
spec:
  vpcRef: { from: { name: shop } }
  availabilityZone: us-west-2a
  cidrBlock: 10.20.20.0/24
  routeTableRefs: [{ from: { name: data } }]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata:
  name: data-b
spec:
  vpcRef: { from: { name: shop } }
  availabilityZone: us-west-2b
  cidrBlock: 10.20.21.0/24
  routeTableRefs: [{ from: { name: data } }]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: RouteTable
metadata:
  name: data
spec:
  vpcRef: { from: { name: shop } }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata:
  name: application-a
spec:
  vpcRef: { from: { name: shop } }
  availabilityZone: us-west-2a
  cidrBlock: 10.20.10.0/24
  routeTableRefs: [{ from: { name: application-a } }]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: RouteTable
metadata:
  name: application-a
spec:
  vpcRef: { from: { name: shop } }
  routes:
    - destinationCIDRBlock: 0.0.0.0/0
      natGatewayRef: { from: { name: web-a } }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata:
  name: application-b
spec:
  vpcRef: { from: { name: shop } }
  availabilityZone: us-west-2b
  cidrBlock: 10.20.11.0/24
  routeTableRefs: [{ from: { name: application-b } }]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: RouteTable
metadata:
  name: application-b
spec:
  vpcRef: { from: { name: shop } }
  routes:
    - destinationCIDRBlock: 0.0.0.0/0
      natGatewayRef: { from: { name: web-b } }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: NATGateway
metadata:
  name: web-a
spec:
  subnetRef: { from: { name: web-a } }
  allocationRef: { from: { name: web-a } }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: ElasticIPAddress
metadata:
  name: web-a
spec:
  tags: [{ key: Name, value: shop-a }]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: NATGateway
metadata:
  name: web-b
spec:
  subnetRef: { from: { name: web-b } }
  allocationRef: { from: { name: web-b } }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: ElasticIPAddress
metadata:
  name: web-b
spec:
  tags: [{ key: Name, value: shop-b }]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata:
  name: web-a
spec:
  vpcRef: { from: { name: shop } }
  availabilityZone: us-west-2a
  cidrBlock: 10.20.0.0/24
  routeTableRefs: [{ from: { name: web } }]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata:
  name: web-b
spec:
  vpcRef: { from: { name: shop } }
  availabilityZone: us-west-2b
  cidrBlock: 10.20.1.0/24
  routeTableRefs: [{ from: { name: web } }]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: RouteTable
metadata:
  name: web
spec:
  vpcRef: { from: { name: shop } }
  routes:
    - destinationCIDRBlock: 0.0.0.0/0
      gatewayRef: { from: { name: shop } }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: InternetGateway
metadata:
  name: shop
spec:
  vpcRef: { from: { name: shop } }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata:
  name: shop
spec:
  cidrBlocks: [10.20.0.0/16]
  enableDNSHostnames: true
  enableDNSSupport: true
  tags: [{ key: Name, value: moorline-example-shop }]
