Deployment:
  retry:
    - "BadRequestException: The REST API doesn't contain any methods"
    - "BadRequestException: No integration defined for method"
    - "BadRequestException: Active stages pointing to this deployment must be moved or deleted"
Stage:
  retry:
    - "BadRequestException: Deleting stage live failed. Please remove all base path mappings related to the stage in your domains: shop.example.com"
APIIntegrationResponse:
  ambiguous:
    - "BadRequestException: Invalid mapping expression specified: Validation Result: warnings : [], errors : [No method response exists for method.]"
Resource:
  terminal:
    - "BadRequestException: Resource's path part only allow a-zA-Z0-9._- and curly braces at the beginning and the end."
