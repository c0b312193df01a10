apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: EndpointConfig
metadata: { name: churn }
spec:
  endpointConfigName: $(name)
  productionVariants:
    [
      {
        variantName: all,
        modelName: churn,
        instanceType: ml.m5.large,
        initialInstanceCount: 2,
        initialVariantWeight: 0.5,
      },
    ]
test:
  fill: {}
