Application:
  retry:
    - "ValidationException: Application 00f must be in one of the following statuses: [CREATED, STOPPED]"
