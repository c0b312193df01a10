Collection:
  retry:
    - "ValidationException: No matching security policy of encryption type found for collection name: products"
