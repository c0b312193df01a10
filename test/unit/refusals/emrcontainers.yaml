VirtualCluster:
  retry:
    - "ValidationException: Unauthorized to perform read namespace on spark"
  terminal:
    - "ValidationException: A virtual cluster already exists in the given namespace"
