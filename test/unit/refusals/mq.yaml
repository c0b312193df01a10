Broker:
  retry:
    - "BadRequestException: Cannot update the broker while it is in the state REBOOT_IN_PROGRESS."
  terminal:
    - "BadRequestException: The password must be at least 12 characters long."
