DBCluster:
  retry:
    - "InvalidParameterCombination: Cannot delete protected Cluster, please disable deletion protection and try again."
DBSubnetGroup:
  retry:
    - "InvalidParameterValue: Some of the subnets to be deleted are currently in use: subnet-0ab49c01946ecc462"
