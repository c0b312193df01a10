Cluster:
  retry:
    - "BadRequestException: You can't delete cluster in UPDATING state."
    - "BadRequestException: The version of the cluster isn't current. Check the current version and try again."
  terminal:
    - "BadRequestException: The target number of broker nodes must be a multiple of the number of Availability Zones."
    - "UpdateFailed: The UPDATE_BROKER_TYPE that MSK accepted has failed."
Configuration:
  retry:
    - "BadRequestException: Configuration is in use by one or more clusters. Dissociate the configuration from the clusters."
