TableBucket:
  retry:
    - "BadRequestException: The bucket that you tried to delete is not empty."
  terminal:
    - "BadRequestException: The specified bucket name is not valid."
