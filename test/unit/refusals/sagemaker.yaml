Model:
  absent:
    - 'ValidationException: Could not find model "arn:aws:sagemaker:us-east-1:111122223333:model/churn".'
  retry:
    - "ValidationException: Could not find model data at s3://models/churn/model.tar.gz."
  ambiguous:
    - "ValidationException: Could not assume role arn:aws:iam::111122223333:role/sagemaker."
  terminal:
    - "ValidationException: 1 validation error detected: Value at 'modelName' failed to satisfy constraint"
EndpointConfig:
  absent:
    - 'ValidationException: Could not find endpoint configuration "churn".'
  retry:
    - 'ValidationException: Could not find model "churn".'
Endpoint:
  absent:
    - 'ValidationException: Could not find endpoint "churn".'
  retry:
    - 'ValidationException: Could not find endpoint configuration "churn".'
    - 'ValidationException: Cannot update in-progress endpoint "churn".'
  terminal:
    - "UpdateFailed: The primary container did not pass the ping health check."
ModelPackage:
  absent:
    - "ValidationException: ModelPackage arn:aws:sagemaker:us-east-1:111122223333:model-package/churn/1 does not exist."
  retry:
    - "ValidationException: Model Package Group churn does not exist."
ModelPackageGroup:
  retry:
    - "ValidationException: Model Package Group churn cannot be deleted because it still contains Model Packages."
NotebookInstance:
  absent:
    - "ValidationException: RecordNotFound"
  retry:
    - "ValidationException: Status (Pending) not in ([InService]). Unable to transition to (Stopping)"
TrainingJob:
  absent:
    - "ValidationException: Requested resource not found."
  ambiguous:
    - 'ValidationException: No S3 objects found under S3 URL "s3://data/train" given in input data source.'
