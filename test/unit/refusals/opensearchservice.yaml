Domain:
  retry:
    - "ValidationException: Domain is still being deleted"
    - "ValidationException: Before you can proceed, you must enable a service-linked role to give Amazon ES permissions to access your VPC."
    - "ValidationException: The passed role has not propagated yet"
    - "ValidationException: A change/update is in progress. Please wait for it to complete before requesting another change."
  ambiguous:
    - "InvalidTypeException: Error setting policy"
    - "ValidationException: Amazon OpenSearch Service must be allowed to use the passed role"
    - "ValidationException: Authentication error"
    - "ValidationException: Unauthorized Operation: OpenSearch Service must be authorised to describe"
    - "ValidationException: The Resource Access Policy specified for the CloudWatch Logs log group slow does not grant sufficient permissions"
