API:
  retry:
    - "BadRequestException: Please remove all API mappings for the API from your custom domain names."
    - "ConflictException: Unable to complete operation due to concurrent modification. Please try again later."
Deployment:
  retry:
    - "BadRequestException: Active stages pointing to this deployment must be moved or deleted"
    - "BadRequestException: At least one valid route is required in order to deploy."
APIMapping:
  retry:
    - "BadRequestException: Invalid stage identifier specified"
DomainName:
  ambiguous:
    - "BadRequestException: The certificate provided is not valid."
Stage:
  terminal:
    - "BadRequestException: Execution logs are not supported on protocolType HTTP"
