Parameter:
  retry:
    - "TooManyUpdates: There are concurrent updates for a resource that supports one update at a time."
  terminal:
    - "TooManyTagsError: The Targets parameter includes too many tags."
Document:
  retry:
    - "InvalidDocumentOperation: You attempted to delete a document while it is still shared."
ResourceDataSync:
  ambiguous:
    - "ResourceDataSyncInvalidConfigurationException: S3 write failed for bucket inventory"
  terminal:
    - "ResourceDataSyncInvalidConfigurationException: The specified sync configuration is invalid."
