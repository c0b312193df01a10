apiVersion: route53resolver.services.k8s.aws/v1alpha1
kind: ResolverRule
metadata: { name: office }
spec:
  name: $(name)
  ruleType: FORWARD
  domainName: office.example.com.
  resolverEndpointID: rslvr-out-0123456789abcdef0
  targetIPs: [{ ip: 192.0.2.10, port: 53 }, { ipv6: "2001:db8::10", port: 5353 }]
  associations: [{ vpcID: vpc-a, name: first }, { vpcID: vpc-b, name: second }]
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits: { targetIPs: { removed: $(left) } }
---
harmlessResets: [targetIPs]
excused:
  They are AWS's output, which ACK's CRD repeats in the spec:
    [spec.associations.id, spec.associations.resolverRuleID, spec.associations.status, spec.associations.statusMessage]
