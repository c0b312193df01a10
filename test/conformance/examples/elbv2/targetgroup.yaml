apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata: { name: vpc }
spec: { cidrBlocks: [10.0.0.0/16] }
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: TargetGroup
metadata: { name: web }
spec:
  name: $(name)
  vpcRef: { from: { name: vpc } }
  targetType: ip
  ipAddressType: ipv4
  protocol: HTTP
  protocolVersion: HTTP1
  port: 8080
  healthCheckEnabled: true
  healthCheckProtocol: HTTP
  healthCheckPort: "8081"
  healthCheckPath: /health
  healthCheckIntervalSeconds: 20
  healthCheckTimeoutSeconds: 4
  healthyThresholdCount: 3
  unhealthyThresholdCount: 4
  matcher: { httpCode: 200-299 }
  targets: [{ id: 10.0.1.10, port: 8080 }, { id: 10.0.1.11, port: 8080 }]
  attributes:
    - { key: deregistration_delay.timeout_seconds, value: "60" }
    - { key: load_balancing.algorithm.type, value: "round_robin" }
    - { key: load_balancing.cross_zone.enabled, value: "true" }
    - { key: slow_start.duration_seconds, value: "30" }
    - { key: stickiness.enabled, value: "true" }
    - { key: stickiness.type, value: "lb_cookie" }
    - { key: waf.fail_open.enabled, value: "false" }
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    healthCheckProtocol: { to: HTTPS }
    healthCheckPort: { to: traffic-port }
    matcher.httpCode: { to: "200" }
    attributes:
      to:
        - { key: deregistration_delay.timeout_seconds, value: "90" }
        - { key: load_balancing.algorithm.type, value: "round_robin" }
        - { key: load_balancing.cross_zone.enabled, value: "true" }
        - { key: slow_start.duration_seconds, value: "30" }
        - { key: stickiness.enabled, value: "true" }
        - { key: stickiness.type, value: "lb_cookie" }
        - { key: waf.fail_open.enabled, value: "false" }
      removed: $(left)
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: TargetGroup
metadata: { name: grpc }
spec:
  name: $(name)
  vpcRef: { from: { name: vpc } }
  protocol: HTTP
  protocolVersion: GRPC
  port: 50051
  matcher: { grpcCode: "12" }
test:
  edits: { matcher.grpcCode: { to: 0-99 } }
---
harmlessResets: [targets]
excused:
  The emulator drops a target's zone: [spec.targets.availabilityZone]
  No load balancer forwards to these groups: [status.loadBalancerARNs]
