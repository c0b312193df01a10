WebACL:
  absent:
    - "WAFNonexistentItemException: AWS WAF couldn’t perform the operation because your resource doesn’t exist."
  retry:
    - "WAFOptimisticLockException: AWS WAF couldn’t save your changes because someone changed the resource after you started to edit it."
    - "WAFUnavailableEntityException: AWS WAF couldn’t retrieve the resource that you requested. Retry your request."
    - "WAFAssociatedItemException: AWS WAF couldn’t perform the operation because your resource is being used by another resource or it’s associated with another resource."
  terminal:
    - "WAFInvalidParameterException: Error reason: The scope is not valid., field: SCOPE_VALUE, parameter: CLOUDFRONT"
