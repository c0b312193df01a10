apiVersion: eks.services.k8s.aws/v1alpha1
kind: Cluster
metadata: { name: cluster }
spec:
  name: $(name)
  version: "1.33"
  roleARN: arn:aws:iam::123456789012:role/cluster
  resourcesVPCConfig: {}
---
apiVersion: eks.services.k8s.aws/v1alpha1
kind: Nodegroup
metadata: { name: plain }
spec:
  clusterRef: { from: { name: cluster } }
  name: $(name)
  nodeRole: arn:aws:iam::123456789012:role/nodes
  subnets: [subnet-a, subnet-b]
  clientRequestToken: token-of-$(name)
  amiType: AL2023_ARM_64_STANDARD
  capacityType: SPOT
  diskSize: 40
  instanceTypes: [m7g.large]
  remoteAccess: { ec2SshKey: admin, sourceSecurityGroups: [sg-a] }
  labels: { tier: web, zone: a }
  taints: [{ key: spot, value: yes, effect: NO_SCHEDULE }]
  scalingConfig: { minSize: 1, desiredSize: 2, maxSize: 3 }
  updateConfig: { maxUnavailable: 2 }
  tags: { stage: test, team: blue }
test:
  edits:
    labels: { to: { tier: batch, cost: low } }
    taints: { to: [{ key: spot, value: yes, effect: NO_EXECUTE }] }
    scalingConfig.desiredSize:
      to: 5
      also: { scalingConfig.minSize: 4, scalingConfig.maxSize: 6, updateConfig.maxUnavailable: 3 }
  immutable: { remoteAccess: { ec2SshKey: other } }
---
apiVersion: eks.services.k8s.aws/v1alpha1
kind: Nodegroup
metadata: { name: from-a-template }
spec:
  clusterRef: { from: { name: cluster } }
  name: $(name)
  nodeRole: arn:aws:iam::123456789012:role/nodes
  subnets: [subnet-a, subnet-b]
  launchTemplate: { id: lt-0123456789abcdef0, name: nodes, version: "1" }
  version: "1.32"
  releaseVersion: 1.32.1-20250101
  updateConfig: { maxUnavailablePercentage: 25 }
test:
  edits:
    launchTemplate.version: { to: "2", also: { updateConfig.maxUnavailablePercentage: 50 } }
    version: { to: "1.33", also: { releaseVersion: 1.33.1-20250601 }, oneWay: true }
---
excused:
  The emulator's resources have no health issues: [status.health]
writeOnly: [clientRequestToken]
harmlessResets: [labels, taints]
