LoadBalancer:
  retry:
    - "OperationNotPermitted: Load balancer 'shop' cannot be deleted because deletion protection is enabled"
  ambiguous:
    - "InvalidConfigurationRequest: Access Denied for bucket: logs. Please check S3bucket permission"
  terminal:
    - "InvalidConfigurationRequest: A load balancer cannot be attached to multiple subnets in the same Availability Zone"
TargetGroup:
  retry:
    - "ResourceInUse: Target group 'shop' is currently in use by a listener or a rule"
  ambiguous:
    - "InvalidTarget: The following targets are not in a running state and cannot be registered: 'i-01'"
Listener:
  retry:
    - "CertificateNotFound: Certificate 'shop' not found"
  terminal:
    - "DuplicateListener: A listener already exists on this port for this load balancer"
Rule:
  retry:
    - "PriorityInUse: Priority '10' is currently in use"
