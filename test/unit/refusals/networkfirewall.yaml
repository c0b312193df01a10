FirewallPolicy:
  retry:
    - "InvalidOperationException: Unable to delete the object because it is still in use"
    - "InvalidTokenException: The token is stale."
  terminal:
    - "InvalidRequestException: StatelessDefaultActions is invalid"
