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
kind: PodIdentityAssociation
metadata: { name: with-a-target-role }
spec:
  clusterRef: { from: { name: cluster } }
  namespace: shop
  serviceAccount: till
  roleARN: arn:aws:iam::123456789012:role/till
  clientRequestToken: token-of-$(name)
  targetRoleARN: arn:aws:iam::123456789012:role/stock
  disableSessionTags: true
  policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:GetObject","Resource":"*"}]}'
  tags: { stage: test, team: blue }
test:
  edits:
    roleARN: { to: arn:aws:iam::123456789012:role/other }
    targetRoleARN: { to: arn:aws:iam::123456789012:role/sales }
    policy: { to: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:Get*","Resource":"*"}]}' }
    disableSessionTags: { also: { policy: "" } }
---
excused:
  Only an association that an add-on made has an owner: [status.ownerARN]
writeOnly: [clientRequestToken]
withoutUid: AWS assigns its id, and never reuses it
harmlessResets: [disableSessionTags, targetRoleARN]
