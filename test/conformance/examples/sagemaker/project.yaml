apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: Project
metadata: { name: catalog }
spec:
  projectName: $(name)
  serviceCatalogProvisioningDetails: { productID: prod-0123456789abc }
test:
  fill: { except: [templateProviders] }
---
apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: Project
metadata: { name: templates }
spec:
  projectName: $(name)
  templateProviders:
    - cfnTemplateProvider:
        templateName: build
        templateURL: https://templates.s3.amazonaws.com/build-1.yaml
        roleARN: arn:aws:iam::123456789012:role/sagemaker
        parameters: [{ key: Branch, value: main }]
test:
  edits:
    templateProviders:
      removed: $(required)
      to:
        - cfnTemplateProvider:
            templateName: build
            templateURL: https://templates.s3.amazonaws.com/build-2.yaml
            roleARN: arn:aws:iam::123456789012:role/sagemaker
            parameters: [{ key: Branch, value: main }]
---
harmlessResets:
  - projectDescription
  - templateProviders
