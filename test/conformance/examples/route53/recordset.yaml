apiVersion: route53.services.k8s.aws/v1alpha1
kind: HostedZone
metadata: { name: zone }
spec: { name: shop.test }
---
apiVersion: route53.services.k8s.aws/v1alpha1
kind: HealthCheck
metadata: { name: check }
spec: { healthCheckConfig: { type: HTTP, ipAddress: 192.0.2.1 } }
---
apiVersion: route53.services.k8s.aws/v1alpha1
kind: HealthCheck
metadata: { name: second-check }
spec: { healthCheckConfig: { type: HTTP, ipAddress: 192.0.2.1 } }
---
apiVersion: route53.services.k8s.aws/v1alpha1
kind: RecordSet
metadata: { name: weighted }
spec:
  recordType: A
  ttl: 300
  resourceRecords: [{ value: 192.0.2.1 }]
  name: $(name)
  hostedZoneRef: { from: { name: zone } }
  setIdentifier: blue
  weight: 10
  healthCheckRef: { from: { name: check } }
test:
  edits:
    ttl: { to: 60 }
    resourceRecords: { to: [{ value: 192.0.2.2 }, { value: 192.0.2.3 }], removed: $(required) }
    weight: { to: 0, removed: $(required) }
    healthCheckID: { to: $(second-check.status.id) }
  immutable: { name: other, hostedZoneID: Z1OTHER }
---
excused:
  It stands in place of the values, and has a case of its own: [spec.aliasTarget]
  A record has one routing policy, and a case goes through the others:
    - spec.cidrRoutingConfig
    - spec.failover
    - spec.geoLocation
    - spec.multiValueAnswer
    - spec.region
withoutUid: No read shows an id or a creation time
harmlessResets:
  [
    aliasTarget,
    cidrRoutingConfig,
    failover,
    geoLocation,
    healthCheckID,
    multiValueAnswer,
    region,
    resourceRecords,
    weight,
  ]
