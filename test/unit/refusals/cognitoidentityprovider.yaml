UserPool:
  retry:
    - "InvalidParameterException: The user pool cannot be deleted because deletion protection is activated."
    - "InvalidParameterException: User pool cannot be deleted. It has a domain configured that should be deleted first."
  terminal:
    - "InvalidParameterException: Invalid AttributeDataType input."
