FileSystem:
  retry:
    - "IncorrectFileSystemLifeCycleState: The file system is not available"
    - "TooManyRequests: The throughput mode was changed too recently"
  terminal:
    - "BadRequest: A key needs encryption"
MountTarget:
  ambiguous:
    - "MountTargetConflict: mount target already exists in this AZ"
