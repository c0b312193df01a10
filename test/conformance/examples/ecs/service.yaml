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
kind: Subnet
metadata: { name: b }
spec: { vpcRef: { from: { name: vpc } }, cidrBlock: 10.0.2.0/24, availabilityZone: us-west-2b }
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
apiVersion: ecs.services.k8s.aws/v1alpha1
kind: TaskDefinition
metadata: { name: first }
spec: { family: first-$(name), memory: "512", containerDefinitions: [{ name: web, image: nginx }] }
---
apiVersion: ecs.services.k8s.aws/v1alpha1
kind: TaskDefinition
metadata: { name: second }
spec: { family: second-$(name), memory: "512", containerDefinitions: [{ name: web, image: nginx }] }
---
apiVersion: ecs.services.k8s.aws/v1alpha1
kind: Cluster
metadata: { name: cluster }
spec: { name: cluster-$(name) }
---
apiVersion: ecs.services.k8s.aws/v1alpha1
kind: Service
metadata: { name: fargate }
spec:
  name: $(name)
  clusterRef: { from: { name: cluster } }
  taskDefinition: $(first.status.ackResourceMetadata.arn)
  launchType: FARGATE
  platformVersion: 1.4.0
  desiredCount: 2
  networkConfiguration:
    awsVPCConfiguration:
      assignPublicIP: ENABLED
      subnetRefs: [{ from: { name: a } }, { from: { name: b } }]
      securityGroupRefs: [{ from: { name: web } }]
  loadBalancers:
    - targetGroupARN: arn:aws:elasticloadbalancing:us-west-2:123456789012:targetgroup/web/01
      containerName: web
      containerPort: 80
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    taskDefinition: { to: $(second.status.ackResourceMetadata.arn) }
    networkConfiguration.awsVPCConfiguration.securityGroups: { to: [$(office.status.id)] }
---
apiVersion: ecs.services.k8s.aws/v1alpha1
kind: Service
metadata: { name: everything }
spec:
  name: $(name)
  clusterRef: { from: { name: cluster } }
  taskDefinition: $(first.status.ackResourceMetadata.arn)
  schedulingStrategy: REPLICA
  deploymentController: { type: ECS }
  serviceConnectConfiguration:
    { enabled: true, namespace: arn:aws:servicediscovery:us-west-2:123456789012:namespace/ns-shop }
test:
  fill: { except: [launchType, networkConfiguration] }
---
apiVersion: ecs.services.k8s.aws/v1alpha1
kind: Service
metadata: { name: connected }
spec:
  name: $(name)
  clusterRef: { from: { name: cluster } }
  taskDefinition: $(first.status.ackResourceMetadata.arn)
  serviceConnectConfiguration: { enabled: true }
test:
  edits: { serviceConnectConfiguration.enabled: { to: false } }
---
harmlessResets:
  - capacityProviderStrategy
  - enableECSManagedTags
  - enableExecuteCommand
  - healthCheckGracePeriodSeconds
  - loadBalancers
  - networkConfiguration.awsVPCConfiguration.assignPublicIP
  - placementConstraints
  - placementStrategy
  - propagateTags
  - serviceConnectConfiguration
  - serviceRegistries
  - volumeConfigurations
excused:
  The emulator runs no tasks:
    - status.createdBy
    - status.deployments
    - status.events
    - status.platformFamily
  Only another deployment controller makes task sets: [status.taskSets]
