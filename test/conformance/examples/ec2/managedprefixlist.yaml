apiVersion: ec2.services.k8s.aws/v1alpha1
kind: ManagedPrefixList
metadata: { name: offices }
spec:
  name: $(name)
  addressFamily: IPv4
  maxEntries: 2
  entries: [{ cidr: 10.0.0.0/24, description: Berlin }, { cidr: 10.0.1.0/24, description: Lisbon }]
  tags: [{ key: Name, value: $(name) }, { key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    maxEntries: { to: 3 }
    entries:
      to: [{ cidr: 10.0.0.0/24, description: Bonn }, { cidr: 10.0.1.0/24, description: Lisbon }, { cidr: 10.0.2.0/24 }]
---
excused:
  No change fails in the emulator: [status.stateMessage]
harmlessResets: [entries]
