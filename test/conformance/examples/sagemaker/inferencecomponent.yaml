apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: InferenceComponent
metadata: { name: container }
spec:
  inferenceComponentName: $(name)
  endpointName: shared
  variantName: all
  runtimeConfig: { copyCount: 1 }
  specification:
    computeResourceRequirements: { minMemoryRequiredInMb: 1024 }
    container: { image: "123456789012.dkr.ecr.us-east-1.amazonaws.com/churn:1" }
test:
  fill: { except: [specification.modelName] }
---
apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: InferenceComponent
metadata: { name: model }
spec:
  inferenceComponentName: $(name)
  endpointName: shared
  variantName: all
  runtimeConfig: { copyCount: 1 }
  specification:
    computeResourceRequirements: { minMemoryRequiredInMb: 1024 }
    modelName: churn
---
harmlessResets:
  - specification.container.environment
