AutoScalingGroup:
  retry:
    - "ResourceInUseFault: You cannot delete an AutoScalingGroup while there are instances still in the group."
  ambiguous:
    - "ValidationError: You must use a valid fully-formed launch template. Invalid IAM Instance Profile name"
  terminal:
    - "ValidationError: Max bound, 1, must be greater than or equal to min bound, 2"
