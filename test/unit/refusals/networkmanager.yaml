GlobalNetwork:
  retry:
    - "ValidationException: The global network cannot be deleted due to existing devices, sites, or links"
