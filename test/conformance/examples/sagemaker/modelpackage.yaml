apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: ModelPackageGroup
metadata: { name: group }
spec:
  modelPackageGroupName: group-of-$(name)
---
apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: ModelPackage
metadata: { name: version }
spec:
  modelPackageGroupName: $(group.spec.modelPackageGroupName)
  modelPackageDescription: $(name)
  modelApprovalStatus: PendingManualApproval
  inferenceSpecification: { containers: [{ image: "123456789012.dkr.ecr.us-east-1.amazonaws.com/churn:1" }] }
test:
  fill: { except: [additionalInferenceSpecifications, modelPackageName, tags] }
---
apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: ModelPackage
metadata: { name: unversioned }
spec:
  modelPackageName: $(name)
  clientToken: $(name)
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
  additionalInferenceSpecifications:
    - &compiled
      name: compiled
      description: For small devices
      supportedContentTypes: [text/csv]
      supportedResponseMIMETypes: [text/csv]
      supportedRealtimeInferenceInstanceTypes: [ml.m5.large]
      supportedTransformInstanceTypes: [ml.m5.large]
      containers:
        - image: "123456789012.dkr.ecr.us-east-1.amazonaws.com/churn:1"
          imageDigest: sha256:0123
          containerHostname: churn
          environment: { THREADS: "2" }
          framework: XGBOOST
          frameworkVersion: "1.7"
          modelDataURL: s3://models/churn/model.tar.gz
          modelInput: { dataInputConfig: "[1, 20]" }
          nearestModelName: xgboost
          productID: churn
          additionalS3DataSource: { compressionType: None, s3DataType: S3Prefix, s3URI: "s3://models/extra" }
test:
  edits:
    additionalInferenceSpecifications:
      to: [*compiled, { name: large, containers: [{ image: "123456789012.dkr.ecr.us-east-1.amazonaws.com/churn:1" }] }]
      oneWay: true
      removed: $(required)
---
harmlessResets:
  - additionalInferenceSpecifications
  - customerMetadataProperties
  - inferenceSpecification
  - tags
