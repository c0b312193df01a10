apiVersion: ssm.services.k8s.aws/v1alpha1
kind: Parameter
metadata: { name: of-plain-text }
spec:
  name: /shop/$(name)
  type: String
  value: ami-1234
  allowedPattern: ^ami-
  dataType: aws:ec2:image
  description: The shop's image
  policies: '[{"Type":"NoChangeNotification","Version":"1.0","Attributes":{"After":"30","Unit":"Days"}}]'
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
  tier: Advanced
test:
  edits:
    value: { to: ami-5678 }
    allowedPattern: { to: ^ami-\d+$ }
    dataType: { to: text }
    policies:
      to: '[{"Type":"NoChangeNotification","Version":"1.0","Attributes":{"After":"60","Unit":"Days"}}]'
      removed: $(cleared)
  immutable: { name: /shop/$(name)-other, type: StringList }
---
apiVersion: ssm.services.k8s.aws/v1alpha1
kind: Parameter
metadata: { name: encrypted }
spec:
  name: $(name)
  type: SecureString
  value: first secret
  keyID: arn:aws:kms:us-west-2:123456789012:key/first
  tier: Standard
test:
  edits:
    value: { to: second secret }
    keyID: { to: arn:aws:kms:us-west-2:123456789012:key/second }
    tier: { oneWay: true }
---
withoutUid: No read shows an id or a creation time
harmlessResets: [dataType, description, keyID, policies]
