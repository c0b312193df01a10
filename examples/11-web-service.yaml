# Containers behind an internal load balancer, with a cache. Apply it in any order. Each object comes before what it refers to.
# The zones are those of us-west-2. AWS charges for the tasks, the load balancer and the cache.
# Deleting it leaves a final snapshot of the cache.
apiVersion: ecs.services.k8s.aws/v1alpha1
kind: Service
metadata:
  name: web
spec:
  name: web
  clusterRef: { from: { name: web } }
  taskDefinitionRef: { from: { name: web } }
  launchType: FARGATE
  desiredCount: 2
  networkConfiguration:
    awsVPCConfiguration:
      assignPublicIP: ENABLED # to pull the image without a NAT gateway
      subnetRefs: [{ from: { name: a } }, { from: { name: b } }]
      securityGroupRefs: [{ from: { name: tasks } }]
  loadBalancers:
    - targetGroupRef: { from: { name: web } }
      containerName: web
      containerPort: 80
---
apiVersion: ecs.services.k8s.aws/v1alpha1
kind: TaskDefinition
metadata:
  name: web
spec:
  family: moorline-example-web
  requiresCompatibilities: [FARGATE]
  networkMode: awsvpc
  cpu: "256"
  memory: "512"
  containerDefinitions:
    - name: web
      image: nginx:stable
      portMappings: [{ containerPort: 80 }]
---
apiVersion: ecs.services.k8s.aws/v1alpha1
kind: Cluster
metadata:
  name: web
spec:
  name: moorline-example-web
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: Listener
metadata:
  name: http
spec:
  loadBalancerRef: { from: { name: web } }
  protocol: HTTP
  port: 80
  defaultActions:
    - type: forward
      targetGroupRef: { from: { name: web } }
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: TargetGroup
metadata:
  name: web
spec:
  name: moorline-example-web
  protocol: HTTP
  port: 80
  targetType: ip # ECS registers the targets
  vpcRef: { from: { name: web } }
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: LoadBalancer
metadata:
  name: web
spec:
  name: moorline-example-web
  type: application
  scheme: internal
  subnetRefs: [{ from: { name: a } }, { from: { name: b } }]
  securityGroupRefs: [{ from: { name: balancer } }]
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: ReplicationGroup
metadata:
  name: sessions
spec:
  replicationGroupID: moorline-example-sessions
  description: Sessions
  engine: valkey
  cacheNodeType: cache.t4g.micro
  numNodeGroups: 1
  replicasPerNodeGroup: 1
  transitEncryptionEnabled: true
  cacheSubnetGroupRef: { from: { name: sessions } }
  securityGroupRefs: [{ from: { name: cache } }]
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: CacheSubnetGroup
metadata:
  name: sessions
spec:
  cacheSubnetGroupName: moorline-example-sessions
  cacheSubnetGroupDescription: Sessions
  subnetRefs: [{ from: { name: a } }, { from: { name: b } }]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: SecurityGroup
metadata:
  name: cache
spec:
  name: cache
  description: The cache
  vpcRef: { from: { name: web } }
  ingressRules:
    - ipProtocol: tcp
      fromPort: 6379
      toPort: 6379
      userIDGroupPairs: [{ groupRef: { from: { name: tasks } } }]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: SecurityGroup
metadata:
  name: tasks
spec:
  name: tasks
  description: The containers
  vpcRef: { from: { name: web } }
  ingressRules:
    - ipProtocol: tcp
      fromPort: 80
      toPort: 80
      userIDGroupPairs: [{ groupRef: { from: { name: balancer } } }]
  egressRules:
    - ipProtocol: "-1"
      ipRanges: [{ cidrIP: 0.0.0.0/0 }]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: SecurityGroup
metadata:
  name: balancer
spec:
  name: balancer
  description: The load balancer
  vpcRef: { from: { name: web } }
  ingressRules:
    - ipProtocol: tcp
      fromPort: 80
      toPort: 80
      ipRanges: [{ cidrIP: 10.0.0.0/16 }]
  egressRules:
    - ipProtocol: "-1"
      ipRanges: [{ cidrIP: 0.0.0.0/0 }]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata:
  name: a
spec:
  vpcRef: { from: { name: web } }
  availabilityZone: us-west-2a
  cidrBlock: 10.0.0.0/24
  routeTableRefs: [{ from: { name: web } }]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata:
  name: b
spec:
  vpcRef: { from: { name: web } }
  availabilityZone: us-west-2b
  cidrBlock: 10.0.1.0/24
  routeTableRefs: [{ from: { name: web } }]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: RouteTable
metadata:
  name: web
spec:
  vpcRef: { from: { name: web } }
  routes:
    - destinationCIDRBlock: 0.0.0.0/0
      gatewayRef: { from: { name: web } }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: InternetGateway
metadata:
  name: web
spec:
  vpcRef: { from: { name: web } }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata:
  name: web
spec:
  cidrBlocks: [10.0.0.0/16]
