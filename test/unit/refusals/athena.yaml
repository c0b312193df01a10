WorkGroup:
  retry:
    - "InvalidRequestException: WorkGroup reports is not empty"
  terminal:
    - "InvalidRequestException: The primary workgroup cannot be deleted"
