Trail:
  retry:
    - "InsufficientS3BucketPolicyException: Incorrect S3 bucket policy is detected for bucket: logs"
  ambiguous:
    - "InvalidCloudWatchLogsLogGroupArnException: Access denied. Check the permissions for your role."
  terminal:
    - "InvalidParameterCombinationException: Multi-Region trail must include global service events."
EventDataStore:
  retry:
    - "EventDataStoreTerminationProtectedException: The event data store cannot be deleted because termination protection is enabled for it."
