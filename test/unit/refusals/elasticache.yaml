ReplicationGroup:
  retry:
    - "InvalidParameterCombination: No modifications were requested"
    - "InvalidReplicationGroupStateFault: Replication group must be in available state to modify."
  terminal:
    - "SnapshotFeatureNotSupportedFault: Snapshots are not supported for this node type."
CacheSubnetGroup:
  ambiguous:
    - "InvalidParameterValue: Some input subnets in :[subnet-0ab49c01946ecc462] are invalid."
UserGroup:
  terminal:
    - "DefaultUserRequired: User group needs to contain a user with the user name default."
    - "DuplicateUserNameFault: Two users have the same name."
