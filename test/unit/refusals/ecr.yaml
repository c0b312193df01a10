PullThroughCacheRule:
  retry:
    - "SecretNotFoundException: The ARN of the secret specified in the pull through cache rule was not found."
  terminal:
    - "UnsupportedUpstreamRegistryException: The specified upstream registry isn't supported."
