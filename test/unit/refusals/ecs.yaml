Cluster:
  retry:
    - "InvalidParameterException: Unable to assume the service linked role. Please verify that the ECS service linked role exists."
    - "ClusterContainsServicesException: The Cluster cannot be deleted while Services are active."
Service:
  retry:
    - "InvalidParameterException: Unable to Start a service that is still Draining."
    - "InvalidParameterException: The service cannot be stopped while deployments are active."
    - "InvalidParameterException: The target group with targetGroupArn shop does not have an associated load balancer."
  terminal:
    - "InvalidParameterException: Network Configuration must be provided when networkMode 'awsvpc' is specified."
TaskDefinition:
  ambiguous:
    - "ClientException: No Fargate configuration exists for given values."
