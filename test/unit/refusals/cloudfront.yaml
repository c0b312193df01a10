Distribution:
  absent:
    - "NoSuchDistribution: The specified distribution does not exist."
  retry:
    - "PreconditionFailed: The request failed because it didn't meet the preconditions in one or more request-header fields."
    - "InvalidIfMatchVersion: The If-Match version is missing or not valid for the resource."
    - "DistributionNotDisabled: The distribution you are trying to delete has not been disabled."
    - "NoSuchCachePolicy: The specified cache policy does not exist."
    - "CNAMEAlreadyExists: One or more of the CNAMEs you provided are already associated with a different resource."
  ambiguous:
    - "InvalidViewerCertificate: The specified SSL certificate doesn't exist, isn't in us-east-1 region, isn't valid, or doesn't include a valid certificate chain."
  terminal:
    - "InvalidTTLOrder: The TTL order specified is not valid."
    - "NoSuchOrigin: One or more of your origins or origin groups do not exist."
CachePolicy:
  retry:
    - "CachePolicyInUse: Cannot delete the cache policy because it is attached to one or more cache behaviors."
  terminal:
    - "TooManyHeadersInCachePolicy: The number of headers in the cache policy exceeds the maximum."
