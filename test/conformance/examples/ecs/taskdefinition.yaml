apiVersion: ecs.services.k8s.aws/v1alpha1
kind: TaskDefinition
metadata: { name: web }
spec:
  family: $(name)
  cpu: "256"
  memory: "512"
  networkMode: awsvpc
  requiresCompatibilities: [FARGATE]
  executionRoleARN: arn:aws:iam::123456789012:role/execution
  taskRoleARN: arn:aws:iam::123456789012:role/web
  containerDefinitions:
    - { name: web, image: "nginx:1.27", memory: 256, portMappings: [{ containerPort: 80 }] }
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    containerDefinitions: { to: [{ name: web, image: "nginx:1.28" }], removed: $(left) }
    cpu: { to: "512" }
    memory: { to: "1024" }
    requiresCompatibilities: { to: [EC2, FARGATE] }
---
apiVersion: ecs.services.k8s.aws/v1alpha1
kind: TaskDefinition
metadata: { name: everything }
spec:
  family: $(name)
  containerDefinitions: [{ name: web, image: "nginx:1.27", memory: 512 }]
test:
  fill: { except: [cpu, memory, requiresCompatibilities, containerDefinitions.environment] }
  edits:
    networkMode: { to: host }
    proxyConfiguration.containerName: { removedWith: [proxyConfiguration.type, proxyConfiguration.properties] }
---
withoutUid: The claim has the numbers of its revisions, which are never reused
extended: [containerDefinitions]
harmlessResets:
  - containerDefinitions
  - cpu
  - ephemeralStorage
  - executionRoleARN
  - inferenceAccelerators
  - ipcMode
  - memory
  - pidMode
  - placementConstraints
  - proxyConfiguration
  - requiresCompatibilities
  - runtimePlatform
  - taskRoleARN
  - volumes
excused:
  A case sets it, since import leaves out the containers that have one: [spec.containerDefinitions.environment]
  ECS has one type of proxy: [spec.proxyConfiguration.type]
  Only an active revision is shown: [status.deregisteredAt]
  The emulator does not know them: [status.registeredBy, status.requiresAttributes]
