apiVersion: v1
kind: Secret
metadata: { name: $(name) }
stringData: { first: the-first-long-password, second: the-second-long-password }
---
apiVersion: mq.services.k8s.aws/v1alpha1
kind: Broker
metadata: { name: orders }
spec:
  name: $(name)
  engineType: ACTIVEMQ
  engineVersion: "5.17"
  deploymentMode: SINGLE_INSTANCE
  hostInstanceType: mq.m5.large
  publiclyAccessible: false
  securityGroups: [sg-0a, sg-0b]
  subnetIDs: [subnet-0a]
  creatorRequestID: $(name)
  users: [{ username: shop, password: { name: $(name), key: first }, consoleAccess: true, groups: [admins] }]
test:
  fill: {}
  edits:
    engineVersion: { to: "5.18", oneWay: true }
    securityGroups: { to: [sg-0a], removed: $(left) }
    users:
      to: [{ username: till, password: { name: $(name), key: second }, consoleAccess: false, groups: [writers] }]
---
writeOnly: [users, creatorRequestID, ldapServerMetadata.serviceAccountPassword]
harmlessResets: [logs.general, ldapServerMetadata.hosts, users]
