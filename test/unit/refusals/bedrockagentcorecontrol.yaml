Gateway:
  retry:
    - "ValidationException: The gateway has targets. Delete all targets before deleting the gateway."
