Environment:
  retry:
    - "ValidationException: Environments with CREATING status must complete previous operation before initiating a new operation."
  terminal:
    - "UpdateFailed: The requirements file does not exist"
