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
kind: AccessEntry
metadata: { name: standard }
spec:
  clusterRef: { from: { name: cluster } }
  principalARN: arn:aws:iam::123456789012:role/team/developer
  type: STANDARD
  username: developer
  kubernetesGroups: [readers, writers]
  accessPolicies:
    - policyARN: arn:aws:eks::aws:cluster-access-policy/AmazonEKSEditPolicy
      accessScope: { type: namespace, namespaces: [shop] }
    - policyARN: arn:aws:eks::aws:cluster-access-policy/AmazonEKSViewPolicy
      accessScope: { type: cluster, namespaces: [] }
  tags: { stage: test, team: blue }
test:
  edits:
    username: { to: tester, removed: "arn:aws:sts::123456789012:assumed-role/developer/{{SessionName}}" }
    kubernetesGroups: { to: [auditors, readers] }
    accessPolicies:
      to:
        - policyARN: arn:aws:eks::aws:cluster-access-policy/AmazonEKSAdminPolicy
          accessScope: { type: namespace, namespaces: [lab] }
        - policyARN: arn:aws:eks::aws:cluster-access-policy/AmazonEKSEditPolicy
          accessScope: { type: namespace, namespaces: [shop, till] }
  immutable: { type: EC2_LINUX }
---
harmlessResets: [accessPolicies, kubernetesGroups, username]
