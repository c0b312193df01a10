Cluster:
  retry:
    - "InvalidParameterCombinationException: No modifications were requested"
    - "InvalidClusterStateFault: The cluster is not available."
  terminal:
    - "InvalidParameterValueException: Invalid node type."
SubnetGroup:
  ambiguous:
    - "InvalidSubnet: The subnet is invalid."
