apiVersion: route53.services.k8s.aws/v1alpha1
kind: HealthCheck
metadata: { name: of-an-endpoint }
spec:
  healthCheckConfig:
    type: HTTPS_STR_MATCH
    ipAddress: 192.0.2.1
    port: 8443
    fullyQualifiedDomainName: $(name).test
    resourcePath: /health
    searchString: well
    enableSNI: false
    failureThreshold: 5
    requestInterval: 10
    measureLatency: true
    inverted: true
    disabled: true
    regions: [eu-west-1, us-east-1, us-west-2]
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    healthCheckConfig.port:
      to: 9443
      also:
        healthCheckConfig.ipAddress: 192.0.2.2
        healthCheckConfig.searchString: fine
        healthCheckConfig.enableSNI: true
        healthCheckConfig.inverted: false
    healthCheckConfig.failureThreshold: { to: 7, also: { healthCheckConfig.disabled: false } }
    healthCheckConfig.fullyQualifiedDomainName: { to: www.$(name).test }
    healthCheckConfig.resourcePath: { to: /ready }
    healthCheckConfig.regions:
      to: [sa-east-1, us-east-1, us-west-1]
      removed: [us-east-1, us-west-1, us-west-2, sa-east-1, eu-west-1, ap-southeast-1, ap-southeast-2, ap-northeast-1]
---
excused:
  It belongs to another type of check, which has a case of its own:
    - spec.healthCheckConfig.alarmIdentifier
    - spec.healthCheckConfig.childHealthChecks
    - spec.healthCheckConfig.healthThreshold
    - spec.healthCheckConfig.insufficientDataHealthStatus
  The emulator has no Application Recovery Controller: [spec.healthCheckConfig.routingControlARN]
  The emulator does not read the alarm: [status.cloudWatchAlarmConfiguration]
  Only another service can make such a check: [status.linkedService]
harmlessResets: [healthCheckConfig]
