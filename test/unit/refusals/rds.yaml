DBInstance:
  retry:
    - "InvalidParameterCombination: You can't currently modify the storage of this DB instance because the previous storage change is being optimized."
    - "InvalidParameterCombination: Cannot delete protected DB Instance, please disable deletion protection and try again."
    - "InvalidDBClusterStateFault: Cannot delete the last instance of the master cluster. Delete the replica cluster before deleting the last master cluster instance."
  ambiguous:
    - "InvalidParameterValue: IAM role ARN value is invalid or does not include the required permissions for: ENHANCED_MONITORING"
    - "ValidationError: RDS couldn't fetch the role from instance profile"
  terminal:
    - "InvalidVPCNetworkStateFault: You cannot move DB instance db to subnet group db-public. The specified DB subnet group and DB instance are in the same VPC. Choose a DB subnet group in different VPC than the specified DB instance and try again."
DBCluster:
  retry:
    - "InvalidDBClusterStateFault: This cluster is a part of a global cluster, please remove it from globalcluster first"
DBClusterParameterGroup:
  retry:
    - "InvalidDBParameterGroupState: Cannot reset the parameter group because it has pending changes"
DBSubnetGroup:
  retry:
    - "InvalidParameterValue: Some of the subnets to be deleted are currently in use: subnet-0ab49c01946ecc462"
  ambiguous:
    - "InvalidParameterValue: Some input subnets in :[subnet-0ab49c01946ecc462] are invalid."
DBProxy:
  terminal:
    - "InvalidSubnet: The requested subnet is invalid, or multiple subnets were requested that are not all in a common VPC."
GlobalCluster:
  retry:
    - "InvalidGlobalClusterStateFault: Global Cluster arn:aws:rds::123456789012:global-cluster:shop is not empty"
